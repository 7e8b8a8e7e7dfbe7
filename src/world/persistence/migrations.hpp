// Converts the members that snapshots of earlier simulation versions had to their present form.
#pragma once

#include <cstdint>
#include <vector>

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

struct Lease {
  std::vector<Id> children;  ///< From the oldest.
};
MANIPLE_FIELDS(Lease, children)

struct Ledger {
  static constexpr std::uint32_t kRun = 8;

  Pool<Lease> leases;
  std::vector<std::uint32_t> runs;  ///< As `run_numbers`, but a run was `kRun` resources in a row.
  std::vector<Id> first_holders;
};
MANIPLE_FIELDS(Ledger, leases, runs, first_holders)

/// The parts of the state from `clock` to `ai` were one record.
struct Units {
  std::uint64_t seed = 0;
  Clock clock;
  Registry registry;
  maniple::Ledger ledger;
  Bodies bodies;
  AgentTable walkers;
  std::vector<SlotState> stations;
  std::vector<CombatState> fighters;
  Pool<Route> routes;
  Moves moves;
  PathQueue plans;
  Pool<OffMeshState> lapses;
  Pool<HostedBody> hosted;
  Pool<UnitAi> minds;
  std::vector<Id> players;
  Tick grace_ends = 0;
  std::vector<SupportCall> support_calls;
  std::vector<Casualty> fallen;
};
MANIPLE_FIELDS(Units, seed, clock, registry, ledger, bodies, walkers, stations, fighters, routes, moves,
               plans, lapses, hosted, minds, players, grace_ends, support_calls, fallen)

struct State {
  Units units;
};
MANIPLE_FIELDS(State, units)

void migrate_ledger(const Ledger& former, maniple::Ledger& ledger);
void migrate_state(const State& former, maniple::State& state);
void migrate_agent(const Walker& former, maniple::Agent& agent);
void migrate_chokepoint(const Pinch& former, maniple::MarchChokepoint& chokepoint);
void migrate_march(const March& former, maniple::March& march);

/// Gives the moves priority numbers by age, since version 1 had none. The state must be valid. Claims on
/// chokepoints are dropped, since bodies ask for their turns again within a moment.
void number_moves(maniple::State& state);

}  // namespace version_1

using WorldMigrations =
    archive::Migrations<version_1::migrate_ledger, version_1::migrate_state, version_1::migrate_agent,
                        version_1::migrate_chokepoint, version_1::migrate_march>;

}  // namespace maniple
