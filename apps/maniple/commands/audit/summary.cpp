#include <fmt/core.h>

#include "commands/audit/report.hpp"

namespace maniple::cli::audit {
namespace {

int sum_of(const std::map<std::string, int>& reasons) {
  int sum = 0;
  for (const auto& [reason, count] : reasons) sum += count;
  return sum;
}

std::string row_of(std::string_view pattern, std::string_view radius, const Totals& totals) {
  return fmt::format("  {:<16}{:>7}{:>8}{:>13}{:>8}{:>7}{:>8}{:>14}\n", pattern, radius, totals.trials,
                     totals.established, totals.sealed, sum_of(totals.leaks), sum_of(totals.failed),
                     totals.false_claims);
}

std::string line_of(std::string_view heading, const std::map<std::string, int>& reasons) {
  std::string line;
  for (const auto& [reason, count] : reasons)
    line += fmt::format("{}{} {}", line.empty() ? "" : ", ", count, reason);
  return line.empty() ? line : fmt::format("  {:<9}{}\n", heading, line);
}

}  // namespace

void Totals::count(const Trial& trial) {
  if (trial.result == TrialResult::skipped) {
    ++skipped[trial.reason];
    return;
  }
  ++trials;
  ++(trial.result == TrialResult::failed ? failed[trial.reason] : established);
  if (trial.result == TrialResult::sealed) ++sealed;
  if (trial.result == TrialResult::leaks) ++leaks[trial.reason];
  if (trial.is_false()) ++false_claims;
}

std::string summary_text(const Report& report) {
  Totals all;
  std::map<std::pair<Pattern, float>, Totals> kinds;
  for (const Trial& trial : report.trials) {
    all.count(trial);
    kinds[{trial.pattern, trial.subject_radius}].count(trial);
  }
  std::string text =
      fmt::format("{}: {} points, {} m apart", printable(report.scene),
                  kinds.empty() ? 0 : report.trials.size() / kinds.size(), report.settings.spacing);
  if (report.shard.of > 1) text += fmt::format(", in shard {} of {}", report.shard.number, report.shard.of);
  text += "\n  pattern          player  trials  established  sealed  leaks  failed  false claims\n";
  for (const auto& [kind, totals] : kinds)
    text += row_of(name(kind.first), fmt::format("{} m", kind.second), totals);
  return text + row_of("all", "", all) + line_of("leaks", all.leaks) + line_of("failed", all.failed) +
         line_of("skipped", all.skipped);
}

}  // namespace maniple::cli::audit
