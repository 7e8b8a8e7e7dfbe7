#include "units/off_mesh/link_landing.hpp"

#include <algorithm>

#include "base/angle.hpp"

namespace maniple {
namespace {

constexpr float kStepOffHeight = 0.1F;  // m
constexpr int kLandingRings = 12;       // a radius apart
constexpr int kSpokesPerRing = 6;       // more in each ring than in the one before

bool has_room_at(const Bodies& bodies, Row row, Vec3 place, NeighbourQuery& neighbours,
                 std::span<const Row> moved) {
  const BodyParams& own = bodies.rows[row].params;
  bool has_room = true;
  const auto consider = [&](Row other) {
    const Vec3 at = bodies.floor_point(other);
    const BodyParams& theirs = bodies.rows[other].params;
    if (other != row && at.y < place.y + own.height && place.y < at.y + theirs.height &&
        distance_xz(at, place) < own.radius + theirs.radius)
      has_room = false;
  };
  neighbours.for_each_near(bodies, place, own.radius, consider);
  std::ranges::for_each(moved, consider);
  return has_room;
}

}  // namespace

bool stands_by(const Bodies& bodies, Row row, Vec3 end) {
  const Surface& surface = bodies.surface(row);
  const Vec3 feet = bodies.positions[row];
  const Ground ground = surface.ground(feet);
  return ground.found == Answer::yes && std::abs(ground.height - feet.y) < kStepOffHeight &&
         surface.trace(feet, end).clear == Answer::yes;
}

Vec3 landing_place(const Bodies& bodies, Row row, const OffMeshState& state, NeighbourQuery& neighbours,
                   std::span<const Row> moved) {
  const LinkTraversal& way = state.traversal;
  const Vec3 here = bodies.positions[row];
  const bool is_over_halfway = distance_3d(here, way.exit) < distance_3d(here, way.entrance);
  const bool is_across = is_over_halfway || state.by_game.conclusion == Conclusion::completed;
  const Vec3 end = is_across ? way.exit : way.entrance;
  // A body that the game has not moved stays where it boarded, whoever is pressing on it.
  if (!is_across && here == state.safe) return here;
  if (is_across == is_over_halfway && stands_by(bodies, row, end) &&
      has_room_at(bodies, row, here, neighbours, moved))
    return here;

  const Surface& surface = bodies.surface(row);
  const Vec2 onward =
      direction(offset_xz(is_across ? way.entrance : way.exit, end), flat(bodies.facings[row]));
  for (int ring = 0; ring <= kLandingRings; ++ring) {
    const int spokes = std::max(kSpokesPerRing * ring, 1);
    for (int spoke = 0; spoke < spokes; ++spoke) {
      // Straight on first, and then to each side in turn.
      const int turn = spoke % 2 == 0 ? -spoke / 2 : (spoke + 1) / 2;
      const Vec2 way_out = rotation(2 * kPi * static_cast<float>(turn) / static_cast<float>(spokes));
      const Vec2 offset = (onward * way_out.x + right_of(onward) * way_out.z) *
                          (static_cast<float>(ring) * bodies.rows[row].params.radius);
      const Trace walk = surface.trace(end, end + offset);
      const Vec3 place = ring == 0 ? end : with_y(flat(end) + offset, walk.height);
      if (walk.fraction == 1 && has_room_at(bodies, row, place, neighbours, moved)) return place;
    }
  }
  return end;
}

}  // namespace maniple
