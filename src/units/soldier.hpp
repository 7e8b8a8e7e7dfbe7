// What each body has of its own even while it shares a walker: its place in a block, and its part in a fight.
#pragma once

#include <cstdint>

#include "base/clock.hpp"
#include "maniple/battle.hpp"
#include "maniple/profile.hpp"

namespace maniple {

/// The fields are those of `Profile`.
struct Arms {
  float health = 0;
  float damage = 0;
  float attack_interval = 0;
  float attack_range = 0;
  float wind_up = 0;

  friend bool operator==(const Arms&, const Arms&) = default;
};
MANIPLE_FIELDS(Arms, health, damage, attack_interval, attack_range, wind_up)

constexpr Arms arms_of(const Profile& profile) {
  return {profile.health, profile.damage, profile.attack_interval, profile.attack_range, profile.wind_up};
}

constexpr Profile armed(Profile profile, const Arms& arms) {
  profile.health = arms.health;
  profile.damage = arms.damage;
  profile.attack_interval = arms.attack_interval;
  profile.attack_range = arms.attack_range;
  profile.wind_up = arms.wind_up;
  return profile;
}

/// A soldier's slot.
struct Station {
  Vec3 goal;                 ///< Where the slot ends up. Out of the ranks, the walker's goal counts instead.
  std::uint32_t slot = 0;    ///< Its number in the layout.
  float back = 0;            ///< m behind the front rank, on the march
  float right = 0;           ///< m from the middle of that rank
  float lag = 0;             ///< m that the soldier was behind its slot at the last beat
  float behind = 0;          ///< In a lane, the same in `along`. It follows its lane from there.
  std::uint16_t leg = 0;     ///< Of the lane that the slot moves along.
  std::uint8_t trouble = 0;  ///< Roll calls in a row at which it was out of place.
  std::uint8_t opens_for = 0;  ///< Roll calls for which it still leaves its file to a stream.
};
MANIPLE_FIELDS(Station, goal, slot, back, right, lag, behind, leg, trouble, opens_for)

struct Fighter {
  Tick ready = 0;  ///< When it may next attack.
  Id enemy;        ///< While it is engaged.
  float wounds = 0;
  SoldierState state = SoldierState::follow_slot;
  bool is_swinging = false;  ///< Its last attack has yet to land.

  bool has_fallen(float health) const { return wounds >= health; }
};
MANIPLE_FIELDS(Fighter, ready, enemy, wounds, state, is_swinging)

}  // namespace maniple
