// A body's state in a fight. Each body has its own, even in the ranks.
#pragma once

#include "base/clock.hpp"
#include "base/params.g.hpp"

namespace maniple {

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
