#include "services/presentation.hpp"

#include <algorithm>
#include <optional>

namespace maniple {
namespace {

void request_action(const Books& books, Presentation& presentation, const Event cause, const CueDef& def) {
  const Pool<Entity>& entities = books.registry.entities;
  // A lease runs out in the step that leaves its deadline, so this ends `timeout` after the request.
  const Tick deadline = books.clock.tick + books.clock.ticks(def.timeout);
  const LeaseTerms terms = {resource_of(cause.who, Aspect::action), cause.who, Access::shared, {}, deadline};
  const Id lease = books.ledger.acquire(terms).value_or(Id{});
  const Event request = {.kind = EventKind::action_requested,
                         .who = cause.who,
                         .serial = books.ledger.issue(lease).value_or(Ticket{}).serial,
                         .destination = cause.destination,
                         .target = cause.target,
                         .owner = cause.owner,
                         .cue = cause.kind,
                         .timeout = def.timeout};
  const Entity* target = entities.find(cause.target);
  if (target != nullptr && target->kind == Kind::player) take_lock(books, cause.target, {def.locks}, lease);
  presentation.showings.push_back({request, lease, def.holds, entities.contains(cause.who),
                                   entities.contains(cause.owner), target != nullptr});
  books.registry.pending.push_back(request);
}

void conclude(const Books& books, const Showing& showing, Conclusion how) {
  books.ledger.release(showing.lease, Outcome::cancelled);
  Event& event = books.registry.pending.emplace_back(showing.request);
  event.kind = EventKind::action_ended;
  event.conclusion = how;
}

std::optional<Conclusion> end_of(const Books& books, const Showing& showing) {
  const auto is_gone = [&](bool is_needed, Id id) {
    return is_needed && !books.registry.entities.contains(id);
  };
  const Event& request = showing.request;
  if (!books.ledger.leases.contains(showing.lease)) return Conclusion::timed_out;
  if (is_gone(showing.needs_owner, request.owner) || is_gone(showing.needs_target, request.target))
    return Conclusion::removed;
  if (is_gone(showing.needs_who, request.who)) return Conclusion::cancelled;
  return std::nullopt;
}

bool is_hold(const Showing& showing, Id who, EventKind checkpoint) {
  return showing.holds && showing.request.who == who && showing.request.cue == checkpoint;
}

}  // namespace

void set_cue(Presentation& presentation, EventKind kind, const CueDef& def) {
  std::erase_if(presentation.cues, [&](const Cue& cue) { return cue.kind == kind; });
  if (def.timeout > 0) presentation.cues.push_back({kind, def});
}

std::size_t route_cues(const Books& books, Presentation& presentation, std::size_t first) {
  const std::vector<Event>& pending = books.registry.pending;
  for (std::size_t next = first; next < pending.size() && !presentation.cues.empty(); ++next) {
    const auto cue = std::ranges::find(presentation.cues, pending[next].kind, &Cue::kind);
    if (cue != presentation.cues.end()) request_action(books, presentation, pending[next], cue->def);
  }
  return pending.size();
}

bool take_acknowledgement(const Books& books, Presentation& presentation, const Request& request,
                          bool succeeded) {
  const auto showing = std::ranges::find_if(presentation.showings, [&](const Showing& one) {
    return one.request.who == request.who &&
           books.ledger.is_open({one.lease, request.serial, {request.epoch}});
  });
  if (showing == presentation.showings.end()) return false;
  conclude(books, *showing, succeeded ? Conclusion::completed : Conclusion::failed);
  presentation.showings.erase(showing);
  return true;
}

void sweep_showings(const Books& books, Presentation& presentation) {
  std::erase_if(presentation.showings, [&](const Showing& showing) {
    const std::optional<Conclusion> how = end_of(books, showing);
    if (how) conclude(books, showing, *how);
    return how.has_value();
  });
}

void cancel_hold(const Books& books, Presentation& presentation, Id who, EventKind checkpoint) {
  std::erase_if(presentation.showings, [&](const Showing& showing) {
    if (!is_hold(showing, who, checkpoint)) return false;
    conclude(books, showing, Conclusion::cancelled);
    return true;
  });
}

bool is_held_for(const Presentation& presentation, Id who, EventKind checkpoint) {
  return std::ranges::any_of(presentation.showings,
                             [&](const Showing& showing) { return is_hold(showing, who, checkpoint); });
}

}  // namespace maniple
