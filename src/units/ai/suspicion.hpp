// The time that a unit takes to notice a player. Suspicion is no evidence: a unit acts only once it is full.
#pragma once

#include <algorithm>

#include "units/context.hpp"

namespace maniple {

/// What a unit's senses have of a player at one look.
enum class Contact : std::uint8_t {
  none,
  in_view,
  felt,  ///< The player touches the unit, or has hurt it.
};

/// Raises or lowers the unit's suspicion by the time since its last look. True if it has noticed the player.
bool update_suspicion(const UnitContext& ctx, Row row, UnitAi& unit_ai, Row target, Contact contact);

/// From 0 to 1.
float suspicion_of(const UnitAi& unit_ai, Id player);

/// Whether the unit's next look would change one of its suspicions.
inline bool is_suspicion_changing(const UnitAi& unit_ai) {
  return std::ranges::any_of(unit_ai.suspicions, [](const Suspicion& suspicion) {
    return suspicion.level < 1 || suspicion.has_hurt;
  });
}

/// Has a hostile unit notice `by` in the next step, if that is a player.
void note_hurt(const UnitContext& ctx, Row row, Id by);

/// Whether the player has hurt the unit since its last look.
bool was_hurt_by(const UnitAi& unit_ai, Id player);

}  // namespace maniple
