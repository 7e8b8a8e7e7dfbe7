#include "units/moves/lifecycle.hpp"

#include <algorithm>
#include <utility>

namespace maniple {
namespace {

void report(Registry& registry, EventKind kind, const Move& move, Outcome result) {
  registry.pending_events.push_back({.kind = kind,
                                     .who = move.who,
                                     .serial = move.ticket.serial,
                                     .purpose = move.purpose,
                                     .destination = move.destination,
                                     .result = result,
                                     .blocker = move.blocker,
                                     .target = move.target,
                                     .owner = move.owner});
}

/// A request that was answered, or replaced by the next, is not reported. Its lease is still held.
void report_withdrawal(Registry& registry, const Ledger& ledger, const EndedTicket& ended) {
  if (resource_kind_of(ended.resource) != ResourceKind::path || ledger.holder(ended.resource)) return;
  const std::uint32_t index = ended.resource / kResourceKinds;
  registry.pending_events.push_back({.kind = EventKind::path_withdrawn,
                                     .who = {index, registry.entities.generations[index]},
                                     .serial = ended.serial});
}

/// The ticks since the host's last report, in which the body is not known to have stood on its goal.
Tick unreported_ticks(const Clock& clock, const Agents& agents, Row row) {
  const HostedBody* hosted = agents.hosted.find(agents[row].hosted);
  return hosted != nullptr ? clock.tick - hosted->reported_tick : 0;
}

/// A game often orders all its units at once, and each that can have a move has an agent record.
void make_room_for_move(const UnitContext& ctx) {
  const std::size_t movers = ctx.agents.table.capacity();
  if (ctx.moves.vacant.empty()) reserve_toward(ctx.moves.values, movers);
  if (ctx.ledger.leases.vacant.empty()) reserve_toward(ctx.ledger.leases.values, movers);
  reserve_toward(ctx.registry.pending_events, movers);
}

}  // namespace

bool is_on_move(const Registry& registry, const Moves& moves, Id who, const MoveHandle& move) {
  const Move* current = move_of(registry, moves, who);
  return current != nullptr && current->ticket.serial == move.serial;
}

bool has_arrived(const Registry& registry, const MoveHandle& move) {
  if (!registry.entities.contains(move.who)) return false;
  const LastMove last = registry.last_move(move.who);
  return last.move == move && last.result == Outcome::arrived;
}

bool is_on_goal(const Bodies& bodies, const Agents& agents, Row row) {
  const Agent& agent = agents[row];
  const Body& body = bodies.rows[row];
  // A hosted body may creep or jitter, and so be stepping back into place all the time.
  const bool adjusts = body.mover == Mover::host_collides && agent.phase == Phase::following_path &&
                       agent.trip == Trip::returning;
  if ((!is_at_rest(agent) && !adjusts) || true_goal(agent) != agent.goal) return false;
  const Vec3 goal = goal_of(agents, row);
  const float tolerance = agent.is_shared ? body.params.tolerance : agent.tolerance;
  const Vec3 at = bodies.positions[row];
  const bool is_down = at.y == body.floor || body.mover != Mover::simulated;
  return body.readiness == Readiness::ready && is_down && distance_xz(at, goal) <= tolerance &&
         std::abs(at.y - goal.y) <= body.params.step + tolerance;
}

const Move* move_of(const Registry& registry, const Moves& moves, const EndedTicket& ended) {
  if (resource_kind_of(ended.resource) != ResourceKind::movement) return nullptr;
  return &moves[registry.entities.values[ended.resource / kResourceKinds].move];
}

const Move* move_of(const Registry& registry, const Moves& moves, Id who) {
  const Entity* entity = registry.entities.find(who);
  return entity != nullptr ? moves.find(entity->move) : nullptr;
}

Move* move_of(const Registry& registry, Moves& moves, Id who) {
  const Entity* entity = registry.entities.find(who);
  return entity != nullptr ? moves.find(entity->move) : nullptr;
}

Serial start_move(const UnitContext& ctx, Move move) {
  end_move(ctx.registry, ctx.moves, ctx.ledger, move.who, Outcome::superseded);
  make_room_for_move(ctx);
  if (!move.owner) move.owner = move.who;
  move.priority_number = ++ctx.traffic.last_priority_number;
  const LeaseTerms terms = {.resource = resource_of(move.who, ResourceKind::movement),
                            .owner = move.owner,
                            .parent = ctx.ledger.holder(resource_of(move.who, ResourceKind::reservation))};
  const Id lease = ctx.ledger.acquire(terms).value_or(Id{});
  move.ticket = {lease, ctx.ledger.issue(lease).value_or(Ticket{}).serial};
  const Id id = ctx.registry.entities[move.who].move = ctx.moves.add(move);
  ctx.registry.moves_by_target.value.add(move.target, id);
  watch_move(ctx.registry, move);
  report(ctx.registry, EventKind::move_started, move, {});
  return move.ticket.serial;
}

void end_move(Registry& registry, Moves& moves, Ledger& ledger, Id who, Outcome why, Id blocker) {
  Move* move = move_of(registry, moves, who);
  if (move == nullptr) return;
  move->blocker = blocker;
  ledger.release(move->ticket.lease, why);
  report_ended_tickets(registry, moves, ledger);
}

void watch_move(Registry& registry, const Move& move) {
  registry.moves_to_renew.value.watch(registry.entities[move.who].move);
}

bool unplan(Registry& registry, Move& move) {
  watch_move(registry, move);
  return std::exchange(move.planned, false);
}

void report_ended_tickets(Registry& registry, Moves& moves, Ledger& ledger) {
  for (const EndedTicket& ended : ledger.ended_tickets) {
    const Move* move = move_of(registry, moves, ended);
    if (move == nullptr) {
      report_withdrawal(registry, ledger, ended);
      continue;
    }
    Entity& entity = registry.entities[move->who];
    report(registry, EventKind::move_ended, *move, ended.reason);
    registry.last_moves.remove(entity.last_move);
    entity.last_move = registry.last_moves.add(
        {{move->owner, move->who, ended.serial, move->destination}, ended.reason, move->blocker});
    registry.moves_by_target.value.remove(move->target, entity.move);
    registry.tracked_goals.remove(move->tracked_goal);
    moves.remove(entity.move);
    entity.move = {};
  }
  ledger.ended_tickets.clear();
}

void start_patience_timer(const Clock& clock, Ledger& ledger, const Move& move) {
  if (ledger.leases[move.ticket.lease].terms.deadline != kNever) return;
  ledger.set_deadline(move.ticket.lease, clock.tick + clock.ticks(move.patience));
}

bool has_settled_for(const Clock& clock, const Bodies& bodies, const Agents& agents, Row row, Tick settled) {
  // The first tick on the goal starts the timer, and does not count.
  return settled > clock.ticks(bodies.rows[row].params.settle) + unreported_ticks(clock, agents, row);
}

bool update_settle_timer(const AgentView& ctx, std::span<const Id> members, Move& move) {
  const bool all_there = move.planned && !move.target && std::ranges::all_of(members, [&](Id member) {
                           return is_on_goal(ctx.bodies, ctx.agents, ctx.registry.row(member));
                         });
  move.settled = all_there ? move.settled + 1 : 0;
  return all_there && std::ranges::all_of(members, [&](Id member) {
           return has_settled_for(ctx.clock, ctx.bodies, ctx.agents, ctx.registry.row(member), move.settled);
         });
}

}  // namespace maniple
