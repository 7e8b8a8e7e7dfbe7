// A world's life: it is made, stepped, polled and destroyed.
#include "capi/bridge/callbacks.hpp"
#include "capi/info.hpp"
#include "capi/terrain_handle.hpp"
#include "capi/world_handle.hpp"
#include "maniple/snapshot.hpp"

namespace maniple {

MANIPLE_TWINS_BUT(WorldDef, maniple_world_def, (terrain, parallel_for, ), tick_rate, seed, path_budget, space,
                  loaded)

}  // namespace maniple

using namespace maniple;
using namespace maniple::capi;

const char* maniple_version() { return MANIPLE_VERSION; }

uint32_t maniple_simulation_version() { return kSimulationVersion; }

maniple_status maniple_world_def_init(maniple_world_def* def, size_t size) {
  return attempt(__func__, [&] { start_from(foreign_of<maniple_world_def>(WorldDef{}), def, size); });
}

maniple_status maniple_world_create(const maniple_world_def* def, maniple_world** world) {
  return attempt(__func__, [&] {
    present(world, "world");
    const maniple_world_def given = completed(def, foreign_of<maniple_world_def>(WorldDef{}), {"def"});
    const TerrainHandle& terrain = handle_at<TerrainHandle>(given.terrain);
    const HeapScope scope(terrain.heap.get());
    auto own = in<WorldDef>(given, "def");
    auto handle = std::make_unique<WorldHandle>();
    handle->heap = terrain.heap;
    handle->terrain = terrain.for_world(own.space);
    own.terrain = handle->terrain.get();
    own.parallel_for = parallel_for_of(given.parallel_for);
    take(check(own));
    if (!own.loaded && !terrain.level)
      reject("def.loaded is false, which needs a level; answer unknown instead");
    handle->world = &handle->owned.emplace(std::move(own));
    *world = hand_over<maniple_world>(std::move(handle));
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
    if (has_more) give(event, "event", events[handle.polled++]);
  });
  return has_more ? status : MANIPLE_NO_EVENT;
}
