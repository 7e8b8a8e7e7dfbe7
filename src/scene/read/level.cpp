#include <fmt/core.h>

#include <algorithm>

#include "scene/keys.g.hpp"
#include "scene/messages.hpp"
#include "scene/read/sections.hpp"

namespace maniple::scene {
namespace {

// Boxes are checked here because each has a line of its own, which the scene does not keep.
Box read_box(Table table) {
  Box box;
  const bool has_min = table.require("min", box.min);
  const bool has_max = table.require("max", box.max);
  if (has_min && has_max && (box.min.x > box.max.x || box.min.y > box.max.y || box.min.z > box.max.z)) {
    table.reject("min", fmt::format("a box's min {} is beyond its max {}; put the lower x, y and z in min",
                                    spell(box.min), spell(box.max)));
  }
  table.read("blocks", box.blocks);
  table.finish();
  return box;
}

void read_map_file(Table& table, std::string& file) {
  table.require("file", file);
  read_path(table, "file", file);
}

SceneHeightMap read_height_map(Table table) {
  SceneHeightMap map;
  table.retitle("[level.height_map]");
  read_map_file(table, map.file);
  table.read_keys(kHeightMapKeys, map.def);
  map.lines = table.finish();
  return map;
}

SceneTileMap read_tile_map(Table table) {
  SceneTileMap map;
  table.retitle("[level.tile_map]");
  read_map_file(table, map.file);
  table.read_keys(kTileMapKeys, map.def);
  map.lines = table.finish();
  return map;
}

}  // namespace

bool read_path(Table& table, std::string_view key, std::string& file) {
  if (!table.read(key, file)) return false;
  if (std::ranges::any_of(file, [](char letter) { return static_cast<unsigned char>(letter) < ' '; })) {
    table.reject(key, fmt::format("in {} {}, a backslash and the letter after it were read as a control "
                                  "character; use forward slashes, or put the path in 'single quotes'",
                                  key, quote(file)));
    return false;
  }
  // So that a scene written on Windows finds its files everywhere.
  std::ranges::replace(file, '\\', '/');
  return true;
}

SceneLevel read_solids(Table& table, Diagnostics& diagnostics) {
  SceneLevel level;
  read_path(table, "file", level.file);
  table.read("scale", level.import.scale);
  table.read("up", level.import.up);
  table.read("only", level.import.only);
  table.read("leave_out", level.import.leave_out);
  table.read("see_through", level.import.see_through);
  table.read("walk_through", level.import.walk_through);
  table.read("outside_files", level.import.outside_files);
  for (const Node* node : table.tables("boxes"))
    level.boxes.push_back(read_box(Table(*node, "a box", diagnostics)));
  return level;
}

SceneLevel read_level(Table& table, Diagnostics& diagnostics) {
  SceneLevel level = read_solids(table, diagnostics);
  table.read("cell", level.cell);
  if (std::optional<Table> map = table.table("height_map")) level.height_map = read_height_map(*map);
  if (std::optional<Table> map = table.table("tile_map")) level.tile_map = read_tile_map(*map);
  level.lines = table.finish();
  return level;
}

}  // namespace maniple::scene
