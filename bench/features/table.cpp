#include "table.hpp"

#include <fmt/core.h>

#include <cstdio>

namespace maniple::bench {
namespace {

/// To three figures, without an exponent.
std::string figure(double value) {
  const int decimals = value > 0 ? 2 - static_cast<int>(std::floor(std::log10(value))) : 0;
  return fmt::format("{:.{}f}", std::max(value, 0.0), std::clamp(decimals, 0, 5));
}

const Cost* cost_in(const Runs& runs, std::size_t size, const std::string& row) {
  if (size >= runs.size()) return nullptr;
  const auto found = std::ranges::find(runs[size].costs, row, &Cost::row);
  return found == runs[size].costs.end() ? nullptr : &*found;
}

/// Joins what is said of each size, once if it is the same.
template <class Say>
std::string for_each_size(const Runs& runs, const Say& say) {
  const std::string usual = say(0);
  const std::string tenfold = runs.size() > 1 ? say(1) : "";
  if (usual.empty() || tenfold.empty()) return usual + tenfold;
  return usual == tenfold ? usual : usual + " / " + tenfold;
}

std::string notes_on(const Feature& feature, const Runs& runs, const Runs& baseline, const std::string& row) {
  std::string notes;
  const auto note = [&](const std::string& text, std::string_view after = {}) {
    if (!text.empty()) notes += fmt::format("{}{}{}", notes.empty() ? "" : "; ", text, after);
  };
  note(for_each_size(runs,
                     [&](std::size_t size) {
                       const Cost* own = cost_in(runs, size, row);
                       const Cost* other = cost_in(baseline, size, row);
                       return own != nullptr && other != nullptr ? figure(own->mean / other->mean) : "";
                     }),
       fmt::format(" of `{}`", feature.baseline));
  if (!runs.front().costs.empty() && row != runs.front().costs.back().row) return notes;
  note(for_each_size(runs, [&](std::size_t size) { return runs[size].evidence; }));
  note(for_each_size(runs, [&](std::size_t size) {
    const Run& run = runs[size];
    if (!run.excuse.empty()) return (run.has_failed ? "**failed**: " : "not run: ") + run.excuse;
    return std::string(feature.has_baselines_hash ? "the same hash" : "");
  }));
  return notes;
}

}  // namespace

void print_heading() {
  fmt::print(
      "| Feature | Timed | Interface | Size | Laps | Mean, ms | Worst, ms | MB | 10x: mean, ms | Worst, ms | "
      "MB | "
      "Growth | Notes |\n|---|---|---|---|--:|--:|--:|--:|--:|--:|--:|--:|---|\n");
}

void print_rows(const Feature& feature, std::string_view interface, const Runs& runs, const Runs& baseline) {
  const std::vector<Cost>& rows = runs.front().costs;
  for (const Cost& usual : rows.empty() ? std::vector<Cost>(1) : rows) {
    const auto figures = [&](std::size_t size) -> std::string {
      const Cost* cost = cost_in(runs, size, usual.row);
      if (cost == nullptr) return "| |";
      return fmt::format("{} | {} | {:.1f}", figure(1e3 * cost->mean), figure(1e3 * cost->worst),
                         runs[size].megabytes);
    };
    const std::string laps = for_each_size(runs, [&](std::size_t size) {
      const Cost* cost = cost_in(runs, size, usual.row);
      return cost == nullptr ? "" : std::to_string(cost->laps);
    });
    const Cost* tenfold = cost_in(runs, 1, usual.row);
    fmt::print("| `{}` | {} | {} | {} {} | {} | {} | {} | {} | {} |\n", feature.name, usual.row, interface,
               runs.front().size, feature.counted, laps, figures(0), figures(1),
               tenfold != nullptr && usual.mean > 0 ? fmt::format("{:.1f}", tenfold->mean / usual.mean) : "",
               notes_on(feature, runs, baseline, usual.row));
  }
  std::fflush(stdout);
}

}  // namespace maniple::bench
