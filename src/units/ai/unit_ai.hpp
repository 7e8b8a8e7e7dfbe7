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

/// How near a unit is to noticing one player. It exists from the first glimpse until it has faded.
struct Suspicion {
  Id target;
  float level = 0;        ///< The unit notices the player at 1.
  Tick looked = 0;        ///< When `level` was last brought up to date.
  bool has_hurt = false;  ///< The player has hurt the unit since then.
};
MANIPLE_FIELDS(Suspicion, target, level, looked, has_hurt)

/// How a player shows, if the game has said.
struct Exposure {
  Id player;
  float visibility = 1;
  float height = 0;  ///< m; 0 is the body's own.
};
MANIPLE_FIELDS(Exposure, player, visibility, height)

struct Patrol {
  std::vector<PatrolPoint> points;  ///< At least one.
  PatrolMode mode = PatrolMode::loop;
  std::uint32_t leg = 0;        ///< Of a whole round, which to and fro has the way back in it too.
  std::uint32_t idle_legs = 0;  ///< The legs in a row on which the unit got nowhere.
  Vec3 set_out_from;            ///< On the present leg.
};
MANIPLE_FIELDS(Patrol, points, mode, leg, idle_legs, set_out_from)

enum class InvestigationStage : std::uint8_t {
  none,
  turning,    ///< Towards the noise.
  walking,    ///< To the noise, or to a place near it.
  looking,    ///< Round such a place.
  leaving,    ///< It has finished or was interrupted, and has yet to set out for its post.
  returning,  ///< To its post.
};

/// A unit's search for the cause of a noise.
struct Investigation {
  InvestigationStage stage = InvestigationStage::none;
  std::uint8_t places_left = 0;  ///< To look at near the noise.
  Vec3 at;
  Vec3 searched_round;  ///< As near to the noise as the unit got.
  Vec3 post;            ///< Where the unit stood when it was first disturbed ...
  Vec2 post_facing;     ///< ... and how.
};
MANIPLE_FIELDS(Investigation, stage, places_left, at, searched_round, post, post_facing)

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
  Tick cooldown_ends = 0;  ///< Until then the unit takes no player, who has a head start.
  Id stunned;              ///< The player that the unit holds stunned.
  Id stun_lease;           ///< The lease on that player's controls.
  HuntState hunting;
  bool waits_to_choose = false;  ///< Queued to look for a place to go.

  bool waits_for_subject = false;  ///< A pursuer stands by, until it may take its subject.
  bool is_beside_player = false;   ///< A player could touch the unit before its next look.
  Tick last_moved = 0;             ///< When a pursuer was last on its way.
  Tick retry_at = 0;               ///< After a pursuit has failed, when the next may start.
  std::vector<Suspicion> suspicions;
  Id patrol;  ///< In `Ai::patrols`.
  Investigation investigation;
};
MANIPLE_FIELDS(UnitAi, who, conduct, home, zone, group, warm_up_ends, pastime, until, next_glance, move,
               charger, memories, subject, planned_for, cooldown_ends, stunned, stun_lease, hunting,
               waits_to_choose, waits_for_subject, is_beside_player, last_moved, retry_at, suspicions, patrol,
               investigation)

/// A call by a Spotter or a General, for a later layer to answer.
struct SupportCall {
  Id who;
  Id target;
  Vec3 at;  ///< Where the caller saw the target.
};
MANIPLE_FIELDS(SupportCall, who, target, at)

struct Noise {
  Vec3 at;
  float radius = 0;  ///< m
  Tick when = 0;
  bool has_spread = false;  ///< The units in earshot have been listed.
};
MANIPLE_FIELDS(Noise, at, radius, when, has_spread)

/// The noises are heard one at a time, oldest first, as the work of measuring their ways allows.
struct Noises {
  std::vector<Noise> recent;   ///< From the oldest.
  Noise current;               ///< The last one to have spread.
  std::vector<Id> in_earshot;  ///< The units that may yet hear that one, the nearest last.
};
MANIPLE_FIELDS(Noises, recent, current, in_earshot)

/// The AI state of the whole world.
struct Ai {
  std::uint64_t seed = 0;  ///< Of every random choice.
  Pool<UnitAi> units;
  Tick grace_ends = 0;  ///< Until then no unit acts by itself, and no formation can start.
  std::vector<SupportCall> support_calls;
  Derived<WatchList> custodians;  ///< The units that may be Custodians, or have just been.
  Derived<ReverseIndex> by_group;
  Pool<Patrol> patrols;
  Noises noises;
  std::vector<Exposure> exposures;  ///< In the order of the players' indices.
  Derived<WatchList> listeners;     ///< The units that may have hearing.
};
MANIPLE_FIELDS(Ai, seed, units, grace_ends, support_calls, custodians, by_group, patrols, noises, exposures,
               listeners)

}  // namespace maniple
