// Levels from triangles, from mesh files and from baked files.
#include "capi/level/loading.hpp"

#include "capi/bridge/callbacks.hpp"
#include "capi/level/grids.hpp"
#include "capi/mappings.g.hpp"
#include "capi/terrain_handle.hpp"

namespace maniple {

MANIPLE_C_STRUCT(Box, maniple_box, min, max, blocks)
MANIPLE_C_STRUCT(ImportDef, maniple_import_def, scale, up, only, see_through, walk_through, outside_files,
                 leave_out)
MANIPLE_C_STRUCT_EXCEPT(LevelDef, maniple_level_def, (parallel_for, progress, ), boxes, cell, space,
                        height_field, tile_grid)
MANIPLE_C_STRUCT_EXCEPT(BakedDef, maniple_baked_def, (parallel_for, progress, ), whole)

namespace capi {
namespace {

template <class Own>
struct Recipe {
  std::shared_ptr<Heap> heap;
  Own def;
};

template <class Own, class Foreign>
Recipe<Own> recipe_in(const Foreign* def) {
  if (def == nullptr) return {};
  const Foreign given = with_defaults(def, flat_to_c<Foreign>(Own{}), {"def"});
  Recipe<Own> recipe = {heap_of(given.allocator)};
  const HeapScope scope(recipe.heap.get());  // A level keeps the heights that are copied here.
  recipe.def = from_c<Own>(given, "def");
  recipe.def.parallel_for = parallel_for_of(given.parallel_for);
  if (const maniple_progress progress = given.progress; progress.report != nullptr) {
    recipe.def.progress = [progress](std::size_t done, std::size_t total) {
      progress.report(progress.context, done, total);
    };
  }
  return recipe;
}

}  // namespace

ImportDef import_in(const maniple_import_def* import) {
  return import != nullptr ? from_c<ImportDef>(import, "import") : ImportDef{};
}

maniple_terrain* release_to_host(Level level, const std::shared_ptr<Heap>& heap) {
  const HeapScope scope(heap.get());
  auto handle = std::make_unique<TerrainHandle>();
  handle->heap = heap;
  handle->level = std::make_shared<Level>(std::move(level));
  return release_to_host<maniple_terrain>(std::move(handle));
}

}  // namespace capi
}  // namespace maniple

using namespace maniple;
using namespace maniple::capi;

maniple_status maniple_level_def_init(maniple_level_def* def, size_t size) {
  return guarded(__func__, [&] { init_struct(flat_to_c<maniple_level_def>(LevelDef{}), def, size); });
}

maniple_status maniple_baked_def_init(maniple_baked_def* def, size_t size) {
  return guarded(__func__, [&] { init_struct(flat_to_c<maniple_baked_def>(BakedDef{}), def, size); });
}

maniple_status maniple_import_def_init(maniple_import_def* def, size_t size) {
  return guarded(__func__, [&] { init_struct(flat_to_c<maniple_import_def>(ImportDef{}), def, size); });
}

maniple_status maniple_make_level(const maniple_mesh* mesh, const maniple_level_def* def,
                                  maniple_terrain** level) {
  return guarded(__func__, [&] {
    not_null(level, "level");
    auto [heap, own] = recipe_in<LevelDef>(def);
    const HeapScope scope(heap.get());
    *level = release_to_host(
        take(make_level(mesh != nullptr ? from_c<Mesh>(mesh, "mesh") : Mesh{}, std::move(own))), heap);
  });
}

maniple_status maniple_load_level(const char* path, const maniple_level_def* def,
                                  const maniple_import_def* import, maniple_terrain** level) {
  return guarded(__func__, [&] {
    not_null(level, "level");
    auto [heap, own] = recipe_in<LevelDef>(def);
    // The importers are other shared libraries, so the file is read on the process's heap.
    *level =
        release_to_host(take(load_level(not_null(path, "path"), std::move(own), import_in(import))), heap);
  });
}

maniple_status maniple_load_baked(const char* path, const maniple_baked_def* def, maniple_terrain** level) {
  return guarded(__func__, [&] {
    not_null(level, "level");
    const auto [heap, own] = recipe_in<BakedDef>(def);
    *level = release_to_host(take(load_baked(not_null(path, "path"), own)), heap);
  });
}

maniple_status maniple_load_baked_bytes(maniple_byte_list bytes, const maniple_baked_def* def,
                                        maniple_terrain** level) {
  return guarded(__func__, [&] {
    not_null(level, "level");
    const auto [heap, own] = recipe_in<BakedDef>(def);
    const HeapScope scope(heap.get());
    const std::span<const std::byte> file = std::as_bytes(std::span(bytes_in(bytes)));
    *level = release_to_host(take(load_baked(std::vector(file.begin(), file.end()), own)), heap);
  });
}

maniple_status maniple_is_baked(const char* path, bool* is_baked) {
  return guarded(__func__,
                 [&] { set_result(is_baked, "is_baked", maniple::is_baked(not_null(path, "path"))); });
}
