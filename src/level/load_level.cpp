// Apart from the rest of Level, so that a game that brings its own triangles links no importer.
#include <utility>

#include "maniple/level.hpp"

namespace maniple {

Result<Level> load_level(const std::string& path, LevelDef def, const ImportDef& import) {
  Result<Mesh> mesh = load_mesh(path, import);
  if (!mesh) return mesh.error();
  Result<Level> level = make_level(std::move(*mesh), std::move(def));
  if (!level) return Error{level.error().code, path + ": " + level.error().message};
  return level;
}

}  // namespace maniple
