#include "run.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <map>
#include <sstream>

#include "point_grid.hpp"

namespace maniple::bench {
namespace {

constexpr int kTimedOut = 124;       // the status that `timeout` ends with
constexpr float kUnderWay = 0.1F;    // m/s
constexpr float kOverlapped = 0.9F;  // of two radii, between centres

/// What a player has printed.
struct Output {
  std::vector<double> laps;  ///< s
  std::vector<double> kilobytes;
  std::string hash;
  double bytes = 0;
  std::map<int, int> events;
  std::vector<Vec3> bodies;
  int under_way = 0;
  std::string lacks;
  std::string error;

  void read(const std::string& line) {
    std::istringstream words(line);
    std::string kind;
    words >> kind;
    const auto number = [&] {
      double value = 0;
      words >> value;
      return value;
    };
    if (kind == "lap") {
      laps.push_back(number() * 1e-9);
    } else if (kind == "memory") {
      kilobytes.push_back(number());
    } else if (kind == "hash") {
      words >> hash;
    } else if (kind == "bytes") {
      bytes = number();
    } else if (kind == "events") {
      words >> events[static_cast<int>(number())];
    } else if (kind == "body") {
      Vec3& at = bodies.emplace_back();
      words >> at.x >> at.y >> at.z;
      under_way += number() > kUnderWay ? 1 : 0;
    } else if (kind == "lacks") {
      words >> lacks;
    } else if (error.empty()) {
      error = line;
    }
  }
};

Output play_once(const std::string& player, const RunSettings& settings) {
  const std::string printed = settings.folder / "printed.txt";
  const int status = std::system(
      fmt::format("timeout --foreground {} {} {} >{} 2>&1", settings.patience, player,
                  quoted_for_shell((settings.folder / "script.txt").string()), quoted_for_shell(printed))
          .c_str());
  if (WIFSIGNALED(status)) throw std::runtime_error("The benchmark was interrupted.");
  Output output;
  std::ifstream file(printed);
  for (std::string line; std::getline(file, line);) output.read(line);
  if (WEXITSTATUS(status) == kTimedOut) output.error = fmt::format("it took over {} s", settings.patience);
  if (status != 0 && output.error.empty()) output.error = fmt::format("status {}", WEXITSTATUS(status));
  return output;
}

std::vector<Cost> costs_of(const Script& script, std::vector<double> laps) {
  const auto timed = laps.begin() + Script::kEmptyLaps;
  std::sort(laps.begin(), timed);
  const double overhead = laps[Script::kEmptyLaps / 2];
  std::vector<Cost> costs;
  for (const std::string& row : script.rows()) costs.push_back({row});
  for (auto lap = timed; lap != laps.end(); ++lap) {
    Cost& cost = costs[script.row_of_lap()[lap - timed]];
    cost.mean += (*lap - overhead - cost.mean) / ++cost.laps;
    cost.worst = std::max(cost.worst, *lap - overhead);
  }
  return costs;
}

double count_overlapped(const std::vector<Vec3>& bodies) {
  PointGrid grid(2 * Profile{}.radius * kOverlapped);
  for (const Vec3 body : bodies) grid.add(body);
  return static_cast<double>(
      std::ranges::count_if(bodies, [&](Vec3 body) { return grid.near(body, 2).size() > 1; }));
}

std::string evidence_in(Output& output, const Evidence& wanted) {
  const double percent = 100 / static_cast<double>(output.bodies.size());
  if (wanted.event)
    return fmt::format("{} `{}`", output.events[static_cast<int>(*wanted.event)], name(*wanted.event));
  if (wanted.under_way) return fmt::format("{:.0f}% under way", output.under_way * percent);
  if (wanted.overlap) return fmt::format("{:.0f}% overlap", count_overlapped(output.bodies) * percent);
  return wanted.bytes ? fmt::format("{:.0f} kB", output.bytes / 1e3) : "";
}

}  // namespace

std::string quoted_for_shell(std::string_view word) {
  std::string text = "'";
  for (const char letter : word) text += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return text + "'";
}

Run run_script(const Script& script, const std::string& player, const RunSettings& settings) {
  std::ofstream(settings.folder / "script.txt") << script.text();
  const std::size_t laps = Script::kEmptyLaps + script.row_of_lap().size();
  std::vector<double> least(laps, std::numeric_limits<double>::max());
  Output output;
  for (int repeat = 0; repeat < settings.repeats; ++repeat) {
    output = play_once(player, settings);
    if (!output.lacks.empty()) return {.excuse = fmt::format("it has no `{}`", output.lacks)};
    if (!output.error.empty()) return {.excuse = output.error, .has_failed = true};
    if (output.laps.size() != laps || output.kilobytes.size() < 2 || output.hash.empty())
      return {.excuse = "the player's output is not whole", .has_failed = true};
    std::ranges::transform(least, output.laps, least.begin(),
                           [](double a, double b) { return std::min(a, b); });
  }
  if (const auto event = script.evidence.event;
      settings.needs_evidence && event && output.events[static_cast<int>(*event)] == 0)
    return {.excuse = fmt::format("there was no `{}`", name(*event)), .has_failed = true};
  return {.costs = costs_of(script, least),
          .megabytes = std::max(0.0, output.kilobytes.back() - output.kilobytes.end()[-2]) * 1024 / 1e6,
          .hash = output.hash,
          .evidence = evidence_in(output, script.evidence)};
}

}  // namespace maniple::bench
