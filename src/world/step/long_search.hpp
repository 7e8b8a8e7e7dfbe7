// The one search that is spread over ticks.
#pragma once

#include <span>

#include "world/step/path_requests.hpp"

namespace maniple {

/// Takes it about `share` of work further, for the first of those who wait. True if that one has been served.
bool serve_long_search(const PlanContext& context, std::span<const Id> waiting, std::uint64_t share);

}  // namespace maniple
