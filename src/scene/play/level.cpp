#include <utility>

#include "maniple/scene.hpp"
#include "scene/paths.hpp"
#include "scene/wording.hpp"

namespace maniple {

std::string Scene::level_path() const { return scene::beside(path, level.file); }

Result<Level> make_level(const Scene& scene, LevelDef def) {
  const SceneLevel& source = scene.level;
  def.boxes = source.boxes;
  def.cell = source.cell;
  const bool has_file = !source.file.empty();
  Result<Level> level = has_file ? load_level(scene.level_path(), std::move(def), source.import)
                                 : make_level(Mesh{}, std::move(def));
  if (level) return level;
  const int line = source.lines.of(has_file ? "file" : "boxes");
  return Error{level.error().code, scene::located(scene.path, line, level.error().message)};
}

}  // namespace maniple
