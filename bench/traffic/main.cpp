// Whether friends get past each other, how soon and how calmly, over families of starts.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <functional>

#include "flow.hpp"
#include "table.hpp"
#include "traffic/kit/families.hpp"
#include "traffic/kit/play.hpp"
#include "traffic/kit/squad_trips.hpp"
#include "trips/places.hpp"

namespace maniple::bench {
namespace {

namespace kit = traffic_kit;

constexpr int kLastSeed = 1000000;

struct Options {
  std::vector<std::string> families = kit::family_names();
  std::vector<unsigned> seeds = {0, kit::kSeedCycle - 1};  ///< The first and the last.
  bool each = false;
  bool flow = false;
  std::string levels;
  std::vector<std::string> scene;  ///< A family or a level's file, and a seed.
  std::string out = ".";
};

using Played = std::pair<kit::Start, kit::Score>;

void measure_seeds(const Options& options, const std::string& name,
                   const std::function<Played(unsigned)>& play_seed) {
  kit::Score total;
  for (unsigned seed = options.seeds.front(); seed <= options.seeds.back(); ++seed) {
    const auto [start, score] = play_seed(seed);
    if (options.each) print_score(start.name, score, start.summary);
    total += score;
  }
  print_score(name, total);
}

Played play_family(const std::string& family, unsigned seed) {
  const kit::Start start = kit::make_start(family, seed);
  return {start, kit::play(start)};
}

Played play_trip(kit::SquadTrips& trips, unsigned seed) {
  const kit::Start start = trips.make_start(seed);
  return {start, kit::play(start, trips.level())};
}

void measure_families(const Options& options) {
  print_score_heading();
  for (const std::string& family : options.families)
    measure_seeds(options, family, [&](unsigned seed) { return play_family(family, seed); });
}

void measure_levels(const Options& options) {
  const auto files = test::level_files(options.levels);
  if (files.empty()) throw std::runtime_error("there is no level in " + options.levels);
  print_score_heading();
  for (const std::filesystem::path& file : files) {
    kit::SquadTrips trips(file);
    measure_seeds(options, file.filename().string(), [&](unsigned seed) { return play_trip(trips, seed); });
  }
}

Played play_chosen(const Options& options) {
  const std::string& name = options.scene.front();
  const auto seed = static_cast<unsigned>(std::stoul(options.scene.back()));
  if (options.levels.empty()) return play_family(name, seed);
  const std::filesystem::path file = std::filesystem::path(options.levels) / name;
  kit::SquadTrips trips(file);
  return play_trip(trips, seed);
}

/// The start is played first, so that its file lasts just as long.
void write_scene(const Options& options) {
  auto [start, score] = play_chosen(options);
  start.scene.duration = static_cast<double>(score.ticks) / start.scene.tick_rate;
  const std::string path = kit::write_start(start, options.out).string();
  print_score_heading();
  print_score(start.name, score, start.summary);
  if (start.mover == Mover::simulated) {
    fmt::print("\nWrote {}, which ends with the hash {:016x}.\n", path, score.hash);
  } else {
    fmt::print("\nWrote {}. A scene's file has no host, so it plays with simulated bodies.\n", path);
  }
}

int run(int argc, char** argv) {
  Options options;
  CLI::App app("Whether friends get past each other, how soon and how calmly.");
  app.add_option("--families", options.families, "By default all")
      ->delimiter(',')
      ->check(CLI::IsMember(kit::family_names()));
  const CLI::Option* seeds =
      app.add_option("--seeds", options.seeds, "The first and the last; by default 0 23, or 0 99 for levels")
          ->expected(2)
          ->check(CLI::Range(0, kLastSeed));
  app.add_flag("--each", options.each, "Print a row for each start");
  app.add_option("--levels", options.levels,
                 "Instead, trips of four squads at once on each level of a folder")
      ->check(CLI::ExistingDirectory);
  app.add_flag("--flow", options.flow, "Instead, the flow through doors and corridors at human size");
  const CLI::Option* scene =
      app.add_option("--scene", options.scene,
                     "Write one start as a scene: a family, or a file of --levels, and a seed")
          ->expected(2)
          ->check(CLI::Range(0, kLastSeed).application_index(1));
  app.add_option("--out", options.out, "The folder for that scene")->check(CLI::ExistingDirectory);
  CLI11_PARSE(app, argc, argv);
  if (seeds->empty() && !options.levels.empty()) options.seeds = {0, kit::kTripsForEachLevel - 1};
  if (options.seeds.front() > options.seeds.back())
    throw std::runtime_error("--seeds: give the lower one first");

  if (!scene->empty()) {
    write_scene(options);
  } else if (options.flow) {
    measure_flow();
  } else if (!options.levels.empty()) {
    measure_levels(options);
  } else {
    measure_families(options);
  }
  return 0;
}

}  // namespace
}  // namespace maniple::bench

int main(int argc, char** argv) {
  try {
    return maniple::bench::run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
