// What an audit found, and its JSON.
#pragma once

#include <map>

#include "commands/audit/trial.hpp"
#include "files/input_file.hpp"

namespace maniple::cli::audit {

inline constexpr std::uint64_t kMostReportBytes = 1024 * files::kMebibyte;

struct Report {
  std::string scene;  ///< The file's name, without its folder.
  std::string fingerprint;
  Settings settings;
  Shard shard;
  std::vector<Vec3> points;   ///< The points of all the shards.
  std::vector<Trial> trials;  ///< By point, pattern and radius.
};

struct Totals {
  int trials = 0;  ///< Not counting skipped trials.
  int sealed = 0;
  int established = 0;  ///< Including formations that seal or leak.
  int false_claims = 0;
  std::map<std::string, int> leaks;  ///< By reason.
  std::map<std::string, int> failed;
  std::map<std::string, int> skipped;

  void count(const Trial& trial);
};

/// A line for each trial. It holds no timing and no folder, so equal audits give equal bytes.
std::string to_json(const Report& report);
/// Without the points and the trials, on one line.
std::string summary_json(const Report& report);
/// `path` is for messages.
Result<Report> from_json(std::string_view text, const std::string& path);
/// The flag of the first setting in which they differ; empty if there is none.
std::string first_difference(const Settings& a, const Settings& b);

/// A table for a person.
std::string summary_text(const Report& report);

/// Reads the shards of one audit, each a folder or its JSON file. All must be there, once each.
Result<Report> merge(const std::vector<std::string>& paths);

inline constexpr std::string_view kReportFile = "audit.json";

}  // namespace maniple::cli::audit
