// Converts the members that snapshots of earlier simulation versions had to their present form.
#pragma once

#include <cstdint>

#include "base/archive/read.hpp"
#include "world/state.hpp"

namespace maniple {

/// Simulation version 1, of release 1.0. Each struct has its old name, and only the members that are gone.
namespace version_1 {

struct Walker {
  Vec3 waypoint;
  Vec2 aside;
  Tick until = 0;
};
MANIPLE_FIELDS(Walker, waypoint, aside, until)

struct Pinch {
  float to = 0;  ///< The `along` at which the last rank had passed the chokepoint.
};
MANIPLE_FIELDS(Pinch, to)

struct March {
  std::uint64_t turn = 0;
};
MANIPLE_FIELDS(March, turn)

void migrate_agent(const Walker& former, maniple::Agent& agent);
void migrate_chokepoint(const Pinch& former, maniple::MarchChokepoint& chokepoint);
void migrate_march(const March& former, maniple::March& march);

/// Gives the moves priority numbers by age, since version 1 had none. The state must be valid. Claims on
/// chokepoints are dropped, since bodies ask for their turns again within a moment.
void number_moves(State& state);

}  // namespace version_1

using WorldMigrations =
    archive::Migrations<version_1::migrate_agent, version_1::migrate_chokepoint, version_1::migrate_march>;

}  // namespace maniple
