// The AI state of a unit: what it is doing by itself, and what it knows. A unit with the default conduct and
// no zone or group has no such record.
#pragma once

#include <vector>

#include "base/clock.hpp"
#include "base/reverse_index.hpp"
#include "base/watch_list.hpp"
#include "maniple/world.hpp"
#include "registry/registry.hpp"
#include "units/ai/conduct.hpp"

namespace maniple {

/// What a unit knows about one player.
struct TargetMemory {
  Id target;
  Vec3 at;  ///< Where the player was last seen.
  Tick when = 0;
  bool in_sight = false;
};
MANIPLE_FIELDS(TargetMemory, target, at, when, in_sight)

/// The state that only a Custodian has.
struct HuntState {
  Hunt hunt = Hunt::none;
  Id target;
  Tick since = 0;
  Id capture_lock;  ///< Her lock on a captive.
  Id observed;      ///< The player that she was asked only to observe.
  Tick observe_until = 0;
  bool has_search_point = false;  ///< A request has named a place, and she has not yet looked there.
  Vec3 search_point;
  Tick next_talk = 0;
};
MANIPLE_FIELDS(HuntState, hunt, target, since, capture_lock, observed, observe_until, has_search_point,
               search_point, next_talk)

struct UnitAi {
  Id who;
  Conduct conduct;
  Vec3 home;
  Id zone;  ///< The zone or the group may have been removed since.
  Id group;
  Tick warm_up_ends = 0;  ///< The first tick at which the unit may act by itself.

  Pastime pastime = Pastime::none;
  Tick until = 0;        ///< When a timed pastime ends; in a pursuit, the last sighting that was acted on.
  Tick next_glance = 0;  ///< When an observing unit next turns.
  MoveHandle move;       ///< The pastime's move.
  Id charger;            ///< The charger that the unit has reserved.

  std::vector<TargetMemory> memories;
  Id subject;              ///< The player that the unit pursues or watches.
  Vec3 planned_for;        ///< The intercept point of the last plan.
  Tick cooldown_ends = 0;  ///< No pursuit starts before then.
  Id stunned;              ///< The player that the unit holds stunned.
  Id stun_lease;           ///< The lease on that player's controls.
  HuntState hunting;
  bool waits_to_choose = false;  ///< Queued to look for a place to go.
};
MANIPLE_FIELDS(UnitAi, who, conduct, home, zone, group, warm_up_ends, pastime, until, next_glance, move,
               charger, memories, subject, planned_for, cooldown_ends, stunned, stun_lease, hunting,
               waits_to_choose)

/// A call by a Spotter or a General, for a later layer to answer.
struct SupportCall {
  Id who;
  Id target;
  Vec3 at;  ///< Where the caller saw the target.
};
MANIPLE_FIELDS(SupportCall, who, target, at)

/// The AI state of the whole world.
struct Ai {
  std::uint64_t seed = 0;  ///< Of every random choice.
  Pool<UnitAi> units;
  Tick grace_ends = 0;  ///< Until then no unit acts by itself, and no formation can start.
  std::vector<SupportCall> support_calls;
  Derived<WatchList> custodians;  ///< The units that may be Custodians, or have just been.
  Derived<ReverseIndex> by_group;
};
MANIPLE_FIELDS(Ai, seed, units, grace_ends, support_calls, custodians, by_group)

}  // namespace maniple
