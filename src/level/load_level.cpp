// Apart from the rest of Level, so that a game that brings its own triangles links no importer.
#include <utility>

#include "base/space.hpp"
#include "level/import/load_mesh.hpp"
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
  if (!import.leave_out.empty()) return "leave_out";
  if (!import.see_through.empty()) return "see_through";
  return import.walk_through.empty() ? nullptr : "walk_through";
}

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
  Result<MeshFile> file = importer::load_for_host(def.space, path, import);
  if (!file) return file.error();
  // The boxes go to the mesh's space. The way round by the host's would round the file's coordinates.
  for (Box& box : def.boxes) {
    const Region own = from_host(def.space, Region{box.min, box.max});
    box = {own.min, own.max, box.blocks};
  }
  def.space = {};
  Result<Level> level = make_level(std::move(file->mesh), std::move(def));
  if (!level) return Error{level.error().code, path + ": " + level.error().message};
  return level;
}

}  // namespace maniple
