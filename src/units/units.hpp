// All the state that moving bodies under orders needs.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "crowd/bodies.hpp"
#include "ownership/ledger.hpp"
#include "registry/registry.hpp"
#include "terrain/route.hpp"
#include "units/mind/mind.hpp"
#include "units/plan_queue.hpp"
#include "units/records.hpp"
#include "units/traffic/flows.hpp"
#include "units/walkers.hpp"

namespace maniple {

/// How far a move's bodies are bound.
enum class Reach : std::uint8_t {
  whole,    ///< To its goal.
  failed,   ///< Nowhere: the goal is out of reach, and the nearest place to it has yet to be found.
  nearest,  ///< To that place.
};

/// What a partial move or a follower knows of a goal that may be out of reach.
struct Fallback {
  Reach reach = Reach::whole;
  Vec3 asked;         ///< The point in the order, or where the target was when the goal was last renewed.
  Vec3 place;         ///< The nearest to `asked` that can be reached.
  float miss = 0;     ///< m between the two; for a split squad, the sum over its parts.
  Tick searched = 0;  ///< When that place was last sought; 0 if the terrain has changed since.
  std::uint8_t failures = 0;    ///< Since it last came nearer than ...
  float closest = kUnmeasured;  ///< ... this many metres from `asked`.
  bool is_queued = false;
  bool is_unknown = false;  ///< The last search met missing world.
  bool is_split = false;    ///< The soldiers cannot all get to one place.
};
MANIPLE_FIELDS(Fallback, reach, asked, place, miss, searched, failures, closest, is_queued, is_unknown,
               is_split)

/// What a follower knows of its target.
struct Tracking {
  Vec3 at;
  Vec2 velocity;
  // The rest is a squad's.
  Vec3 slots_for;  ///< Where the target was when the slots last moved.
  Vec3 tail;       ///< The middle of the last rank.
  float pace = 0;  ///< m/s at which the slots go on
};
MANIPLE_FIELDS(Tracking, at, velocity, slots_for, tail, pace)

/// One order to a unit or a squad, from its start to its one ending.
struct Move {
  Id who;
  Purpose purpose = Purpose::order;
  Ticket ticket;
  Vec3 destination;
  float snap = 0;  ///< m
  Vec2 facing;     ///< Zero if none was asked for.
  Id target;       ///< Whom it follows ...
  float gap = 0;   ///< ... and how many metres behind.
  Id blocker;
  bool planned = false;  ///< Its walkers have their goals.
  Tick settled = 0;      ///< For how many ticks they have all stood on them.
  float patience = 0;    ///< s
  float speed = 0;       ///< m/s; with 0, the body's own.
  Id owner;              ///< `who`, or the group that has reserved it.
  bool is_partial = false;
  Fallback fallback;
  Tracking tracking;
  std::uint64_t number = 0;  ///< As in `RightOfWay`.
};
MANIPLE_FIELDS(Move, who, purpose, ticket, destination, snap, facing, target, gap, blocker, planned, settled,
               patience, speed, owner, is_partial, fallback, tracking, number)

/// A Spotter's or a General's, for a later layer to answer.
struct SupportCall {
  Id who;
  Id target;
  Vec3 at;  ///< Where it saw them.
};
MANIPLE_FIELDS(SupportCall, who, target, at)

/// A unit that has no health left, and will be removed in this step or the next.
struct Fallen {
  Id who;
  Id by;
};
MANIPLE_FIELDS(Fallen, who, by)

struct Units {
  std::uint64_t seed = 0;
  Clock clock;
  Registry registry;
  Ledger ledger;
  Bodies bodies;
  Walkers walkers;  ///< These three are in the bodies' rows.
  std::vector<Station> stations;
  std::vector<Fighter> fighters;
  Pool<Route> routes;
  Pool<Move> moves;
  Flows flows;
  std::vector<Plug> plugs;        ///< By their ids' indices.
  std::uint64_t last_number = 0;  ///< That a move was given, for its rank.
  PlanQueue plans;
  Pool<Lapse> lapses;
  Pool<Hosted> hosted;
  Pool<Mind> minds;
  std::vector<Id> players;
  Tick grace_ends = 0;
  std::vector<SupportCall> support_calls;
  std::vector<Fallen> fallen;

  /// For the id of a body that is known to exist.
  Row row(Id body) const { return registry.entities[body].row; }

  std::optional<Row> find_row(Id id) const {
    const Entity* entity = registry.entities.find(id);
    return entity != nullptr && is_body(entity->kind) ? std::optional(entity->row) : std::nullopt;
  }
};
MANIPLE_FIELDS(Units, seed, clock, registry, ledger, bodies, walkers, stations, fighters, routes, moves,
               flows, plugs, last_number, plans, lapses, hosted, minds, players, grace_ends, support_calls,
               fallen)

inline Vec3 goal_of(const Units& units, Row row) {
  const Walker& walker = units.walkers[row];
  return is_in_ranks(walker) ? units.stations[row].goal : walker.goal;
}

/// A walker to change. A soldier in the ranks falls out, to stand on its slot or go there by itself. For any
/// other this may run in parallel.
Walker& own_walker(Units& units, Row row);

/// The unit or the squad whose moves a body walks under.
inline Id owner_of(const Units& units, Row row) {
  return units.walkers[row].squad ? units.walkers[row].squad : units.bodies.ids[row];
}

}  // namespace maniple
