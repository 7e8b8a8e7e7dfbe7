// A world's life: it is made, stepped, polled and destroyed.
#include "capi/bridge/callbacks.hpp"
#include "capi/mappings.g.hpp"
#include "capi/terrain_handle.hpp"
#include "capi/world_handle.hpp"
#include "maniple/snapshot.hpp"

using namespace maniple;
using namespace maniple::capi;

const char* maniple_version() { return MANIPLE_VERSION; }

uint32_t maniple_simulation_version() { return kSimulationVersion; }

maniple_status maniple_world_create(const maniple_world_def* def, maniple_world** world) {
  return guarded(__func__, [&] {
    not_null(world, "world");
    const maniple_world_def given = with_defaults(def, flat_to_c<maniple_world_def>(WorldDef{}), {"def"});
    const TerrainHandle& terrain = handle_at<TerrainHandle>(given.terrain);
    const HeapScope scope(terrain.heap.get());
    auto own = from_c<WorldDef>(given, "def");
    auto handle = std::make_unique<WorldHandle>();
    handle->heap = terrain.heap;
    handle->terrain = terrain.for_world(own.space);
    own.terrain = handle->terrain.get();
    own.parallel_for = parallel_for_of(given.parallel_for);
    take(check(own));
    if (!own.loaded && !terrain.level)
      reject("def.loaded is false, which needs a level; answer unknown instead");
    handle->world = &handle->owned.emplace(std::move(own));
    *world = release_to_host<maniple_world>(std::move(handle));
  });
}

maniple_status maniple_world_destroy(maniple_world* world) {
  return destroying<WorldHandle>(__func__, world);
}

maniple_status maniple_world_step(maniple_world* world) {
  return changing<WorldHandle>(__func__, world, [](WorldHandle& handle) {
    if (!handle.owned) reject("the world is part of a stage; step the stage instead");
    handle.world->step();
    handle.polled = 0;
  });
}

maniple_status maniple_world_poll_event(maniple_world* world, maniple_event* event) {
  bool has_more = true;
  const maniple_status status = reading<WorldHandle>(__func__, world, [&](WorldHandle& handle) {
    size_at(event, sizeof *event, {"event"});
    const std::span<const Event> events = handle.world->events();
    has_more = handle.polled < events.size();
    if (has_more) set_result(event, "event", events[handle.polled++]);
  });
  return has_more ? status : MANIPLE_NO_EVENT;
}
