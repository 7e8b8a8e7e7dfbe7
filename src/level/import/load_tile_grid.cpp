#include <fmt/core.h>

#include <utility>

#include "base/space.hpp"
#include "files/utf8_path.hpp"
#include "level/import/common/catch_errors.hpp"
#include "level/import/common/file_format.hpp"
#include "level/import/common/read_file.hpp"
#include "level/import/maps/flips.hpp"
#include "level/import/maps/moving_ai.hpp"
#include "level/import/maps/tiled/tiled.hpp"
#include "level/import/maps/tiled/tilesets.hpp"
#include "maniple/grid_files.hpp"
#include "maniple/world.hpp"

namespace maniple {
namespace importer {
namespace {

TileMap read_tile_map(const std::filesystem::path& path, const TileMapDef& def) {
  const std::string start = read_file(path, "the file", kSignatureBytes);
  const std::string extension = lower_case_extension(path);
  if (extension == ".tmx" || without_byte_order_mark(start).starts_with("<?xml"))
    throw BadFile("Tiled's XML (TMX) cannot be read; in Tiled, export the map as JSON (.tmj)");
  if (!is_tile_map_extension(extension))
    throw BadFile("only .tmj, .json and .map tile maps can be read; in Tiled, export the map as JSON (.tmj)");
  if (std::filesystem::file_size(path) > kMostTileMapBytes)
    throw BadFile("the file is over 256 MiB, which is the limit; export a smaller map");

  const std::string bytes = read_file(path, "the file", kMostTileMapBytes);
  const std::string_view text = without_byte_order_mark(bytes);
  if (extension != ".map") return read_tiled(text, std::filesystem::absolute(path).parent_path(), def);
  if (!def.blocked_layers.empty() || !def.leave_out.empty()) {
    throw BadFile(fmt::format("a Moving AI map has no layers; do without `{}`",
                              def.leave_out.empty() ? "blocked_layers" : "leave_out"));
  }
  return {read_moving_ai(text)};
}

/// A map's rows always run down the page. A grid's rows may run either way seen from above, depending on the
/// handedness of the space.
TileGrid placed(TileMap map, const TileMapDef& def) {
  const Vec3 next_row = def.space.up == Up::y ? Vec3{0, 0, 1} : Vec3{0, 1, 0};
  if (direction_from_host(def.space, {1, 0, 0}).x * direction_from_host(def.space, next_row).z < 0) {
    flip_rows(map.grid.costs, map.grid.columns);
    map.first_row = -(map.first_row + map.grid.rows);
  }
  const float tile = def.tile_size * def.space.units_per_metre;
  const float along_rows = static_cast<float>(map.first_row) * tile;
  map.grid.origin = {def.origin.x + static_cast<float>(map.first_column) * tile,
                     def.origin.y + next_row.y * along_rows, def.origin.z + next_row.z * along_rows};
  map.grid.tile_size = def.tile_size;
  map.grid.wall_height = def.wall_height;
  return std::move(map.grid);
}

}  // namespace
}  // namespace importer

Result<TileGrid> load_tile_grid(const std::string& path, const TileMapDef& def) {
  if (const Status valid = check(def.space); !valid)
    return Error{valid.error().code, path + ": " + valid.error().message};
  return importer::catch_errors(path, "the tiles do not fit in memory; export a smaller map", [&] {
    return importer::placed(importer::read_tile_map(files::to_path(path), def), def);
  });
}

bool is_tile_map(const std::string& path) {
  return importer::is_tile_map_extension(importer::lower_case_extension(files::to_path(path)));
}

}  // namespace maniple
