// The folder that an audit writes: its report, its map and the scenes of its trials.
#pragma once

#include "commands/audit/report.hpp"

namespace maniple::cli::audit {

inline constexpr std::string_view kMapFile = "map.html";

/// Makes the folder if need be, and finds out before the work whether it can be written and holds none of the
/// inputs.
Status prepare_folder(const std::string& folder, const Scene& scene, const std::vector<std::string>& shards);

/// Removes the trials' scenes that an earlier report there named and this report does not, and nothing else.
Status write_folder(const std::string& folder, const Plan& plan, const Report& report, Level& level);

}  // namespace maniple::cli::audit
