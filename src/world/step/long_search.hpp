// The long search: the one path search that is spread over several ticks.
#pragma once

#include <span>

#include "world/step/path_requests.hpp"

namespace maniple {

/// Advances the search by about `share` of work, for the first of `waiting`. True if that request is served.
bool serve_long_search(const PlanContext& ctx, std::span<const Id> waiting, std::uint64_t share);

}  // namespace maniple
