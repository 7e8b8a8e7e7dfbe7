// Plans a march: whether a squad can go to its slots as one block, and by which route.
#pragma once

#include <span>

#include "base/params.g.hpp"
#include "squads/march/march.hpp"
#include "terrain/nav_query.hpp"
#include "units/traffic/flow_table.hpp"

namespace maniple {

/// The share of the block's pace that a wheel adds to its outer corner, and takes from its inner one.
inline constexpr float kWheelRate = 0.7F;

struct MarchRequest {
  const Surface& surface;  ///< Of the widest soldier.
  BodyParams params;
  Layout layout;
  Vec3 anchor;
  std::span<const Vec3> slots;
  std::span<const Vec3> positions;  ///< Where the soldiers are.
  Vec2 bearing;                     ///< The direction that the ranks face now.
  float speed = 0;                  ///< m/s
  const FlowTable& flows;
};

/// The `SlotState` of one slot in a block of this layout.
SlotState slot_state_for(const Layout& layout, const BlockShape& block, std::uint32_t slot, Vec3 goal);

/// Plans a march up to its `end`. False if the soldiers should go individually: the route is too short to
/// wheel or form up in, takes a link, or is not known.
bool plan_march(const MarchRequest& request, NavQuery& nav, Route& scratch, March& march);

/// The mean of some points, and the point nearest to that mean.
Vec3 mean_of(std::span<const Vec3> points);
Vec3 nearest_to_mean(std::span<const Vec3> points);

}  // namespace maniple
