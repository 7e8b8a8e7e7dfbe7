// Validates state that has come from a file, against the invariants that a step assumes.
#pragma once

#include <string_view>

#include "world/persistence/snapshot_parts.hpp"

namespace maniple {

/// The first broken invariant, as a clause for a message; empty if all hold.
std::string_view first_violation(const SnapshotData& saved);

}  // namespace maniple
