#include <utility>

#include "maniple/scene.hpp"
#include "scene/messages.hpp"
#include "scene/paths.hpp"

namespace maniple {
namespace {

/// The line of the key whose value is wrong, or else of the level's file or boxes.
int line_at_fault(const Scene& scene, const Error& error) {
  if (error.cause == Cause::bad_value && scene.level.lines.has(error.field))
    return scene.level.lines.of(error.field);
  return scene.level.lines.of(scene.level.file.empty() ? "boxes" : "file");
}

Status load_maps(const Scene& scene, LevelDef& def) {
  const auto on_line = [&](const Lines& lines, const Error& error) {
    return scene::located(scene.path, lines.of("file"), error);
  };
  if (const SceneHeightMap& map = scene.level.height_map; !map.file.empty()) {
    Result<HeightField> field = load_height_field(scene::beside(scene.path, map.file), map.def);
    if (!field) return on_line(map.lines, field.error());
    def.height_field = *std::move(field);
  }
  if (SceneTileMap map = scene.level.tile_map; !map.file.empty()) {
    map.def.space = def.space;
    Result<TileGrid> grid = load_tile_grid(scene::beside(scene.path, map.file), map.def);
    if (!grid) return on_line(map.lines, grid.error());
    def.tile_grid = *std::move(grid);
  }
  return Done{};
}

}  // namespace

std::string Scene::level_path() const { return scene::beside(path, level.file); }

std::vector<std::string> Scene::map_paths() const {
  std::vector<std::string> paths;
  for (const std::string& file : {level.height_map.file, level.tile_map.file}) {
    if (!file.empty()) paths.push_back(scene::beside(path, file));
  }
  return paths;
}

std::vector<std::string> Scene::geometry_paths() const {
  std::vector<std::string> paths;
  for (const Piece& piece : pieces) {
    if (!piece.geometry.file.empty()) paths.push_back(scene::beside(path, piece.geometry.file));
  }
  return paths;
}

Result<Level> load_scene_level(const Scene& scene, LevelDef def) {
  const SceneLevel& source = scene.level;
  def.boxes = source.boxes;
  def.cell = source.cell;
  if (const Status loaded = load_maps(scene, def); !loaded) return loaded.error();
  const bool has_file = !source.file.empty();
  Result<Level> level = has_file ? load_level(scene.level_path(), std::move(def), source.import)
                                 : make_level(Mesh{}, std::move(def));
  if (level) return level;
  const int line = line_at_fault(scene, level.error());
  return scene::located(scene.path, line, level.error());
}

}  // namespace maniple
