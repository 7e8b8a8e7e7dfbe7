#include "sizes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string>

#include "apart.hpp"
#include "lands.hpp"
#include "plain_recast.hpp"

namespace maniple::bench {
namespace {

struct Land {
  const char* name;
  /// Null for a level that has only a definition.
  Mesh (*mesh)() = nullptr;
  LevelDef (*def)() = [] { return LevelDef{}; };
  bool has_peer = true;  ///< Recast takes about a minute or less.
};

constexpr std::array kLands = {
    Land{"Hills, 1 km", [] { return make_hills(gentle_hills, 1000); }},
    Land{"Hills, 2 km", [] { return make_hills(gentle_hills, 2000); }},
    Land{.name = "Hills, 4 km", .mesh = [] { return make_hills(gentle_hills, 4000); }, .has_peer = false},
    Land{"Rugged hills, 1 km", [] { return make_hills(rugged_hills, 1000); }},
    Land{.name = "2,500 boxes, 1 km", .def = [] { return make_box_town(50); }},
    Land{.name = "Flat box, 1 km", .def = [] { return make_flat_box(1000); }},
    Land{.name = "Flat box, 15 km", .def = [] { return make_flat_box(15000); }, .has_peer = false},
    Land{.name = "Hills, 4,097² heights at 1 m",
         .def = [] { return LevelDef{.height_field = make_field(gentle_hills, 4096, 1)}; },
         .has_peer = false}};

Result<Level> make_land(const Land& land) {
  return make_level(land.mesh != nullptr ? land.mesh() : Mesh{}, land.def());
}

Status make_ready(Result<Level> level) {
  if (!level) return level.error();
  if (const Result<const Surface*> surface = level->surface({}); !surface) return surface.error();
  return Done{};
}

Status write_land(const Land& land, const std::string& path) {
  Result<Level> level = make_land(land);
  if (!level) return level.error();
  return write_baked(*level, std::array{Build{}}, path);
}

Status bake_peer(const Land& land) {
  const Mesh mesh = land.mesh != nullptr ? land.mesh() : make_land(land)->mesh();
  if (bake_with_recast(mesh, {}) == 0) return Error{ErrorCode::bad_level, "Recast found no floor"};
  return Done{};
}

std::string cells_of(Cost cost) { return fmt::format("{:.2f} | {:.0f}", cost.seconds, cost.megabytes); }

bool print_land(const Land& land, const std::string& path) {
  const std::optional<Cost> own = run_apart([&] { return make_ready(make_land(land)); });
  const std::optional<Cost> peer = land.has_peer ? run_apart([&] { return bake_peer(land); }) : Cost{};
  const std::optional<Cost> writing = run_apart([&] { return write_land(land, path); });
  const std::optional<Cost> reading = run_apart([&] { return make_ready(load_baked(path)); });
  if (!own || !peer || !writing || !reading) return false;
  const std::string beside = land.has_peer
                                 ? fmt::format("{} | {:.1f} | {:.2f}", cells_of(*peer),
                                               peer->seconds / own->seconds, peer->megabytes / own->megabytes)
                                 : "| | |";
  fmt::print("| {} | {} | {} | {} | {} | {} |\n", land.name, cells_of(*own), beside, cells_of(*writing),
             std::filesystem::file_size(path) / 1000, cells_of(*reading));
  return true;
}

}  // namespace

bool print_lands(const std::filesystem::path& folder) {
  fmt::print(
      "| Level | Ready, s | MB | Recast at {} m, s | MB | Its time ÷ ours | Its memory ÷ ours | Bake to a "
      "file, s | MB | File, kB | "
      "Ready from it, s | MB |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n",
      kRecastCell);
  return std::ranges::all_of(
      kLands, [&](const Land& land) { return print_land(land, (folder / "land.mlevel").string()); });
}

}  // namespace maniple::bench
