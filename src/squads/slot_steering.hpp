// How a soldier steers while it is in the ranks or in a fight. It writes only to itself.
#pragma once

#include <span>

#include "squads/squad.hpp"
#include "units/agents/steering.hpp"

namespace maniple {

/// s between a squad's roll calls.
inline constexpr float kMarchCheckPeriod = 0.1F;

/// `poses` has one for each squad that is on the march. `steer` must have cleared the calls.
void steer_soldiers(const TrafficContext& ctx, std::span<const Squad> squads,
                    std::span<const BlockPose> poses, const Chunk& chunk, std::span<SteeringOutput> intents,
                    DeferredWork& calls);

/// m between centres from which one soldier can strike another.
inline float attack_range_of(const Bodies& bodies, const Agents& agents, Row row, Row enemy) {
  constexpr float kArm = 0.2F;  // m
  return std::max(agents[row].combat.attack_range,
                  bodies.rows[row].params.radius + bodies.rows[enemy].params.radius + kArm);
}

}  // namespace maniple
