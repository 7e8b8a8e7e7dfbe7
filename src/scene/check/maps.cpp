#include <fmt/core.h>

#include "scene/check/checks.hpp"

namespace maniple::scene {
namespace {

constexpr float kMostMapSpacing = 10'000;  // m, as `make_level` has it.

void check_height_map(const SceneHeightMap& map, Mistakes& mistakes) {
  const Values values(map.lines, mistakes);
  const HeightMapDef& def = map.def;
  const bool has_lowest = values.in_range("lowest", def.lowest, -kWorldExtent, kWorldExtent, "m");
  const bool has_highest = values.in_range("highest", def.highest, -kWorldExtent, kWorldExtent, "m");
  // In a file, its reader has reported a `highest` that is absent or no number.
  const bool is_reported =
      map.lines.table != 0 && (!map.lines.has("highest") || mistakes.has(map.lines.of("highest")));
  if (has_lowest && has_highest && !is_reported && def.highest <= def.lowest)
    values.reject("highest",
                  fmt::format("highest must be above lowest, which is {}, not {}", def.lowest, def.highest));
  values.in_range("spacing", def.spacing, 0.01F, kMostMapSpacing, "m");
  if (def.row_spacing != 0) values.in_range("row_spacing", def.row_spacing, 0.01F, kMostMapSpacing, "m");
  values.point("origin", def.origin);
}

void check_tile_map(const SceneTileMap& map, Mistakes& mistakes) {
  const Values values(map.lines, mistakes);
  values.in_range("tile_size", map.def.tile_size, 0.01F, kMostMapSpacing, "m");
  values.in_range("wall_height", map.def.wall_height, 0, kWorldExtent, "m");
  values.point("origin", map.def.origin);
}

}  // namespace

void check_maps(const SceneLevel& level, Mistakes& mistakes) {
  if (!level.height_map.file.empty() || level.height_map.lines.table != 0)
    check_height_map(level.height_map, mistakes);
  check_tile_map(level.tile_map, mistakes);
}

}  // namespace maniple::scene
