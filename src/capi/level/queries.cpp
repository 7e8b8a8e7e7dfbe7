// What a level can be asked without a world.
#include "capi/bridge/callbacks.hpp"
#include "capi/level/loading.hpp"
#include "capi/mappings.g.hpp"
#include "capi/terrain_handle.hpp"
#include "capi/terrain_mappings.hpp"
#include "world/api/checks.hpp"

using namespace maniple;
using namespace maniple::capi;

namespace {

constexpr float kLongestReach = 1000;  // m

/// Calls `body(level, scratch)`.
template <class Body>
maniple_status on_level(const char* function, maniple_terrain* level, const Body& body) {
  return reading<TerrainHandle>(function, level, [&](TerrainHandle& handle) {
    if (!handle.level) reject("the terrain is the host's own, where a level is needed");
    body(static_cast<Level&>(*handle.level), handle.scratch(function));
  });
}

const Surface& surface_of(Level& level, maniple_build build) {
  return *take(level.surface(from_c<Build>(build, "build")));
}

Vec3 point_in(maniple_vec3 point, const char* name) {
  const auto own = from_c<Vec3>(point, name);
  take(check_point(name, own));
  return own;
}

float reach_in(float reach) {
  take(in_range("reach", reach, 0, kLongestReach, " m"));
  return reach;
}

}  // namespace

maniple_status maniple_write_baked(maniple_terrain* level, maniple_build_list builds, const char* path) {
  return on_level(__func__, level, [&](Level& own, Scratch&) {
    // The standard library grows paths in its own shared object.
    const HeapScope process(nullptr);
    take(write_baked(own, from_c<std::vector<Build>>(builds, "builds"), not_null(path, "path")));
  });
}

maniple_status maniple_level_mesh(maniple_terrain* level, maniple_mesh* mesh) {
  return on_level(__func__, level,
                  [&](Level& own, Scratch& scratch) { set_result(mesh, "mesh", own.mesh(), scratch); });
}

maniple_status maniple_level_baked_builds(maniple_terrain* level, maniple_build_list* builds) {
  return on_level(__func__, level, [&](Level& own, Scratch& scratch) {
    set_result(builds, "builds", baked_builds(own), scratch);
  });
}

maniple_status maniple_level_draw(maniple_terrain* level, const maniple_debug_draw* draw) {
  return on_level(__func__, level, [&](Level& own, Scratch&) {
    HostDraw host(draw);
    own.draw(host);
  });
}

maniple_status maniple_level_sight(maniple_terrain* level, maniple_vec3 from, maniple_vec3 to,
                                   maniple_answer* answer) {
  return on_level(__func__, level, [&](Level& own, Scratch&) {
    set_result(answer, "answer", own.sight(point_in(from, "from"), point_in(to, "to")));
  });
}

maniple_status maniple_level_clearance(maniple_terrain* level, maniple_vec3 from, maniple_vec3 to,
                                       maniple_answer* answer) {
  return on_level(__func__, level, [&](Level& own, Scratch&) {
    set_result(answer, "answer", own.clearance(point_in(from, "from"), point_in(to, "to")));
  });
}

maniple_status maniple_level_bake(maniple_terrain* level, maniple_build build) {
  return on_level(__func__, level, [&](Level& own, Scratch&) { surface_of(own, build); });
}

maniple_status maniple_level_locate(maniple_terrain* level, maniple_build build, maniple_vec3 point,
                                    float reach, maniple_place* place) {
  return on_level(__func__, level, [&](Level& own, Scratch&) {
    set_result(place, "place", surface_of(own, build).locate(point_in(point, "point"), reach_in(reach)));
  });
}

maniple_status maniple_level_ground(maniple_terrain* level, maniple_build build, maniple_vec3 point,
                                    maniple_ground* ground) {
  return on_level(__func__, level, [&](Level& own, Scratch&) {
    set_result(ground, "ground", surface_of(own, build).ground(point_in(point, "point")));
  });
}

maniple_status maniple_level_edges_near(maniple_terrain* level, maniple_build build, maniple_vec3 point,
                                        float reach, maniple_edge_list* edges) {
  return on_level(__func__, level, [&](Level& own, Scratch& scratch) {
    std::vector<Edge> found;
    surface_of(own, build).edges_near(point_in(point, "point"), reach_in(reach), found);
    set_result(edges, "edges", found, scratch);
  });
}

maniple_status maniple_level_trace(maniple_terrain* level, maniple_build build, maniple_vec3 from,
                                   maniple_vec3 to, maniple_trace* trace) {
  return on_level(__func__, level, [&](Level& own, Scratch&) {
    set_result(trace, "trace", surface_of(own, build).trace(point_in(from, "from"), point_in(to, "to")));
  });
}

maniple_status maniple_level_find_path(maniple_terrain* level, maniple_build build, maniple_vec3 from,
                                       maniple_vec3 to, maniple_search* search, maniple_vec3_list* corners) {
  return on_level(__func__, level, [&](Level& own, Scratch& scratch) {
    not_null(corners, "corners");
    std::vector<Vec3> found;
    set_result(search, "search",
               surface_of(own, build).find_path(point_in(from, "from"), point_in(to, "to"), found));
    set_result(corners, "corners", found, scratch);
  });
}

maniple_status maniple_level_way_out(maniple_terrain* level, maniple_build build, maniple_vec3 point,
                                     maniple_place* place) {
  return on_level(__func__, level, [&](Level& own, Scratch&) {
    set_result(place, "place", surface_of(own, build).way_out(point_in(point, "point")));
  });
}
