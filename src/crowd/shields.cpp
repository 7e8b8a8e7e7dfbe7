#include "crowd/shields.hpp"

#include "crowd/sorted_crowd.hpp"

namespace maniple {
namespace {

constexpr int kSlides = 2;
constexpr float kBlocksHeading = 0.3F;  // cosine

/// Calls `action(holder, index, towards, excess)` for each step that goes `excess` metres into a shield.
template <class Action>
void for_each_shield_hit(const SolverInput& input, SortedCrowd& crowd, const Action& action) {
  const Bodies& bodies = input.bodies;
  for (const Shield& shield : input.shields) {
    ProximityGrid::Runs runs(crowd.grid, flat(bodies.positions[shield.holder]),
                             shield.width / 2 + crowd.max_reach);
    for (std::uint32_t begin = 0, end = 0; runs.next(begin, end);) {
      for (std::uint32_t index = begin; index < end; ++index) {
        const Row row = crowd.grid.order()[index];
        if (input.steering[row].squad == input.steering[shield.holder].squad) continue;
        const Vec2 offset = towards_shield(bodies, shield, row);
        const Vec2 towards = direction(offset);
        const float room = std::max(length(offset) - bodies.rows[row].params.radius, 0.0F);
        if (const float excess = dot(crowd.step(index), towards) - room; excess > kTiny)
          action(shield.holder, index, towards, excess);
      }
    }
  }
}

}  // namespace

Vec2 towards_shield(const Bodies& bodies, const Shield& shield, Row row, float climb) {
  const Vec3 middle = bodies.floor_point(shield.holder);
  const Vec3 feet = bodies.floor_point(row);
  if (feet.y - climb >= middle.y + bodies.rows[shield.holder].params.height ||
      middle.y >= feet.y + climb + bodies.rows[row].params.height)
    return {kWorldExtent, 0};
  return to_segment(feet, middle + -half_extent_of(bodies, shield), middle + half_extent_of(bodies, shield));
}

void slide_along_shields(const SolverInput& input, SortedCrowd& crowd) {
  for (int slide = 0; slide < kSlides; ++slide) {
    for_each_shield_hit(input, crowd, [&](Row holder, std::uint32_t index, Vec2 towards, float excess) {
      crowd.set_step(index, crowd.step(index) - towards * excess);
      const Vec2 heading = crowd.heading(index);
      if (crowd.blocker[index] < 0 && dot(heading, towards) > kBlocksHeading)
        crowd.blocker[index] = static_cast<std::int32_t>(crowd.grid.indices()[holder]);
    });
  }
}

void stop_at_shields(const SolverInput& input, SortedCrowd& crowd) {
  for_each_shield_hit(input, crowd, [&](Row /*holder*/, std::uint32_t index, Vec2 towards, float excess) {
    crowd.set_step(index, crowd.step(index) * (1 - excess / dot(crowd.step(index), towards)));
  });
}

}  // namespace maniple
