// What a unit is doing by itself, and what it knows. A unit with the default conduct, and in no zone or
// group, has no such record.
#pragma once

#include <vector>

#include "base/clock.hpp"
#include "maniple/world.hpp"
#include "registry/registry.hpp"
#include "units/ai/conduct.hpp"

namespace maniple {

/// All that is known of one player.
struct TargetMemory {
  Id target;
  Vec3 at;  ///< Where it was last seen.
  Tick when = 0;
  bool in_sight = false;
};
MANIPLE_FIELDS(TargetMemory, target, at, when, in_sight)

/// What only a Custodian has in mind.
struct HuntState {
  Hunt hunt = Hunt::none;
  Id target;
  Tick since = 0;
  Id capture_lock;  ///< Her lock on a captive.
  Id observed;      ///< Whom she was asked only to observe ...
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
  Id zone;  ///< Either may have been removed since.
  Id group;
  Tick warm_up_ends = 0;  ///< When its warm-up is over.

  Pastime pastime = Pastime::none;
  Tick until = 0;        ///< When the pastime is over, if it is one that is timed.
  Tick next_glance = 0;  ///< While it observes, when it next turns.
  MoveHandle move;       ///< That of its pastime.
  Id charger;            ///< Which it has claimed.

  std::vector<TargetMemory> memories;
  Id subject;              ///< Whom it pursues or watches.
  Vec3 planned_for;        ///< Where it meant to meet the subject when it last planned.
  Tick cooldown_ends = 0;  ///< It starts no pursuit before then.
  Id stunned;              ///< Whom it holds stunned ...
  Id stun_lease;           ///< ... and by which lease.
  HuntState hunting;
  bool waits_to_choose = false;  ///< It is in the planning queue, to look for a place to go.
};
MANIPLE_FIELDS(UnitAi, who, conduct, home, zone, group, warm_up_ends, pastime, until, next_glance, move,
               charger, memories, subject, planned_for, cooldown_ends, stunned, stun_lease, hunting,
               waits_to_choose)

/// A Spotter's or a General's, for a later layer to answer.
struct SupportCall {
  Id who;
  Id target;
  Vec3 at;  ///< Where it saw them.
};
MANIPLE_FIELDS(SupportCall, who, target, at)

/// The AI state of the whole world.
struct Ai {
  std::uint64_t seed = 0;  ///< Of every random choice.
  Pool<UnitAi> units;
  Tick grace_ends = 0;  ///< Until then no unit acts by itself, and no formation can start.
  std::vector<SupportCall> support_calls;
};

}  // namespace maniple
