#include "sizes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string>

#include "child_process.hpp"
#include "large_levels.hpp"
#include "plain_recast.hpp"

namespace maniple::bench {
namespace {

struct LargeLevel {
  const char* name;
  /// Null for a level that has only a definition.
  Mesh (*mesh)() = nullptr;
  LevelDef (*def)() = [] { return LevelDef{}; };
  bool runs_recast = true;  ///< Recast takes about a minute or less.
};

constexpr std::array kLands = {
    LargeLevel{"Hills, 1 km", [] { return make_hills(gentle_hills, 1000); }},
    LargeLevel{"Hills, 2 km", [] { return make_hills(gentle_hills, 2000); }},
    LargeLevel{
        .name = "Hills, 4 km", .mesh = [] { return make_hills(gentle_hills, 4000); }, .runs_recast = false},
    LargeLevel{"Rugged hills, 1 km", [] { return make_hills(rugged_hills, 1000); }},
    LargeLevel{.name = "2,500 boxes, 1 km", .def = [] { return make_box_town(50); }},
    LargeLevel{.name = "Flat box, 1 km", .def = [] { return make_flat_box(1000); }},
    LargeLevel{.name = "Flat box, 15 km", .def = [] { return make_flat_box(15000); }, .runs_recast = false},
    LargeLevel{.name = "Hills, 4,097² heights at 1 m",
               .def = [] { return LevelDef{.height_field = make_field(gentle_hills, 4096, 1)}; },
               .runs_recast = false}};

Result<Level> make_large_level(const LargeLevel& large) {
  return make_level(large.mesh != nullptr ? large.mesh() : Mesh{}, large.def());
}

Status make_ready(Result<Level> level) {
  if (!level) return level.error();
  if (const Result<const Surface*> surface = level->surface({}); !surface) return surface.error();
  return Done{};
}

Status write_large_level(const LargeLevel& large, const std::string& path) {
  Result<Level> level = make_large_level(large);
  if (!level) return level.error();
  return write_baked(*level, std::array{Build{}}, path);
}

Status bake_with_plain_recast(const LargeLevel& large) {
  const Mesh mesh = large.mesh != nullptr ? large.mesh() : make_large_level(large)->mesh();
  if (bake_with_recast(mesh, {}) == 0) return Error{ErrorCode::bad_level, "Recast found no floor"};
  return Done{};
}

std::string cells_of(Cost cost) { return fmt::format("{:.2f} | {:.0f}", cost.seconds, cost.megabytes); }

bool print_large_level(const LargeLevel& large, const std::string& path) {
  const std::optional<Cost> own = run_in_child([&] { return make_ready(make_large_level(large)); });
  const std::optional<Cost> peer =
      large.runs_recast ? run_in_child([&] { return bake_with_plain_recast(large); }) : Cost{};
  const std::optional<Cost> writing = run_in_child([&] { return write_large_level(large, path); });
  const std::optional<Cost> reading = run_in_child([&] { return make_ready(load_baked(path)); });
  if (!own || !peer || !writing || !reading) return false;
  const std::string beside = large.runs_recast
                                 ? fmt::format("{} | {:.1f} | {:.2f}", cells_of(*peer),
                                               peer->seconds / own->seconds, peer->megabytes / own->megabytes)
                                 : "| | |";
  fmt::print("| {} | {} | {} | {} | {} | {} |\n", large.name, cells_of(*own), beside, cells_of(*writing),
             std::filesystem::file_size(path) / 1000, cells_of(*reading));
  return true;
}

}  // namespace

bool print_large_levels(const std::filesystem::path& folder) {
  fmt::print(
      "| Level | Ready, s | MB | Recast at {} m, s | MB | Its time ÷ ours | Its memory ÷ ours | Bake to a "
      "file, s | MB | File, kB | "
      "Ready from it, s | MB |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n",
      kRecastCell);
  return std::ranges::all_of(kLands, [&](const LargeLevel& large) {
    return print_large_level(large, (folder / "land.mlevel").string());
  });
}

}  // namespace maniple::bench
