// Spawns, teleports and removes bodies and squads. Definitions and ids must have been checked. A call can
// still fail for want of floor, and then changes nothing. Points are in Maniple's axes, but a body's point is
// still the host's pivot.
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
/// The two halves of `leave_squad`: the soldier's, and then the squad's once it no longer lists the soldier.
void release_soldier(const TrafficContext& ctx, Row row);
void handle_losses(State& state, Squad& squad);

}  // namespace maniple
