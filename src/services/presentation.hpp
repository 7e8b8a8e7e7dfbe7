// The presentation router, which turns the events that a game has chosen as cues into actions. Each action is
// a ticket with an absolute deadline. Gameplay reads only one thing back: whether a checkpoint is held.
#pragma once

#include <vector>

#include "base/api_fields.g.hpp"
#include "base/enums.g.hpp"
#include "services/control_locks.hpp"

namespace maniple {

struct Cue {
  EventKind kind = {};
  CueDef def;
};
MANIPLE_FIELDS(Cue, kind, def)

/// One action that the game has not yet acknowledged.
struct PendingAction {
  Event request;
  Id lease;  ///< The parent of the action's locks.
  bool holds = false;
  /// Which entities existed at the request. An action about one that had already gone, such as a failed
  /// formation, does not end because of that.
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

constexpr bool can_hold(EventKind kind) {
  return kind == EventKind::staging_ready || kind == EventKind::formation_established;
}

void set_cue(Presentation& presentation, EventKind kind, const CueDef& def);

/// Requests an action for each pending event from `first` on that is a cue. Returns the next `first`.
std::size_t route_cues(const ServiceContext& ctx, Presentation& presentation, std::size_t first);

/// False if the request is not open.
bool acknowledge_action(const ServiceContext& ctx, Presentation& presentation, const Request& request,
                        bool succeeded);

/// Ends the actions that have timed out, or whose entities have been removed.
void end_stale_actions(const ServiceContext& ctx, Presentation& presentation);

/// Cancels the actions that hold a checkpoint which will now never be passed.
void cancel_hold(const ServiceContext& ctx, Presentation& presentation, Id who, EventKind checkpoint);

bool is_held_for(const Presentation& presentation, Id who, EventKind checkpoint);

}  // namespace maniple
