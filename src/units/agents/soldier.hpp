// What each body has of its own even while it shares a walker: its place in a block, and its part in a fight.
#pragma once

#include <cstdint>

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

constexpr Profile with_combat_params(Profile profile, const CombatParams& arms) {
  profile.health = arms.health;
  profile.damage = arms.damage;
  profile.attack_interval = arms.attack_interval;
  profile.attack_range = arms.attack_range;
  profile.wind_up = arms.wind_up;
  return profile;
}

/// A soldier's slot.
struct SlotState {
  Vec3 goal;               ///< Where the slot ends up. Out of the ranks, the walker's goal counts instead.
  std::uint32_t slot = 0;  ///< Its number in the layout.
  float back = 0;          ///< m behind the front rank, on the march
  float right = 0;         ///< m from the middle of that rank
  float lag = 0;           ///< m that the soldier was behind its slot at the last beat
  float behind = 0;        ///< In a lane, the same in `along`. It follows its lane from there.
  std::uint16_t leg = 0;   ///< Of the lane that the slot moves along.
  std::uint8_t out_of_place_count = 0;  ///< Roll calls in a row at which it was out of place.
  std::uint8_t gives_way_for = 0;       ///< Roll calls for which it still leaves its file to a stream.
};
MANIPLE_FIELDS(SlotState, goal, slot, back, right, lag, behind, leg, out_of_place_count, gives_way_for)

struct CombatState {
  Tick next_attack = 0;  ///< When it may next attack.
  Id enemy;              ///< While it is engaged.
  float wounds = 0;
  SoldierState state = SoldierState::follow_slot;
  bool is_swinging = false;  ///< Its last attack has yet to land.

  bool has_fallen(float health) const { return wounds >= health; }
};
MANIPLE_FIELDS(CombatState, next_attack, enemy, wounds, state, is_swinging)

}  // namespace maniple
