#include "level/import/maps/tiled/objects.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "level/import/maps/tiled/json_fields.hpp"

namespace maniple::importer {
namespace {

// Tiles by which a rectangle that was drawn by hand may stray into a cell without taking it.
constexpr double kOverhang = 0.25;
constexpr double kFurthestObject = 1e9;  // Tiles.
constexpr std::array kOtherShapes = {"capsule", "ellipse",  "gid",      "point",
                                     "polygon", "polyline", "template", "text"};

/// The first cell and the number of cells. However thin the object, it takes the cell that its middle is in.
std::pair<std::int64_t, std::int64_t> cells_along(double start, double length) {
  if (length < 0 || std::abs(start) + length > kFurthestObject) throw damaged("its place or size is wrong");
  const double middle = std::floor(start + length / 2);
  const double first = std::min(std::floor(start + kOverhang), middle);
  const double end = std::max(std::ceil(start + length - kOverhang), middle + 1);
  return {std::llround(first), std::llround(end - first)};
}

CellRange cells_under(const Json& object, const TiledLayer& layer, const Json& map) {
  const auto has_shape = [&](const char* key) { return object.contains(key) && object[key] != false; };
  if (std::ranges::any_of(kOtherShapes, has_shape) || object.value("rotation", 0.0) != 0) {
    throw BadFile(
        "of objects, only a plain rectangle that is not turned can block or have a cost; "
        "draw it as one or paint it with tiles, or name its layer in `leave_out`");
  }
  const auto in_tiles = [&](const char* key, const char* unit) {
    return object.at(key).get<double>() / map[unit].get<double>();
  };
  const auto [column, columns] =
      cells_along(layer.offset_x + in_tiles("x", "tilewidth"), in_tiles("width", "tilewidth"));
  const auto [row, rows] =
      cells_along(layer.offset_y + in_tiles("y", "tileheight"), in_tiles("height", "tileheight"));
  return {column, row, columns, rows};
}

}  // namespace

std::vector<MarkedCells> objects_of(const TiledLayer& layer, const Json& map) {
  std::vector<MarkedCells> marked;
  for (const Json& object : list_in(*layer.json, "objects")) {
    with_context(fmt::format("object {}", object.value("id", 0.0)), [&] {
      const TileProperties properties = properties_of(object);
      if (layer.is_blocked || layer.cost || properties.blocked.value_or(false) || properties.cost)
        marked.push_back({cells_under(object, layer, map), properties});
    });
  }
  return marked;
}

}  // namespace maniple::importer
