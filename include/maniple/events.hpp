// What a world reports after each step.
#pragma once

#include <cstdint>
#include <string_view>

#include "maniple/battle.hpp"
#include "maniple/encounter.hpp"
#include "maniple/formation.hpp"

namespace maniple {

enum class EventKind : std::uint8_t {
  move_started,
  move_ended,
  order_refused,
  link_entered,    ///< A body has set out along `link`, for `destination`.
  link_left,       ///< It is on the floor again, at `destination`. One follows each `link_entered`.
  trapped,         ///< A body has no way out from under `blocker`, or its floor was removed.
  path_requested,  ///< The host is to walk a body that it navigates to `destination`, and then `answer`.
  path_withdrawn,  ///< The host is to stop walking it: the request is over without an answer.
  target_seen,     ///< A hostile unit has begun to see the player `target`, at `destination`.
  sight_lost,      ///< It sees that player no more, and knows only that it was last at `destination`.
  support_called,  ///< A Spotter or a General that sees `target` asks for help at `destination`.
  stunned,         ///< A Pacifier has stunned `target`, who cannot walk ...
  stun_ended,      ///< ... until this.
  docked,          ///< A unit has arrived at the charger `target`.
  undocked,
  unit_reserved,  ///< By the group `owner`.
  unit_released,
  zone_entered,  ///< A player has come into the zone `target`.
  zone_left,
  /// These are under the formation's id. `target` is its subject, and `owner` the unit that called for it.
  formation_accepted,
  formation_established,  ///< Every required unit has settled on its slot, and no more than that.
  formation_halted,       ///< Its advance was held up, and it assembles where it is.
  formation_failed,       ///< One of these two ends each formation.
  formation_released,
  containment_confirmed,  ///< One of these two follows each `formation_established`, and each change of
                          ///< answer.
  containment_open,       ///< `destination` and `width` are as in `Containment`.
  /// These too are under the formation's id, and `target` is its subject; but `owner` is the Custodian, if
  /// there is one, and `serial` the mission's.
  support_requested,  ///< With `intent` and `arrival`. The game is to `answer` for a Custodian that it
                      ///< commands.
  support_refused,    ///< Instead: another formation has lately asked about that subject.
  support_accepted,   ///< With `reply`.
  staged_unseen,      ///< She has been put at `destination`. A host that moves her should do the same.
  staging_ready,      ///< She stands behind her marker or, with none, before the gate.
  support_ended,      ///< With `conclusion`. One follows each `support_requested`.
  gate_opened,  ///< The unit `blocker` stands aside, and the gap at `destination` is `width` metres wide.
  gate_crossed,
  gate_sealed,     ///< The unit has settled on its slot again, and its shield is up.
  gate_abandoned,  ///< Instead, with `conclusion`.
  hunt_changed,    ///< A Custodian's `hunt` of `target` has.
  captured,        ///< She has captured `target`.
  woke,            ///< The player `target` has been put at the marker `who`.
  /// The game is to present the `cue` that `who` has just had, about `target`, and `acknowledge` within
  /// `timeout`.
  action_requested,
  action_ended,          ///< With `cue` and `conclusion`. One follows each.
  control_locked,        ///< The first lock has been put on a player's `axis`.
  control_restored,      ///< The last has ended, and the axis is `enabled`, or not, as the game had it.
  conversation_started,  ///< Between the unit `who` and the Custodian `target`.
  conversation_beat,     ///< `who` speaks to `target`: four in all, in turn.
  conversation_ended,    ///< With `conclusion`.
  squad_state,           ///< A commander has taken a new `stance`, against the squad `target` if any.
  attack_started,        ///< A soldier has begun to swing at `target`.
  hit,  ///< `target` has taken `damage`, at `destination`, from `who`; which may name nothing, if a game
        ///< dealt it.
  /// It fell at `destination` to `target`, if to anyone, and has been removed. `owner` is the squad that it
  /// was in.
  unit_died,
  noise_heard,           ///< A hostile unit has heard a noise at `destination`.
  suspicion_raised,      ///< It has the player `target` in view at `destination`, and has yet to notice.
  patrol_point_reached,  ///< A unit has walked up to the point `destination` of its patrol.
  /// A unit has begun to open the door `target`, which takes `timeout`. The game may `acknowledge`: a success
  /// opens the door at once, and a failure locks it.
  door_requested,
  door_opened,     ///< One of these two follows each `door_requested`.
  door_abandoned,  ///< With `conclusion`.
  /// The game is to carry a body along `link` to `destination`, and `acknowledge` within `timeout`. A failure
  /// locks the link.
  crossing_requested,
  crossing_ended,  ///< With `conclusion`. One follows each.
};

/// Why a move was made.
enum class Purpose : std::uint8_t {
  order,
  follow,
  roam,
  dock,
  pursue,
  formation,
  support,
  search,
  advance,
  charge,
  retreat,
  patrol,
  investigate
};

/// How a move ended.
/// A squad arrives on its slots, and a slot that a wall or a stranger leaves no room for has been moved.
enum class Outcome : std::uint8_t {
  arrived,      ///< Measured: within the tolerance for the settle time; for a squad, every soldier at once.
  superseded,   ///< A newer move took over.
  cancelled,    ///< `stop`, `teleport` or `release`; or its autonomy had to stop.
  unreachable,  ///< There is no room to stand there, or no whole path to it.
  blocked,      ///< It found no way past or round `Event::blocker`, or that body stands on its goal.
  removed,      ///< The unit or the squad, or its last soldier, was removed.
  target_lost,  ///< The body that it followed was removed, or the player or squad that it pursued was lost.
  timed_out,    ///< The world stayed missing for longer than the move's patience.
  trapped,      ///< A body had no way out from under `Event::blocker`, or its floor was removed.
  fell_short,   ///< The host kept answering `reached` while the body was outside the tolerance.
  caught,       ///< A pursuer reached its subject.
  partial,      ///< A partial move could not reach its goal. `destination` is where it has settled instead.
};

/// Why an order was refused.
enum class Refusal : std::uint8_t { in_squad, no_soldiers, reserved, not_reserved, too_few };

/// Names one request that a host is to answer: for a path, a Custodian, an action, a door or a crossing.
struct Request {
  Id who = {};
  Serial serial = 0;
  std::uint32_t epoch = 0;  ///< Serials are used again after a rollback, and epochs are not.

  friend bool operator==(const Request&, const Request&) = default;
};

struct Event {
  EventKind kind = EventKind::move_started;
  std::uint64_t tick = 0;   ///< Of the first state in which it is true.
  Id who = {};              ///< A squad's move is one move, under the squad's id.
  Serial serial = 0;        ///< move_started, move_ended, path_requested, path_withdrawn
  Purpose purpose = {};     ///< move_started, move_ended
  Vec3 destination = {};    ///< move_started, move_ended: after snapping to the floor.
  Outcome result = {};      ///< move_ended
  Id blocker = {};          ///< move_ended as `blocked` or `trapped`; trapped. It may name nothing.
  Refusal reason = {};      ///< order_refused
  Id link = {};             ///< link_entered, link_left, crossing_requested, crossing_ended
  std::uint32_t epoch = 0;  ///< Of each request, and of path_withdrawn.
  Id target = {};
  Id owner = {};    ///< move_started, move_ended: the group whose move it is, or else `who`.
  float speed = 0;  ///< path_requested: m/s
  Pattern pattern = {};
  Dismissal dismissal = {};  ///< formation_failed, formation_released
  Opening opening = {};      ///< containment_open
  float width = 0;
  SupportIntent intent = {};
  Arrival arrival = {};
  Reply reply = {};
  Conclusion conclusion = {};
  Hunt hunt = {};
  EventKind cue = {};
  Axis axis = {};
  bool enabled = false;
  float timeout = 0;  ///< s
  Stance stance = {};
  float damage = 0;

  Request request() const { return {who, serial, epoch}; }
};

/// The enumerator's own spelling, as scenes and event logs have it.
std::string_view name(EventKind kind);
std::string_view name(Purpose purpose);
std::string_view name(Outcome outcome);
std::string_view name(Refusal refusal);

}  // namespace maniple
