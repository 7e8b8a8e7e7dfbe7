#include "units/ai/occupied_places.hpp"

#include <bit>
#include <utility>

namespace maniple {
namespace {

constexpr std::uint32_t kBodiesPerWorkUnit = 16;

}  // namespace

std::uint32_t& OccupiedPlaces::bucket_of(int x, int z) {
  const std::uint32_t mixed =
      static_cast<std::uint32_t>(x) * 73856093U ^ static_cast<std::uint32_t>(z) * 19349663U;
  return buckets_[mixed & (buckets_.size() - 1)];
}

void OccupiedPlaces::add(const Bodies& bodies, const Agents& agents, Row row) {
  const Vec3 at = agents[row].is_player ? bodies.positions[row] : goal_of(agents, row);
  std::uint32_t& bucket = bucket_of(floor_to_int(at.x / cell_), floor_to_int(at.z / cell_));
  places_.push_back({at, bucket, row});
  bucket = static_cast<std::uint32_t>(places_.size());
}

void OccupiedPlaces::note(const Bodies& bodies, const Agents& agents, Row row) {
  if (is_filled_) add(bodies, agents, row);
}

bool OccupiedPlaces::is_vacant(const Bodies& bodies, const Agents& agents, Row row, Vec3 point,
                               NavQuery& nav) {
  if (!std::exchange(is_filled_, true)) {
    buckets_.assign(std::bit_ceil(bodies.size()), 0);
    places_.clear();
    places_.reserve(std::size_t{2} * bodies.size());
    for (Row other = 0; other < bodies.size(); ++other) add(bodies, agents, other);
    nav.add_work(bodies.size() / kBodiesPerWorkUnit);
  }
  nav.add_work(1);
  const BodyParams& own = bodies.rows[row].params;
  for (int i = 0; i < 9; ++i) {
    std::uint32_t next =
        bucket_of(floor_to_int(point.x / cell_) + i / 3 - 1, floor_to_int(point.z / cell_) + i % 3 - 1);
    for (; next != 0; next = places_[next - 1].earlier) {
      const Entry& place = places_[next - 1];
      if (place.row != row &&
          distance_xz(place.at, point) < own.radius + bodies.rows[place.row].params.radius &&
          std::abs(place.at.y - point.y) < own.height)
        return false;
    }
  }
  return true;
}

}  // namespace maniple
