// What snapshots of earlier simulation versions held under other names, and where it belongs now.
#pragma once

#include <cstdint>

#include "base/archive/read.hpp"
#include "world/state.hpp"

namespace maniple {

/// Simulation version 1, of release 1.0.
namespace version_1 {

struct Walker {
  Vec3 waypoint;
  Vec2 aside;
  Tick until = 0;
};
MANIPLE_FIELDS(Walker, waypoint, aside, until)

struct Pinch {
  float to = 0;  ///< The `along` at which the last rank had passed it.
};
MANIPLE_FIELDS(Pinch, to)

struct March {
  std::uint64_t turn = 0;
};
MANIPLE_FIELDS(March, turn)

void migrate_walker(const Walker& former, maniple::Agent& agent);
void migrate_pinch(const Pinch& former, maniple::MarchChokepoint& pinch);
void migrate_march(const March& former, maniple::March& march);

/// For a sound state. Moves had no numbers, and so are given them by their age. Claims on narrow places are
/// dropped, since bodies ask for their turns again within a moment.
void number_moves(State& state);

}  // namespace version_1

using WorldMigrations =
    archive::Migrations<version_1::migrate_walker, version_1::migrate_pinch, version_1::migrate_march>;

}  // namespace maniple
