// A follower's speed, and when its goal is worth renewing.
#pragma once

#include "terrain/nav_query.hpp"
#include "units/context.hpp"

namespace maniple {

/// The share of a follower's remaining path that its target must move before the goal is renewed.
inline constexpr float kRenewalShare = 1.0F / 6;
/// The share of its gap that a follower gives up to hold its speed while its target turns.
inline constexpr float kGapSlack = 0.7F;
/// m/s, below which a target counts as standing.
inline constexpr float kTargetAtRest = 0.04F;

/// Records the target's position and velocity. Call it once a tick.
void track_target(const AgentContext& ctx, const Move& move);

/// m/s at which a follower matches a target: the target's full speed, unless the target is coming towards it.
/// `heading` is the direction of the end of the follower's path.
float matching_speed(Vec2 velocity, Vec2 heading);

/// The share of that speed for a follower that is `-lag` metres too near. It is 0 at `given` metres too near.
float speed_share(float lag, float given);

/// m short of its goal at which a follower stops. The goal may itself be short of the target.
float stand_off_for(const Registry& registry, const Move& move);

/// Sends a following unit to a goal on its surface, by a new path.
void send_follower(const TrafficContext& ctx, Move& move, Vec3 goal);

/// As `send_follower`, but keeps the path if it still serves. `finds_chokepoints` is as for `move_goal`.
void retarget_follower(const TrafficContext& ctx, Move& move, Vec3 goal, bool finds_chokepoints,
                       NavQuery& nav, Route& scratch);

/// Whether a unit is so near its target that its speed must be updated every tick.
bool is_close_behind(const Registry& registry, const Bodies& bodies, const Move& move);

/// Whether the target has moved far enough from `Fallback::asked` to matter to a follower.
bool has_target_moved(const AgentView& ctx, Row row, const Move& move);

/// Whether the body is following, and `obstacle` is its target or another follower of that target.
bool is_target_or_co_follower(const AgentView& ctx, Row row, Id obstacle);

/// Sets a following unit's speed, which holds until the next call.
void update_follower_speed(const AgentContext& ctx, const Move& move);

}  // namespace maniple
