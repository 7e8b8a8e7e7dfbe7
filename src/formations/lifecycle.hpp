// A formation's life, from the request to its one ending.
#pragma once

#include "formations/containment.hpp"

namespace maniple {

/// Null if there is none with that id.
template <class List>
auto find_formation(List& formations, Id id) -> decltype(formations.data()) {
  const auto found = std::ranges::find(formations, id, &Formation::id);
  return found != formations.end() ? &*found : nullptr;
}

/// The definition must have been checked, and `def.at` be given. If the formation fails at once, the id is
/// stale already, and an event says why.
Id start_formation(std::vector<Formation>& formations, const FormDef& def, Id caller,
                   const FormationContext& ctx);

/// Ends it, frees its units and reports why.
void end_formation(std::vector<Formation>& formations, const UnitContext& ctx, Id id, Dismissal why);

/// Before planning: answers calls for support, and gives the orders that are due.
void update_formations(std::vector<Formation>& formations, const FormationContext& ctx);

/// After the bodies have moved: measures who has settled, and what is contained.
void measure_formations(std::vector<Formation>& formations, ContainmentSolver& warden,
                        const FormationContext& ctx);

}  // namespace maniple
