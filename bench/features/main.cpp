// Times every feature through every interface, at a usual size and at ten times that. Prints a Markdown
// table.
#include <fmt/core.h>
#include <unistd.h>

#include <CLI/CLI.hpp>

#include "players/player.hpp"
#include "table.hpp"

namespace maniple::bench {
namespace {

struct Interface {
  std::string flag;
  std::string name;
  std::string player = {};    ///< A command. Without one the interface is not run.
  bool has_cpps_hash = true;  ///< Godot adds things in an order of its own, and rounds their facings.
};

struct Options {
  std::vector<std::string> features;
  std::vector<std::string> interfaces;
  double scale = 1;
  bool is_usual_only = false;
  std::uint32_t seed = 1;
  std::string level;
  RunSettings settings;
};

std::vector<Feature> all_features() {
  std::vector<Feature> all;
  for (const auto& some : {movement_features(), behaviour_features(), scenery_features(), data_features()})
    all.insert(all.end(), some.begin(), some.end());
  return all;
}

class Benchmark {
 public:
  explicit Benchmark(const Options& options)
      : options_(options), sites_(options.settings.folder, options.seed, options.level) {}

  /// False if a run failed.
  bool measure(const Feature& feature, const Interface& interface) {
    Runs runs = runs_of(feature, interface);
    const auto other = std::ranges::find(features_, feature.baseline, &Feature::name);
    const Runs baseline = other == features_.end() ? Runs() : runs_of(*other, interface);
    if (feature.has_baselines_hash) compare_hashes(runs, baseline, feature.baseline);
    if (interface.has_cpps_hash) compare_hashes(runs, done_[{feature.name, "cpp"}], "C++");
    print_rows(feature, interface.name, runs, baseline);
    return std::ranges::none_of(runs, &Run::has_failed);
  }

 private:
  static void compare_hashes(Runs& runs, const Runs& others, std::string_view whose) {
    for (std::size_t i = 0; i < std::min(runs.size(), others.size()); ++i) {
      if (runs[i].hash.empty() || others[i].hash.empty() || runs[i].hash == others[i].hash) continue;
      runs[i].excuse = fmt::format("the hash is not that of {}", whose);
      runs[i].has_failed = true;
    }
  }

  const Runs& runs_of(const Feature& feature, const Interface& interface) {
    Runs& runs = done_[{feature.name, interface.flag}];
    if (!runs.empty()) return runs;
    const int usual = sites_.fit(std::max(1, static_cast<int>(feature.usual_size * options_.scale)));
    runs.push_back(run_at(usual, feature, interface));
    if (!options_.is_usual_only && runs.front().excuse.empty())
      runs.push_back(run_at(10 * usual, feature, interface));
    return runs;
  }

  Run run_at(int size, const Feature& feature, const Interface& interface) {
    Workload work(sites_, size);
    try {
      feature.write(work);
    } catch (const std::runtime_error& error) {
      return {.size = size, .excuse = error.what(), .has_failed = options_.level.empty()};
    }
    work.finish();
    Run run = run_script(work, interface.player, options_.settings);
    run.size = size;
    return run;
  }

  const Options& options_;
  const std::vector<Feature> features_ = all_features();
  Sites sites_;
  std::map<std::pair<std::string_view, std::string>, Runs> done_;
};

bool is_chosen(const std::vector<std::string>& chosen, std::string_view name) {
  return chosen.empty() || std::ranges::find(chosen, name) != chosen.end();
}

bool measure_all(const Options& options, std::vector<Interface> interfaces) {
  std::erase_if(interfaces, [&](const Interface& one) { return !is_chosen(options.interfaces, one.flag); });
  Benchmark benchmark(options);
  bool is_sound = true;
  print_heading();
  for (const Feature& feature : all_features()) {
    if (!is_chosen(options.features, feature.name)) continue;
    for (const Interface& interface : interfaces) {
      if (!interface.player.empty()) is_sound = benchmark.measure(feature, interface) && is_sound;
    }
  }
  for (const Interface& interface : interfaces) {
    if (interface.player.empty())
      fmt::print("\n{} was not run: there is no player for it.\n", interface.name);
  }
  return is_sound;
}

/// Holds the levels and the scripts for as long as it lives.
struct TemporaryFolder {
  TemporaryFolder() {
    if (mkdtemp(path.data()) == nullptr) throw std::runtime_error("Cannot make the folder " + path);
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  std::string path = std::filesystem::temp_directory_path() / "maniple-bench-XXXXXX";
};

int run(int argc, char** argv) {
  const std::string self = quoted_for_shell(std::filesystem::read_symlink("/proc/self/exe").string());
  std::vector<Interface> interfaces = {{"cpp", "C++", self + " --play-cpp"},
                                       {"c", "C", self + " --play-c"},
                                       {"csharp", "C#"},
                                       {"godot", "Godot", "", false}};
  std::vector<std::string> names;
  for (const Feature& feature : all_features()) names.emplace_back(feature.name);
  Options options;
  std::string kept;
  std::string cpp_script;
  std::string c_script;
  CLI::App app("Times every feature through every interface, at a usual size and at ten times that.");
  app.add_option("--features", options.features, "By default all")->check(CLI::IsMember(names));
  app.add_option("--interfaces", options.interfaces, "By default all")
      ->check(CLI::IsMember({"cpp", "c", "csharp", "godot"}));
  app.add_option("--scale", options.scale, "Multiplies every size")->check(CLI::Range(0.01, 10.0));
  app.add_flag("--usual-only", options.is_usual_only, "Leave out ten times the size");
  app.add_option("--seed", options.seed, "Of the levels, and of the places on them");
  app.add_option("--level", options.level, "A level's file, in place of the generated ones")
      ->check(CLI::ExistingFile);
  app.add_option("--repeats", options.settings.repeats, "Each lap counts with its least time in so many runs")
      ->check(CLI::Range(1, 100));
  app.add_option("--patience", options.settings.patience, "Seconds after which a run is given up")
      ->check(CLI::Range(1, 86400));
  app.add_option("--keep", kept, "A folder in which to leave the levels and the last script, for profiling")
      ->check(CLI::ExistingDirectory);
  app.add_option("--csharp-player", interfaces[2].player, "A command; scripts/bench-features gives it");
  app.add_option("--godot-player", interfaces[3].player, "Likewise");
  app.add_option("--play-cpp", cpp_script, "Only play this script, through C++");
  app.add_option("--play-c", c_script, "Only play this script, through C");
  CLI11_PARSE(app, argc, argv);

  if (!cpp_script.empty()) play_in_cpp(cpp_script);
  if (!c_script.empty()) play_in_c(c_script);
  if (!cpp_script.empty() || !c_script.empty()) return 0;
  // On a level of the user's, or with few bodies, there may be no room for a ring or nobody in sight.
  options.settings.needs_evidence = options.level.empty() && options.scale >= 1;
  const TemporaryFolder folder;
  options.settings.folder = std::filesystem::absolute(kept.empty() ? folder.path : kept);
  return measure_all(options, interfaces) ? 0 : 1;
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
