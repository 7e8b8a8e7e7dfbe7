// Starts, updates and ends formations. Each formation ends exactly once.
#pragma once

#include "formations/containment.hpp"

namespace maniple {

/// Null if there is none with that id.
template <class List>
auto find_formation(List& formations, Id id) -> decltype(formations.data()) {
  const auto found = std::ranges::find(formations, id, &Formation::id);
  return found != formations.end() ? &*found : nullptr;
}

/// `def` must have been checked, and must have `at`. If the formation fails at once, the id is already stale
/// and an event says why.
Id start_formation(std::vector<Formation>& formations, const FormDef& def, Id caller,
                   const FormationContext& ctx);

/// Ends a formation, frees its units and reports why.
void end_formation(std::vector<Formation>& formations, const UnitContext& ctx, Id id, Dismissal why);

/// Before planning: answers calls for support, and gives the orders that are due.
void update_formations(std::vector<Formation>& formations, const FormationContext& ctx);

/// After the bodies have moved: measures which units have settled, and containment.
void measure_formations(std::vector<Formation>& formations, ContainmentSolver& containment,
                        const FormationContext& ctx);

}  // namespace maniple
