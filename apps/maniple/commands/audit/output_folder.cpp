#include "commands/audit/output_folder.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <set>

#include "commands/audit/map.hpp"
#include "commands/audit/reproduction.hpp"
#include "files/input_file.hpp"
#include "io/output.hpp"
#include "io/paths.hpp"

namespace maniple::cli::audit {
namespace {

namespace fs = std::filesystem;

std::string within(const std::string& folder, std::string_view file) {
  return (fs::path(folder) / file).string();
}

std::set<std::string> scenes_named_in(const std::string& path) {
  std::set<std::string> files;
  const Result<std::string> text = files::read_file(path, "the report", kMostReportBytes);
  const Result<Report> report = text ? from_json(*text, path) : text.error();
  if (!report) return files;
  for (const Trial& trial : report->trials) {
    if (trial.needs_a_scene()) files.insert(file_of(trial));
  }
  return files;
}

Status write_scene(const std::string& path, const Plan& plan, const Trial& trial,
                   std::span<const Vec3> starts) {
  const Result<std::string> text = reproduction_of(plan, trial, starts, path);
  if (!text) return text.error();
  return replace_file(path, *text);
}

}  // namespace

Status prepare_folder(const std::string& folder, const Scene& scene, const std::vector<std::string>& shards) {
  std::error_code error;
  const std::string trials = within(folder, kTrialsFolder);
  const std::string report = within(folder, kReportFile);
  const auto holds = [&](const std::string& input) {
    return Error{
        ErrorCode::invalid_argument,
        fmt::format("{}: the audit would write over {}; name another folder with -o", folder, input)};
  };
  if (fs::equivalent(fs::absolute(scene.path, error).parent_path(), trials, error)) return holds(scene.path);
  for (const std::string& shard : shards) {
    if (same_file(shard, report) || same_file(within(shard, kReportFile), report)) return holds(shard);
  }
  fs::create_directories(trials, error);
  if (error)
    return Error{ErrorCode::bad_file,
                 fmt::format("{}: cannot make this folder: {}", trials, error.message())};
  if (Status room = check_replaceable(report); !room) return room;
  return check_replaceable(within(folder, kMapFile));
}

Status write_folder(const std::string& folder, const Plan& plan, const Report& report, Level& level) {
  std::set<std::string> stale = scenes_named_in(within(folder, kReportFile));
  std::optional<std::size_t> point;
  Result<std::vector<Vec3>> starts = std::vector<Vec3>();
  for (const Trial& trial : report.trials) {
    if (!trial.needs_a_scene()) continue;
    if (std::exchange(point, trial.point) != trial.point)
      starts = find_start_positions(plan, level, trial.point);
    if (!starts) return starts.error();
    if (Status written = write_scene(within(folder, file_of(trial)), plan, trial, *starts); !written)
      return written;
    stale.erase(file_of(trial));
  }
  if (Status written = replace_file(within(folder, kMapFile), draw_map(plan, report)); !written)
    return written;
  if (Status written = replace_file(within(folder, kReportFile), to_json(report)); !written) return written;
  std::error_code ignored;
  for (const std::string& file : stale) fs::remove(within(folder, file), ignored);
  return Done{};
}

}  // namespace maniple::cli::audit
