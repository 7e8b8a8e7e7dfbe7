// Steering for a soldier that is in the ranks or in a fight. It writes only to that soldier's own row.
#pragma once

#include <span>

#include "squads/squad.hpp"
#include "units/agents/steering.hpp"

namespace maniple {

/// s between a squad's march checks, which set its pace and look for stragglers.
inline constexpr float kMarchCheckPeriod = 0.1F;

/// `poses` is indexed like `squads`, and is valid for those that march. `steer` must have cleared `deferred`.
void steer_soldiers(const TrafficContext& ctx, std::span<const Squad> squads,
                    std::span<const BlockPose> poses, const Chunk& chunk, std::span<SteeringOutput> outputs,
                    DeferredWork& deferred);

/// m between centres within which one soldier can strike another.
inline float attack_range_of(const Bodies& bodies, const Agents& agents, Row row, Row enemy) {
  constexpr float kArm = 0.2F;  // m
  return std::max(agents[row].combat.attack_range,
                  bodies.rows[row].params.radius + bodies.rows[enemy].params.radius + kArm);
}

}  // namespace maniple
