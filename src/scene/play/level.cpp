#include <utility>

#include "maniple/scene.hpp"
#include "scene/paths.hpp"
#include "scene/wording.hpp"

namespace maniple {
namespace {

/// That of the key with which the cause begins, or else of the level's source.
int line_at_fault(const Scene& scene, const Error& error) {
  for (const auto& [key, line] : scene.level.lines.keys) {
    if (error.message.starts_with(scene.level_path() + ": " + key + " ")) return line;
  }
  return scene.level.lines.of(scene.level.file.empty() ? "boxes" : "file");
}

}  // namespace

std::string Scene::level_path() const { return scene::beside(path, level.file); }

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
  const bool has_file = !source.file.empty();
  Result<Level> level = has_file ? load_level(scene.level_path(), std::move(def), source.import)
                                 : make_level(Mesh{}, std::move(def));
  if (level) return level;
  const int line = line_at_fault(scene, level.error());
  return Error{level.error().code, scene::located(scene.path, line, level.error().message)};
}

}  // namespace maniple
