// The scene that shows what went wrong in a trial.
#pragma once

#include "commands/audit/trial.hpp"

namespace maniple::cli::audit {

/// Within the audit's folder.
inline constexpr std::string_view kTrialsFolder = "trials";

/// The path of the trial's scene, from the audit's folder.
std::string file_of(const Trial& trial);
/// A sentence.
std::string describe(const Trial& trial);

/// The text of a file at `path`. It expects what should have happened, so `maniple run` fails until the fault
/// is mended.
Result<std::string> reproduction_of(const Plan& plan, const Trial& trial, std::span<const Vec3> starts,
                                    const std::string& path);

}  // namespace maniple::cli::audit
