// The presentation router. It turns the events that a game has asked for into actions, each a ticket with an
// absolute deadline. Gameplay learns one thing from it: whether a checkpoint is being held.
#pragma once

#include <vector>

#include "services/control_locks.hpp"

namespace maniple {

MANIPLE_FIELDS(CueDef, timeout, holds, locks)

struct Cue {
  EventKind kind = {};
  CueDef def;
};
MANIPLE_FIELDS(Cue, kind, def)

/// One action that the game has not yet acknowledged.
struct PendingAction {
  Event request;
  Id lease;  ///< Its locks are the children of this.
  bool holds = false;
  /// An action about something that had ended already, such as a formation that failed, outlives it.
  bool needs_who = false;
  bool needs_owner = false;
  bool needs_target = false;
};
MANIPLE_FIELDS(PendingAction, request, lease, holds, needs_who, needs_owner, needs_target)

struct Presentation {
  std::vector<Cue> cues;
  std::vector<PendingAction> actions;
};
MANIPLE_FIELDS(Presentation, cues, actions)

constexpr bool can_be_cue(EventKind kind) {
  return (kind >= EventKind::formation_accepted && kind <= EventKind::woke) || kind == EventKind::stunned ||
         (kind >= EventKind::conversation_started && kind <= EventKind::conversation_ended);
}

constexpr bool can_hold(EventKind kind) {
  return kind == EventKind::staging_ready || kind == EventKind::formation_established;
}

void set_cue(Presentation& presentation, EventKind kind, const CueDef& def);

/// Requests an action for each pending event from `first` on that is a cue. Returns where to go on from.
std::size_t route_cues(const ServiceContext& ctx, Presentation& presentation, std::size_t first);

/// False if the request is not an open one.
bool acknowledge_action(const ServiceContext& ctx, Presentation& presentation, const Request& request,
                        bool succeeded);

/// Ends the actions whose time is up, or that are about something that has gone.
void end_stale_actions(const ServiceContext& ctx, Presentation& presentation);

/// For a checkpoint that will now never be passed.
void cancel_hold(const ServiceContext& ctx, Presentation& presentation, Id who, EventKind checkpoint);

bool is_held_for(const Presentation& presentation, Id who, EventKind checkpoint);

}  // namespace maniple
