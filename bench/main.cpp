// Maniple beside DetourCrowd, on the same work in the same run. Prints a Markdown table.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cstdio>
#include <exception>
#include <map>
#include <string>

#include "detour_mesh.hpp"
#include "formations.hpp"
#include "level/terrain/navmesh_surface.hpp"
#include "measure.hpp"
#include "slots.hpp"

namespace maniple::bench {
namespace {

void compare(const std::string& ground, int soldiers, Durations seconds, bool alone) {
  const std::map<std::string, Ground> grounds = {
      {"open", Ground::open}, {"oblique", Ground::oblique}, {"town", Ground::town}, {"hills", Ground::hills}};
  const Battlefield field = make_battlefield(grounds.at(ground), soldiers);
  Level level = *make_level(field.mesh, field.level);
  const auto& surface = static_cast<const nav::NavMeshSurface&>(soldiers_surface(level));
  dtNavMesh mesh;
  if (!alone) copy_to_detour(surface.navmesh(), mesh);
  const Figures theirs =
      alone ? Figures{} : measure([&] { return make_detour_crowd(mesh, field); }, field, seconds);
  for (const Orders orders : {Orders::squads, Orders::free_units}) {
    const Figures ours = measure([&] { return make_maniple(level, field, orders); }, field, seconds);
    fmt::print(
        "| {} | {} | {} | {:.1f} | {:.3f} / {:.3f} | {:.3f} / {:.3f} | {:.0f} / {:.0f} | {:.0f}% / {:.0f}% | "
        "{:.1f}% / {:.1f}% |\n",
        ground, soldiers, orders == Orders::squads ? "squads" : "free", theirs.mean_tick / ours.mean_tick,
        1e3 * ours.mean_tick, 1e3 * theirs.mean_tick, 1e3 * ours.worst_tick, 1e3 * theirs.worst_tick,
        ours.bytes_a_body, theirs.bytes_a_body, 100 * ours.deepest_overlap, 100 * theirs.deepest_overlap,
        100 * ours.slots_filled, 100 * theirs.slots_filled);
  }
  std::fflush(stdout);
}

int run(int argc, char** argv) {
  std::vector<int> sizes = {32, 200, 1000, 10000};
  std::vector<std::string> grounds = {"open", "oblique", "town", "hills"};
  Durations seconds = {.timed = 25, .whole = 90};
  bool alone = false;
  bool formations = false;
  bool slots = false;
  CLI::App app("Maniple beside DetourCrowd. Each pair of figures is Maniple / DetourCrowd.");
  app.add_option("--sizes", sizes, "Numbers of soldiers")->check(CLI::Range(2, 200000));
  app.add_option("--grounds", grounds, "open, oblique, town, hills")->check(CLI::IsMember(grounds));
  app.add_option("--timed", seconds.timed, "Seconds that are timed")->check(CLI::Range(1, 3600));
  app.add_option("--seconds", seconds.whole, "Seconds that are played")->check(CLI::Range(1, 3600));
  app.add_flag("--alone", alone,
               "Leave DetourCrowd out: for profiling, or above the 20,000 or so that it can take");
  app.add_flag("--formations", formations, "Measure a formation of 32 instead");
  app.add_flag("--slots", slots, "Measure the giving out of slots instead");
  CLI11_PARSE(app, argc, argv);
  if (formations) return measure_formations() ? 0 : 1;
  if (slots) measure_slots();
  if (slots) return 0;

  fmt::print(
      "| Ground | Bodies | As | Times faster | Mean tick, ms | Worst tick, ms | Bytes a body | Deepest "
      "overlap | "
      "Slots filled |\n");
  fmt::print("|---|--:|---|--:|--:|--:|--:|--:|--:|\n");
  for (const std::string& ground : grounds) {
    for (const int soldiers : sizes) compare(ground, soldiers, seconds, alone);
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
