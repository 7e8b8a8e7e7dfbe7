// What a unit is doing by itself, and what it knows. A unit with the default conduct, and in no zone or
// group, has no such record.
#pragma once

#include <vector>

#include "base/clock.hpp"
#include "maniple/world.hpp"
#include "registry/registry.hpp"
#include "units/mind/conduct.hpp"

namespace maniple {

/// All that is known of one player.
struct Memory {
  Id target;
  Vec3 at;  ///< Where it was last seen.
  Tick when = 0;
  bool in_sight = false;
};
MANIPLE_FIELDS(Memory, target, at, when, in_sight)

/// What only a Custodian has in mind.
struct Hunting {
  Hunt hunt = Hunt::none;
  Id quarry;
  Tick since = 0;
  Id grip;    ///< Her lock on a captive.
  Id spared;  ///< Whom she was asked only to observe ...
  Tick spared_until = 0;
  bool has_lead = false;  ///< A request has named a place, and she has not yet looked there.
  Vec3 lead;
  Tick talks_from = 0;
};
MANIPLE_FIELDS(Hunting, hunt, quarry, since, grip, spared, spared_until, has_lead, lead, talks_from)

struct Mind {
  Id who;
  Conduct conduct;
  Vec3 home;
  Id zone;  ///< Either may have been removed since.
  Id group;
  Tick warm_from = 0;  ///< When its warm-up is over.

  Pastime pastime = Pastime::none;
  Tick until = 0;   ///< When the pastime is over, if it is one that is timed.
  Tick glance = 0;  ///< While it observes, when it next turns.
  Expected move;    ///< That of its pastime.
  Id charger;       ///< Which it has claimed.

  std::vector<Memory> memories;
  Id subject;            ///< Whom it pursues or watches.
  Vec3 planned_for;      ///< Where it meant to meet the subject when it last planned.
  Tick rests_until = 0;  ///< It starts no pursuit before then.
  Id stunned;            ///< Whom it holds stunned ...
  Id stun;               ///< ... and by which lease.
  Hunting hunting;
  bool waits_to_choose = false;  ///< It is in the planning queue, to look for a place to go.
};
MANIPLE_FIELDS(Mind, who, conduct, home, zone, group, warm_from, pastime, until, glance, move, charger,
               memories, subject, planned_for, rests_until, stunned, stun, hunting, waits_to_choose)

}  // namespace maniple
