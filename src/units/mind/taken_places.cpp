#include "units/mind/taken_places.hpp"

#include <bit>
#include <utility>

namespace maniple {
namespace {

constexpr std::uint32_t kBodiesForOneWork = 16;

}  // namespace

std::uint32_t& TakenPlaces::bucket_of(int x, int z) {
  const std::uint32_t mixed =
      static_cast<std::uint32_t>(x) * 73856093U ^ static_cast<std::uint32_t>(z) * 19349663U;
  return buckets_[mixed & (buckets_.size() - 1)];
}

void TakenPlaces::add(const Units& units, Row row) {
  const Vec3 at = units.walkers[row].is_player ? units.bodies.positions[row] : goal_of(units, row);
  std::uint32_t& bucket = bucket_of(floor_to_int(at.x / cell_), floor_to_int(at.z / cell_));
  places_.push_back({at, units.bodies.rows[row].profile.radius, bucket, row});
  bucket = static_cast<std::uint32_t>(places_.size());
}

void TakenPlaces::note(const Units& units, Row row) {
  if (is_filled_) add(units, row);
}

bool TakenPlaces::is_vacant(const Units& units, Row row, Vec3 point, Surveyor& surveyor) {
  if (!std::exchange(is_filled_, true)) {
    cell_ = 1;
    for (const Body& body : units.bodies.rows) cell_ = std::max(cell_, 2 * body.profile.radius);
    buckets_.assign(std::bit_ceil(units.bodies.size()), 0);
    places_.clear();
    places_.reserve(std::size_t{2} * units.bodies.size());
    for (Row other = 0; other < units.bodies.size(); ++other) add(units, other);
    surveyor.charge(units.bodies.size() / kBodiesForOneWork);
  }
  surveyor.charge(1);
  const BodyParams& own = units.bodies.rows[row].profile;
  for (int i = 0; i < 9; ++i) {
    std::uint32_t next =
        bucket_of(floor_to_int(point.x / cell_) + i / 3 - 1, floor_to_int(point.z / cell_) + i % 3 - 1);
    for (; next != 0; next = places_[next - 1].earlier) {
      const Taken& place = places_[next - 1];
      if (place.row != row && distance(place.at, point) < own.radius + place.radius &&
          std::abs(place.at.y - point.y) < own.height)
        return false;
    }
  }
  return true;
}

}  // namespace maniple
