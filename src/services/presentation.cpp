#include "services/presentation.hpp"

#include <algorithm>
#include <optional>

namespace maniple {
namespace {

void request_action(const ServiceContext& ctx, Presentation& presentation, const Event cause,
                    const CueDef& def) {
  const Pool<Entity>& entities = ctx.registry.entities;
  // A lease expires in the step that starts at its deadline, so the action ends `timeout` after the request.
  const Tick deadline = ctx.clock.tick + ctx.clock.ticks(def.timeout);
  const LeaseTerms terms = {
      resource_of(cause.who, ResourceKind::action), cause.who, Access::shared, {}, deadline};
  const Id lease = ctx.ledger.acquire(terms).value_or(Id{});
  const Event request = {.kind = EventKind::action_requested,
                         .who = cause.who,
                         .serial = ctx.ledger.issue(lease).value_or(Ticket{}).serial,
                         .destination = cause.destination,
                         .target = cause.target,
                         .owner = cause.owner,
                         .cue = cause.kind,
                         .timeout = def.timeout};
  const Entity* target = entities.find(cause.target);
  if (target != nullptr && target->kind == Kind::player) acquire_lock(ctx, cause.target, {def.locks}, lease);
  presentation.actions.push_back({request, lease, def.holds, entities.contains(cause.who),
                                  entities.contains(cause.owner), target != nullptr});
  ctx.registry.pending_events.push_back(request);
}

void end_action(const ServiceContext& ctx, const PendingAction& action, Conclusion conclusion) {
  ctx.ledger.release(action.lease, Outcome::cancelled);
  Event& event = ctx.registry.pending_events.emplace_back(action.request);
  event.kind = EventKind::action_ended;
  event.conclusion = conclusion;
}

std::optional<Conclusion> reason_to_end(const ServiceContext& ctx, const PendingAction& action) {
  const auto is_gone = [&](bool is_needed, Id id) {
    return is_needed && !ctx.registry.entities.contains(id);
  };
  const Event& request = action.request;
  if (!ctx.ledger.leases.contains(action.lease)) return Conclusion::timed_out;
  if (is_gone(action.needs_owner, request.owner) || is_gone(action.needs_target, request.target))
    return Conclusion::removed;
  if (is_gone(action.needs_who, request.who)) return Conclusion::cancelled;
  return std::nullopt;
}

bool is_hold(const PendingAction& action, Id who, EventKind checkpoint) {
  return action.holds && action.request.who == who && action.request.cue == checkpoint;
}

}  // namespace

void set_cue(Presentation& presentation, EventKind kind, const CueDef& def) {
  std::erase_if(presentation.cues, [&](const Cue& cue) { return cue.kind == kind; });
  if (def.timeout > 0) presentation.cues.push_back({kind, def});
}

std::size_t route_cues(const ServiceContext& ctx, Presentation& presentation, std::size_t first) {
  const std::vector<Event>& pending = ctx.registry.pending_events;
  for (std::size_t next = first; next < pending.size() && !presentation.cues.empty(); ++next) {
    const auto cue = std::ranges::find(presentation.cues, pending[next].kind, &Cue::kind);
    if (cue != presentation.cues.end()) request_action(ctx, presentation, pending[next], cue->def);
  }
  return pending.size();
}

bool acknowledge_action(const ServiceContext& ctx, Presentation& presentation, const Request& request,
                        bool succeeded) {
  const auto action = std::ranges::find_if(presentation.actions, [&](const PendingAction& pending) {
    return pending.request.who == request.who &&
           ctx.ledger.is_open({pending.lease, request.serial, {request.epoch}});
  });
  if (action == presentation.actions.end()) return false;
  end_action(ctx, *action, succeeded ? Conclusion::completed : Conclusion::failed);
  presentation.actions.erase(action);
  return true;
}

void end_stale_actions(const ServiceContext& ctx, Presentation& presentation) {
  std::erase_if(presentation.actions, [&](const PendingAction& action) {
    const std::optional<Conclusion> conclusion = reason_to_end(ctx, action);
    if (conclusion) end_action(ctx, action, *conclusion);
    return conclusion.has_value();
  });
}

void cancel_hold(const ServiceContext& ctx, Presentation& presentation, Id who, EventKind checkpoint) {
  std::erase_if(presentation.actions, [&](const PendingAction& action) {
    if (!is_hold(action, who, checkpoint)) return false;
    end_action(ctx, action, Conclusion::cancelled);
    return true;
  });
}

bool is_held_for(const Presentation& presentation, Id who, EventKind checkpoint) {
  return std::ranges::any_of(presentation.actions,
                             [&](const PendingAction& action) { return is_hold(action, who, checkpoint); });
}

}  // namespace maniple
