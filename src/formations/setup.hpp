// A formation's beginning: its slots are sized and sited, and units are reserved for them.
#pragma once

#include <optional>
#include <span>

#include "formations/formation.hpp"

namespace maniple {

/// Lays the slots out and fills them. If it cannot, it says why, and nobody is reserved.
std::optional<Dismissal> set_up_formation(Formation& formation, const FormDef& def,
                                          const FormationContext& ctx);

/// Finds room for the slots, and for the lanes that the shields of any of `bearers` must leave.
std::optional<Dismissal> find_room(Formation& formation, const Surface& surface, std::span<const Row> bearers,
                                   const FormationContext& ctx);

}  // namespace maniple
