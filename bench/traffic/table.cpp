#include "table.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstdio>

namespace maniple::bench {
namespace {

/// Rounded down, so that 100% means all.
double percent(int part, int whole) { return std::floor(1000.0 * part / whole) / 10; }

}  // namespace

void print_score_heading() {
  fmt::print(
      "| {:<24} | Starts | All arrive | Bodies | Arrived | Failed | Open | Stretch | Last, s | Reversals | "
      "At rest | On place | Overlap | Tick, ms |\n"
      "|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n",
      "Scenes");
}

void print_score(std::string_view name, const traffic_kit::Score& score, std::string_view note) {
  fmt::print(
      "| {:<24} | {:>6} | {:>10} | {:>6} | {:>6.1f}% | {:>6} | {:>4} | {:>7.2f} | {:>7.0f} | {:>9.1f} | "
      "{:>7} | {:>7.1f}% | {:>6.1f}% | {:>8.3f} |{}{}\n",
      name, score.starts, score.flawless, score.bodies, percent(score.arrived, score.moves), score.failed,
      score.open(), score.stretch(), score.last_arrival, score.reversals_each(), score.at_rest,
      percent(score.on_place, score.bodies), 100 * score.overlap,
      1000 * score.step_seconds / static_cast<double>(score.ticks), note.empty() ? "" : " ", note);
  std::fflush(stdout);
}

}  // namespace maniple::bench
