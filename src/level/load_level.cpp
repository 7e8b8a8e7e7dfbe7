// Separate from the rest of Level, so that a game that brings its own triangles links no importer.
#include <utility>

#include "level/import/load_mesh.hpp"
#include "level/source/source.hpp"
#include "level/store_access.hpp"
#include "maniple/grid_files.hpp"
#include "maniple/level.hpp"

namespace maniple {
namespace {

/// The name of a setting that was given and that only a mesh file has; null if there is none.
const char* mesh_setting(const ImportDef& import) {
  if (import.scale != 1) return "scale";
  if (import.up != Up::y) return "up";
  if (!import.only.empty()) return "only";
  if (!import.see_through.empty()) return "see_through";
  return import.walk_through.empty() ? nullptr : "walk_through";
}

/// The name of a setting that was given and that a baked file has already fixed; null if there is none.
const char* fixed_by_bake(const LevelDef& def, const ImportDef& import) {
  if (!def.boxes.empty()) return "boxes";
  if (def.cell != 0) return "cell";
  if (def.height_field.columns != 0) return "a height field";
  if (def.tile_grid.columns != 0) return "a tile grid";
  return import.leave_out.empty() ? mesh_setting(import) : "leave_out";
}

/// The file's mesh is already in Maniple's space. Converting it to the host's and back would round its
/// coordinates.
Result<Level> level_of_file(const std::string& path, Mesh mesh, LevelDef def) {
  Result<std::shared_ptr<const store::Source>> source = store::make_own_mesh_source(std::move(mesh), def);
  if (!source)
    return Error{source.error().code, path + ": " + source.error().message, source.error().cause,
                 source.error().field};
  ParallelFor parallel_for = def.parallel_for;
  return level_of(store::make_store(*std::move(source), std::move(def)), std::move(parallel_for));
}

Result<Level> load_tile_level(const std::string& path, LevelDef def, const ImportDef& import) {
  if (const char* setting = mesh_setting(import)) {
    return Error{
        ErrorCode::invalid_argument,
        path + ": " + setting + " is for a mesh; leave it out, and size a tile map by its `tile_size`",
        Cause::bad_value, setting};
  }
  if (def.tile_grid.columns != 0)
    return Error{ErrorCode::invalid_argument, path + ": the level has a tile grid already; give it only one"};
  Result<TileGrid> grid = load_tile_grid(
      path, {.leave_out = import.leave_out, .outside_files = import.outside_files, .space = def.space});
  if (!grid) return grid.error();
  def.tile_grid = *std::move(grid);
  return level_of_file(path, {}, std::move(def));
}

}  // namespace

Result<Level> load_level(const std::string& path, LevelDef def, const ImportDef& import) {
  if (is_baked(path)) {
    if (const char* setting = fixed_by_bake(def, import)) {
      return Error{ErrorCode::invalid_argument,
                   path + ": " + setting +
                       " cannot be given with a baked level; leave it out here, and give it to the bake",
                   Cause::bad_value, setting};
    }
    return load_baked(path,
                      {.parallel_for = std::move(def.parallel_for), .progress = std::move(def.progress)});
  }
  if (is_tile_map(path)) return load_tile_level(path, std::move(def), import);
  Result<MeshFile> file = importer::load_for_host(def.space, path, import);
  if (!file) return file.error();
  return level_of_file(path, std::move(file->mesh), std::move(def));
}

}  // namespace maniple
