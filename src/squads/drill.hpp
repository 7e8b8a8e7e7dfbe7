// How a soldier steers while it is in the ranks or in a fight. It writes only to itself.
#pragma once

#include <span>

#include "squads/squad.hpp"
#include "units/steering.hpp"

namespace maniple {

/// s between a squad's roll calls.
inline constexpr float kRollCallPeriod = 0.1F;

/// `poses` has one for each squad that is on the march. `steer` must have cleared the calls.
void drill(Units& units, std::span<const Squad> squads, std::span<const Pose> poses, const Chunk& chunk,
           std::span<Intent> intents, Calls& calls);

/// m between centres from which one soldier can strike another.
inline float striking_range(const Units& units, Row row, Row enemy) {
  constexpr float kArm = 0.2F;  // m
  return std::max(units.walkers[row].arms.attack_range,
                  units.bodies.rows[row].profile.radius + units.bodies.rows[enemy].profile.radius + kArm);
}

}  // namespace maniple
