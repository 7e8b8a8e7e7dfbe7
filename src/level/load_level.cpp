// Apart from the rest of Level, so that a game that brings its own triangles links no importer.
#include <utility>

#include "level/misreading.hpp"
#include "maniple/level.hpp"

namespace maniple {
namespace {

/// The name of a setting that was given although a bake has fixed it; null if there is none.
const char* fixed_by_bake(const LevelDef& def, const ImportDef& import) {
  if (!def.boxes.empty()) return "boxes";
  if (def.cell != 0) return "cell";
  if (import.scale != 1) return "scale";
  if (import.up != Up::y) return "up";
  if (!import.only.empty()) return "only";
  if (!import.see_through.empty()) return "see_through";
  return import.walk_through.empty() ? nullptr : "walk_through";
}

bool is_own(const Space& space) { return space.units_per_metre == 1 && space.up == Up::y; }

}  // namespace

Result<Level> load_level(const std::string& path, LevelDef def, const ImportDef& import) {
  if (is_baked(path)) {
    if (const char* setting = fixed_by_bake(def, import)) {
      return Error{ErrorCode::invalid_argument,
                   path + ": " + setting +
                       " cannot be given with a baked level; leave it out here, and give it to the bake"};
    }
    return load_baked(path,
                      {.parallel_for = std::move(def.parallel_for), .progress = std::move(def.progress)});
  }
  Result<Mesh> mesh = load_mesh(path, import);
  if (!mesh) return mesh.error();
  // `make_level` converts from a host's space, so until then the mesh's size and shape say nothing.
  if (is_own(def.space)) {
    if (const std::string cause = misreading_of(*mesh, def, import); !cause.empty())
      return Error{ErrorCode::bad_level, path + ": " + cause};
  }
  Result<Level> level = make_level(std::move(*mesh), std::move(def));
  if (!level) return Error{level.error().code, path + ": " + level.error().message};
  return level;
}

}  // namespace maniple
