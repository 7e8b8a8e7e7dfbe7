#include "units/off_mesh/game_links.hpp"

#include <utility>

#include "ownership/resources.hpp"
#include "units/moves/lifecycle.hpp"

namespace maniple {
namespace {

Event crossing_request(const OffMeshState& state) {
  return {.kind = EventKind::crossing_requested,
          .who = state.who,
          .serial = state.by_game.request,
          .destination = state.traversal.exit,
          .link = state.traversal.link,
          .timeout = state.by_game.timeout};
}

Id first_place_on(const Ledger& ledger, Id link) {
  return ledger.holder(resource_of(link, ResourceKind::reservation));
}

Id passenger_with(const UnitView& ctx, Id lease) {
  return ctx.agents[ctx.registry.row(ctx.ledger.leases[lease].terms.owner)].off_mesh;
}

}  // namespace

bool is_link_busy(const UnitView& ctx, const Link& link, const Crossing& crossing) {
  const Id first = first_place_on(ctx.ledger, link.id);
  if (!first) return false;
  const auto is_onward = [&](Vec3 from, Vec3 to) {
    return distance_3d(from, link.from) + distance_3d(to, link.to) <=
           distance_3d(from, link.to) + distance_3d(to, link.from);
  };
  const LinkTraversal& theirs = ctx.agents.off_mesh[passenger_with(ctx, first)].traversal;
  if (is_onward(theirs.entrance, theirs.exit) != is_onward(crossing.from, crossing.to)) return true;
  std::int32_t passengers = 0;
  for (Id lease = first; lease; lease = ctx.ledger.leases[lease].next_holder) ++passengers;
  return passengers >= link.capacity;
}

void request_crossing(const UnitContext& ctx, OffMeshState& state, const Link& link) {
  // A lease expires in the step that starts at its deadline, so the request ends `timeout` after its event.
  const LeaseTerms terms = {.resource = resource_of(link.id, ResourceKind::reservation),
                            .owner = state.who,
                            .access = Access::shared,
                            .deadline = ctx.clock.tick + ctx.clock.ticks(link.timeout)};
  const Id lease = ctx.ledger.acquire(terms).value_or(Id{});
  const Move* move = move_of_body(ctx, ctx.registry.row(state.who));
  state.by_game = {.lease = lease,
                   .request = ctx.ledger.issue(lease).value_or(Ticket{}).serial,
                   .move = move != nullptr ? move->ticket.serial : 0,
                   .timeout = link.timeout};
  ctx.registry.pending_events.push_back(crossing_request(state));
}

void end_crossing_request(const UnitContext& ctx, OffMeshState& state, Conclusion conclusion) {
  GameCrossing& crossing = state.by_game;
  if (crossing.request == 0) return;
  ctx.ledger.answer({crossing.lease, crossing.request, ctx.ledger.epoch}, Outcome::cancelled);
  ctx.ledger.set_deadline(crossing.lease, kNever);
  report_ended_tickets(ctx.registry, ctx.moves, ctx.ledger);
  crossing.conclusion = conclusion;
  ctx.registry.pending_events.push_back({.kind = EventKind::crossing_ended,
                                         .who = state.who,
                                         .serial = std::exchange(crossing.request, 0),
                                         .link = state.traversal.link,
                                         .conclusion = conclusion});
}

void release_crossing(const UnitContext& ctx, OffMeshState& state, Conclusion conclusion) {
  end_crossing_request(ctx, state, conclusion);
  ctx.ledger.release(state.by_game.lease, Outcome::cancelled);
}

void release_crossings_of(const UnitContext& ctx, Id link) {
  while (const Id lease = first_place_on(ctx.ledger, link))
    release_crossing(ctx, ctx.agents.off_mesh[passenger_with(ctx, lease)], Conclusion::removed);
}

OffMeshState* find_crossing(const UnitContext& ctx, const Request& request) {
  const std::optional<Row> row = ctx.registry.find_row(request.who);
  OffMeshState* state = row ? ctx.agents.off_mesh.find(ctx.agents[*row].off_mesh) : nullptr;
  return state != nullptr && ctx.ledger.is_open({state->by_game.lease, request.serial, {request.epoch}})
             ? state
             : nullptr;
}

void list_crossing_requests(const Agents& agents, std::vector<Event>& requests) {
  agents.off_mesh.for_each([&](Id id) {
    if (agents.off_mesh[id].by_game.request != 0) requests.push_back(crossing_request(agents.off_mesh[id]));
  });
}

}  // namespace maniple
