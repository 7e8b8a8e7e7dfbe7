// The invariants that a step relies on without looking, for state that has come from a file.
#pragma once

#include <string_view>

#include "world/persistence/snapshot_parts.hpp"

namespace maniple {

/// The first that is broken, as a clause for a message; empty if all hold.
std::string_view first_violation(const SavedWorld& saved);

}  // namespace maniple
