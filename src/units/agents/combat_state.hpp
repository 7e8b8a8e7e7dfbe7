// A body's combat parameters, and its state in a fight. Each body has its own state, even in the ranks.
#pragma once

#include "base/clock.hpp"
#include "maniple/battle.hpp"
#include "maniple/profile.hpp"

namespace maniple {

/// The fields are those of `Profile`.
struct CombatParams {
  float health = 0;
  float damage = 0;
  float attack_interval = 0;
  float attack_range = 0;
  float wind_up = 0;

  friend bool operator==(const CombatParams&, const CombatParams&) = default;
};
MANIPLE_FIELDS(CombatParams, health, damage, attack_interval, attack_range, wind_up)

constexpr CombatParams combat_params_of(const Profile& profile) {
  return {profile.health, profile.damage, profile.attack_interval, profile.attack_range, profile.wind_up};
}

constexpr Profile with_combat_params(Profile profile, const CombatParams& combat) {
  profile.health = combat.health;
  profile.damage = combat.damage;
  profile.attack_interval = combat.attack_interval;
  profile.attack_range = combat.attack_range;
  profile.wind_up = combat.wind_up;
  return profile;
}

struct CombatState {
  Tick next_attack = 0;  ///< The earliest tick for it.
  Id enemy;              ///< Set while the soldier is engaged.
  float wounds = 0;
  SoldierState state = SoldierState::follow_slot;
  bool is_swinging = false;  ///< The last attack has yet to land.

  bool has_fallen(float health) const { return wounds >= health; }
};
MANIPLE_FIELDS(CombatState, next_attack, enemy, wounds, state, is_swinging)

}  // namespace maniple
