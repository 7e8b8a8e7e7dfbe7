// Where a trial's units start.
#pragma once

#include "commands/audit/plan.hpp"

namespace maniple::cli::audit {

/// Free places round a point, from which units can walk to it: enough for any pattern, if there is room.
Result<std::vector<Vec3>> find_start_positions(const Plan& plan, Level& level, std::size_t point);

}  // namespace maniple::cli::audit
