// How squads fight: who their enemies are, how far their soldiers go, and what their commanders decide.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "maniple/types.hpp"

namespace maniple {

/// What a commander's brain has decided. Without a brain, and under a game's order, it is `hold`.
enum class Stance : std::uint8_t { hold, advance, charge, retreat };

enum class SoldierState : std::uint8_t {
  follow_slot,
  engage,     ///< It chases and attacks an enemy.
  returning,  ///< To its slot, from a fight.
};

/// The enumerator's own spelling, as scenes and event logs have it.
std::string_view name(Stance stance);
std::string_view name(SoldierState state);

struct Tactics {
  int team = 0;  ///< 0 to 255. Squads of different teams fight; one of team 0 never does.
  /// m between centres, 0 to 30, within which a soldier goes for an enemy that it could walk straight to.
  float engage_range = 3;
  float leash = 6;  ///< m from its slot, 0 to 1000, beyond which it lets an enemy be

  bool brain = false;           ///< The commander gives its own orders while it has none of the game's.
  float march_pace = 0.6F;      ///< The share of its speed, 0.05 to 1, at which it advances.
  float charge_range = 8;       ///< m between commanders, 0 to 1000
  float retreat_below = 0.3F;   ///< The share of its soldiers alive, 0 to 1.
  float retreat_distance = 30;  ///< m, 1 to 1000, that it falls back if it has no rally point
  std::optional<Vec3> rally = {};

  friend bool operator==(const Tactics&, const Tactics&) = default;
};

}  // namespace maniple
