// Bodies and squads coming into the world, moving about it by fiat, and leaving it. Definitions and ids have
// been checked; what can still fail is the ground, and then nothing has changed. Points are in
// Maniple's own axes, but that of a body is still the host's pivot.
#pragma once

#include "maniple/defs.hpp"
#include "terrain/terrain_adapter.hpp"
#include "world/state.hpp"

namespace maniple {

Result<Id> spawn_body(State& state, TerrainAdapter& terrain, Kind kind, const UnitDef& def);
Result<Id> spawn_squad(State& state, TerrainAdapter& terrain, const SquadDef& def);
Status teleport_body(State& state, const Space& space, Id id, Vec3 to);
void despawn(State& state, Id id);

void join_squad(State& state, Squad& squad, Id unit);
void leave_squad(State& state, Id soldier);
/// The two halves of that: the soldier's, and then, once it is off the roll, the squad's.
void release_soldier(const TrafficContext& ctx, Row row);
void handle_losses(State& state, Squad& squad);

}  // namespace maniple
