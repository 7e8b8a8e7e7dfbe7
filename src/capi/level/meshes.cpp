// Meshes that are read and measured without a bake.
#include "capi/level/loaded_handle.hpp"
#include "capi/level/loading.hpp"
#include "capi/mappings.g.hpp"

namespace maniple {

MANIPLE_C_STRUCT(MeshSummary, maniple_mesh_summary, triangles, min, max, walkable_area, inverted_area,
                 walk_through)

}  // namespace maniple

using namespace maniple;
using namespace maniple::capi;

namespace {

struct MeshHandle : LoadedHandle<maniple_mesh> {
  static constexpr const char* kNoun = "mesh";

  MeshHandle() : LoadedHandle(kNoun) {}
};

MeshSummary summary_of(const maniple_mesh* mesh, float slope) {
  const auto own = from_c<Mesh>(mesh, "mesh");
  take(check(own));
  take(check(Profile{.slope = slope}));
  return summarise(own, slope);
}

void hand_over_mesh(const char* function, const Space& space, const char* path,
                    const maniple_import_def* import, const maniple_mesh** mesh) {
  not_null(mesh, "mesh");
  *mesh = hand_over_loaded<MeshHandle>(function,
                                       take(load_mesh_in(space, not_null(path, "path"), import_in(import))));
}

}  // namespace

maniple_status maniple_load_mesh(const char* path, const maniple_import_def* import,
                                 const maniple_mesh** mesh) {
  return guarded(__func__, [&, function = __func__] { hand_over_mesh(function, {}, path, import, mesh); });
}

maniple_status maniple_load_mesh_in(maniple_space space, const char* path, const maniple_import_def* import,
                                    const maniple_mesh** mesh) {
  return guarded(__func__, [&, function = __func__] {
    hand_over_mesh(function, from_c<Space>(space, "space"), path, import, mesh);
  });
}

maniple_status maniple_mesh_destroy(const maniple_mesh* mesh) {
  return destroying<MeshHandle>(__func__, mesh);
}

maniple_status maniple_summarise(const maniple_mesh* mesh, float slope, maniple_mesh_summary* summary) {
  return guarded(__func__, [&] { set_result(summary, "summary", summary_of(mesh, slope)); });
}

maniple_status maniple_check_walkable(const maniple_mesh* mesh, float slope) {
  return guarded(__func__, [&] {
    if (const std::string why = why_unwalkable(summary_of(mesh, slope)); !why.empty())
      fail(MANIPLE_BAD_LEVEL, why);
  });
}
