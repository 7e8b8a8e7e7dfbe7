// A follower's pace, and when its goal is worth renewing.
#pragma once

#include "terrain/nav_query.hpp"
#include "units/context.hpp"

namespace maniple {

/// The share of a follower's way that its target must move before the goal is renewed.
inline constexpr float kRenewalShare = 1.0F / 6;
/// The share of its gap that a follower gives up to hold its pace while its target turns.
inline constexpr float kGapSlack = 0.7F;
/// m/s, below which a target counts as standing.
inline constexpr float kTargetAtRest = 0.04F;

/// Notes where the target is, and its velocity. Call it once a tick.
void track_target(const AgentView& ctx, Move& move);

/// m/s at which a follower goes to match a target: all the target's speed, unless that comes towards it.
/// `heading` is that of the end of its path.
float matching_speed(Vec2 velocity, Vec2 heading);

/// The share of that speed for a follower that is too near, by `-lag` metres, and stops at `given` too near.
float speed_share(float lag, float given);

/// m short of its goal at which a follower stops. The goal may itself be short of the target.
float stand_off_for(const Move& move);

/// Sends a unit that follows to a goal on its surface, by a new path.
void send_follower(const TrafficContext& ctx, Move& move, Vec3 goal);

/// The same, by the path that it has if that will serve. `surveys` is as for `move_goal`.
void retarget_follower(const TrafficContext& ctx, Move& move, Vec3 goal, bool finds_chokepoints, NavQuery& nav,
                       Route& scratch);

/// Whether a unit is so near its target that it must be paced in every tick.
bool is_close_behind(const Registry& registry, const Bodies& bodies, const Move& move);

/// Whether the target has moved far enough from `Fallback::asked` to matter to a follower.
bool has_target_moved(const Bodies& bodies, const Agents& agents, Row row, const Move& move);

/// Whether it follows, and what last held it up is its target or another that follows the same.
bool is_target_or_co_follower(const AgentView& ctx, Row row, Id obstacle);

/// Sets the speed of a unit that follows, until it is next paced.
void update_follower_speed(const AgentContext& ctx, const Move& move);

}  // namespace maniple
