#include <fmt/core.h>

#include <cmath>

#include "scene/check/checks.hpp"
#include "scene/keys.g.hpp"

namespace maniple::scene {
namespace {

void check_height_map(const SceneHeightMap& map, Diagnostics& diagnostics) {
  const TableChecker checker(map.lines, diagnostics);
  const HeightMapDef& def = map.def;
  checker.check_keys(kHeightMapKeys, def);
  const bool are_in_range = std::abs(def.lowest) <= kWorldExtent && std::abs(def.highest) <= kWorldExtent;
  // In a file, its reader has reported a `highest` that is absent or no number.
  const bool is_reported =
      map.lines.table != 0 && (!map.lines.has("highest") || diagnostics.has(map.lines.of("highest")));
  if (are_in_range && !is_reported && def.highest <= def.lowest)
    checker.reject("highest",
                   fmt::format("highest must be above lowest, which is {}, not {}", def.lowest, def.highest));
}

}  // namespace

void check_maps(const SceneLevel& level, Diagnostics& diagnostics) {
  if (!level.height_map.file.empty() || level.height_map.lines.table != 0)
    check_height_map(level.height_map, diagnostics);
  TableChecker(level.tile_map.lines, diagnostics).check_keys(kTileMapKeys, level.tile_map.def);
}

}  // namespace maniple::scene
