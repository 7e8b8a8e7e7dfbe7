// Path search beside Detour's, and what planning costs a world.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cstdio>
#include <exception>
#include <filesystem>

#include "city.hpp"
#include "planning.hpp"
#include "queries.hpp"

namespace maniple::bench {
namespace {

Level checked(Result<Level> level) {
  if (!level) throw std::runtime_error(level.error().message);
  return std::move(*level);
}

/// With a folder, the city's bake is kept there for the next run.
TestGround city_ground(int side, std::uint32_t seed, const std::string& folder) {
  const std::string name = fmt::format("city of {} m", side);
  const std::string file = fmt::format("{}/city-{}-{}.mlevel", folder, side, seed);
  if (!folder.empty() && std::filesystem::exists(file)) return {name, checked(load_level(file))};
  TestGround ground(name, checked(make_level(
                              {}, {.boxes = make_city(static_cast<float>(side), seed).boxes, .cell = 0.2F})));
  if (folder.empty()) return ground;
  if (const Status kept = write_baked(ground.level(), std::array{Build{}}, file); !kept)
    throw std::runtime_error(kept.error().message);
  return ground;
}

int run(int argc, char** argv) {
  std::vector<std::string> parts = {"queries", "orders", "followers", "doors"};
  std::vector<std::string> files;
  int side = 1000;
  std::uint32_t seed = 1;
  std::string folder;
  CLI::App app("Path search beside Detour's. Each pair of figures is Maniple / Detour.");
  app.add_option("levels", files, "More levels for the queries")->check(CLI::ExistingFile);
  app.add_option("--parts", parts, "queries, orders, followers, doors")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::IsMember(parts));
  app.add_option("--side", side, "Of the large city, in m")->check(CLI::Range(500, 4000));
  app.add_option("--seed", seed, "Of the cities");
  app.add_option("--keep", folder, "A folder in which to keep the cities' bakes")
      ->check(CLI::ExistingDirectory);
  CLI11_PARSE(app, argc, argv);
  const auto wants = [&](const char* part) { return std::ranges::count(parts, part) > 0; };

  if (wants("queries") || wants("orders") || wants("followers")) {
    TestGround large = city_ground(side, seed, folder);
    if (wants("queries")) {
      print_query_heading();
      TestGround small = city_ground(100, seed, folder);
      compare_queries(small);
      compare_queries(large);
      for (const std::string& file : files) {
        TestGround ground(std::filesystem::path(file).filename().string(), checked(load_level(file)));
        compare_queries(ground);
      }
      compare_memory(large);
    }
    if (wants("orders")) measure_orders(large, 2000);
    if (wants("followers")) measure_followers(large, 10000);
  }
  if (wants("doors")) measure_doors();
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
