#include <fmt/format.h>

#include <filesystem>

#include "commands/audit/report.hpp"
#include "files/input_file.hpp"

namespace maniple::cli::audit {
namespace {

Error mistake(const std::string& path, std::string_view cause) {
  return {ErrorCode::bad_file, fmt::format("{}: {}", path, cause)};
}

bool has_all_its_trials(const Report& report) {
  const Plan plan = {.settings = report.settings};
  auto next = report.trials.begin();
  for (std::size_t point = 0; point < report.points.size(); ++point) {
    if (!report.shard.has(point)) continue;
    for (const Trial& due : trials_at(plan, point)) {
      if (next == report.trials.end() || next->point != point || next->pattern != due.pattern ||
          next->subject_radius != due.subject_radius)
        return false;
      ++next;
    }
  }
  return next == report.trials.end() && !trials_at(plan, 0).empty();
}

Result<Report> read_shard(std::string path) {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) path = fmt::format("{}/{}", path, kReportFile);
  const Result<std::string> text = files::read_file(path, "the report", kMostReportBytes);
  if (!text) return text.error();
  Result<Report> report = from_json(*text, path);
  if (report && !has_all_its_trials(*report))
    return mistake(path, "its trials are not those of its shard; run that shard again");
  return report;
}

Status check_same_audit(const Report& shard, const std::string& path, const Report& first,
                        const std::string& first_path) {
  const auto mismatch = [&](std::string_view how) {
    return mistake(path, fmt::format("it is not of the same audit as {}: {}", first_path, how));
  };
  if (const std::string flag = first_difference(shard.settings, first.settings); !flag.empty())
    return mismatch(flag + " differs");
  if (shard.fingerprint != first.fingerprint || shard.points != first.points)
    return mismatch("the level, the scenery or the bodies differ");
  if (shard.shard.of != first.shard.of)
    return mismatch(fmt::format("it is one of {} shards, not of {}", shard.shard.of, first.shard.of));
  return Done{};
}

}  // namespace

Result<Report> merge(const std::vector<std::string>& paths) {
  Report whole;
  std::map<int, std::string> seen;
  for (const std::string& path : paths) {
    Result<Report> shard = read_shard(path);
    if (!shard) return shard;
    const std::vector<Trial> trials = std::exchange(shard->trials, {});
    if (seen.empty()) whole = *shard;
    if (const Status same = check_same_audit(*shard, path, whole, paths.front()); !same) return same.error();
    if (const auto [other, is_new] = seen.emplace(shard->shard.number, path); !is_new) {
      return mistake(path, fmt::format("shard {}/{} is there twice, also as {}; give each once",
                                       shard->shard.number, whole.shard.of, other->second));
    }
    whole.trials.insert(whole.trials.end(), trials.begin(), trials.end());
  }
  std::vector<std::string> missing;
  for (int number = 1; number <= whole.shard.of; ++number) {
    if (!seen.contains(number)) missing.push_back(fmt::format("{}/{}", number, whole.shard.of));
  }
  if (!missing.empty())
    return mistake(paths.front(),
                   fmt::format("its audit lacks shard {}; give them all", fmt::join(missing, ", ")));
  whole.shard = {};
  std::ranges::stable_sort(whole.trials, {}, &Trial::point);
  return whole;
}

}  // namespace maniple::cli::audit
