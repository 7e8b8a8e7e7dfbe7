// Staff work: whether a squad can go to its slots as one block, and by what way.
#pragma once

#include <span>

#include "squads/march/march.hpp"
#include "terrain/body_params.hpp"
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
  Vec2 bearing;                     ///< Of their ranks as they stand.
  float speed = 0;                  ///< m/s
  const FlowTable& flows;
};

/// The station of a slot, for a block of that layout.
SlotState slot_state_for(const Layout& layout, const BlockShape& block, std::uint32_t slot, Vec3 goal);

/// Fills in a march up to its `end`. False if the soldiers would do better each by its own way: the way is
/// too short to wheel or form up in, takes a link, or is not known.
bool plan_march(const MarchRequest& order, NavQuery& nav, Route& scratch, March& march);

/// The mean of some points, and the one of them that is nearest to it.
Vec3 mean_of(std::span<const Vec3> points);
Vec3 nearest_to_mean(std::span<const Vec3> points);

}  // namespace maniple
