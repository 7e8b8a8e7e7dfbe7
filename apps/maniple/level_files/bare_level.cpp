#include "level_files/bare_level.hpp"

#include <fmt/core.h>

#include <utility>

namespace maniple::cli {
namespace {

TileMapDef tile_map_of(const LevelFlags& flags) {
  TileMapDef def = flags.tile_map;
  def.leave_out = flags.import.leave_out;
  def.outside_files = flags.import.outside_files;
  return def;
}

}  // namespace

bool is_map(const std::string& path) { return (is_height_map(path) || is_tile_map(path)) && !is_baked(path); }

Status check_flags_fit(const std::string& path, const LevelFlags& flags) {
  const auto unfit = [&](const std::string& flag, std::string_view kind) {
    return Error{ErrorCode::invalid_argument,
                 fmt::format("{}: {} is for {}, and this is none; leave it out", path, flag, kind)};
  };
  const bool has_heights = is_map(path) && is_height_map(path);
  const bool has_tiles = is_map(path) && is_tile_map(path);
  if (!flags.mesh_flag.empty() && is_map(path)) return unfit(flags.mesh_flag, "a mesh");
  if (!flags.parts_flag.empty() && has_heights) return unfit(flags.parts_flag, "a mesh or a tile map");
  if (!flags.height_map_flag.empty() && !has_heights) return unfit(flags.height_map_flag, "a height map");
  if (!flags.tile_map_flag.empty() && !has_tiles) return unfit(flags.tile_map_flag, "a tile map");
  return Done{};
}

SceneLevel as_scene_level(const std::string& file, const LevelFlags& flags) {
  if (is_height_map(file)) return {.cell = flags.cell, .height_map = {file, flags.height_map}};
  if (is_tile_map(file)) return {.cell = flags.cell, .tile_map = {file, tile_map_of(flags)}};
  return {.file = file, .import = flags.import, .cell = flags.cell};
}

Result<LevelDef> with_map(const std::string& path, const LevelFlags& flags, LevelDef def) {
  if (is_height_map(path)) {
    Result<HeightField> field = load_height_field(path, flags.height_map);
    if (!field) return field.error();
    def.height_field = *std::move(field);
  } else {
    Result<TileGrid> grid = load_tile_grid(path, tile_map_of(flags));
    if (!grid) return grid.error();
    def.tile_grid = *std::move(grid);
  }
  return def;
}

Result<Level> load_bare_level(const std::string& path, const LevelFlags& flags, LevelDef def) {
  if (const Status fits = check_flags_fit(path, flags); !fits) return fits.error();
  def.cell = flags.cell;
  if (!is_map(path)) return load_level(path, std::move(def), flags.import);
  Result<LevelDef> whole = with_map(path, flags, std::move(def));
  if (!whole) return whole.error();
  Result<Level> level = make_level({}, *std::move(whole));
  if (!level)
    return Error{level.error().code, fmt::format("{}: {}", path, level.error().message), level.error().cause,
                 level.error().field};
  return level;
}

}  // namespace maniple::cli
