// Sets up a new formation: sizes and places its slots, and reserves units for them.
#pragma once

#include <optional>
#include <span>

#include "formations/formation.hpp"

namespace maniple {

/// Lays out the slots and fills them. On failure, returns why and reserves no unit.
std::optional<Dismissal> set_up_formation(Formation& formation, const FormDef& def,
                                          const FormationContext& ctx);

/// Places the slots, and escape lanes that are wide enough for the shields of any of `units`.
std::optional<Dismissal> place_slots_and_lanes(Formation& formation, const Surface& surface,
                                               std::span<const Row> units, const FormationContext& ctx);

/// The same for the lanes alone, once the slots have places.
std::optional<Dismissal> place_lanes(Formation& formation, const Surface& surface, std::span<const Row> units,
                                     const FormationContext& ctx);

}  // namespace maniple
