#include "crowd/shields.hpp"

namespace maniple {
namespace {

constexpr int kSlides = 2;
constexpr float kAcrossItsWay = 0.3F;  // cosine

/// Calls `action(holder, place, towards, excess)` for each step that closes on a shield by `excess` metres
/// too much.
template <class Action>
void for_each_meeting(const SolverInput& beat, SortedCrowd& crowd, const Action& action) {
  const Bodies& bodies = beat.bodies;
  for (const Shield& shield : beat.shields) {
    ProximityGrid::Runs runs(crowd.grid, flat(bodies.positions[shield.holder]),
                             shield.width / 2 + crowd.max_reach);
    for (std::uint32_t begin = 0, end = 0; runs.next(begin, end);) {
      for (std::uint32_t place = begin; place < end; ++place) {
        const Row row = crowd.grid.order()[place];
        if (beat.steering[row].squad == beat.steering[shield.holder].squad) continue;
        const Vec2 offset = towards_shield(bodies, shield, row);
        const Vec2 towards = direction(offset);
        const float room = std::max(length(offset) - bodies.rows[row].params.radius, 0.0F);
        if (const float excess = dot(crowd.step(place), towards) - room; excess > kTiny)
          action(shield.holder, place, towards, excess);
      }
    }
  }
}

}  // namespace

Vec2 towards_shield(const Bodies& bodies, const Shield& shield, Row row) {
  const Vec3 middle = bodies.floor_point(shield.holder);
  const Vec3 feet = bodies.floor_point(row);
  if (feet.y >= middle.y + bodies.rows[shield.holder].params.height ||
      middle.y >= feet.y + bodies.rows[row].params.height)
    return {kWorldExtent, 0};
  return to_segment(feet, middle + -half_extent_of(bodies, shield), middle + half_extent_of(bodies, shield));
}

void slide_along_shields(const SolverInput& beat, SortedCrowd& crowd) {
  for (int slide = 0; slide < kSlides; ++slide) {
    for_each_meeting(beat, crowd, [&](Row holder, std::uint32_t place, Vec2 towards, float excess) {
      crowd.set_step(place, crowd.step(place) - towards * excess);
      const Vec2 heading = {crowd.heading_x[place], crowd.heading_z[place]};
      if (crowd.blocker[place] < 0 && dot(heading, towards) > kAcrossItsWay)
        crowd.blocker[place] = static_cast<std::int32_t>(crowd.grid.places()[holder]);
    });
  }
}

void stop_at_shields(const SolverInput& beat, SortedCrowd& crowd) {
  for_each_meeting(beat, crowd, [&](Row /*holder*/, std::uint32_t place, Vec2 towards, float excess) {
    crowd.set_step(place, crowd.step(place) * (1 - excess / dot(crowd.step(place), towards)));
  });
}

}  // namespace maniple
