#include <fmt/core.h>

#include <algorithm>

#include "scene/read/sections.hpp"
#include "scene/wording.hpp"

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

SceneLevel read_solids(Table& table, Mistakes& mistakes) {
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
    level.boxes.push_back(read_box(Table(*node, "a box", mistakes)));
  return level;
}

SceneLevel read_level(Table& table, Mistakes& mistakes) {
  SceneLevel level = read_solids(table, mistakes);
  table.read("cell", level.cell);
  level.lines = table.finish();
  return level;
}

}  // namespace maniple::scene
