#include "units/moves.hpp"

#include <algorithm>

namespace maniple {
namespace {

void report(Units& units, EventKind kind, const Move& move, Outcome result) {
  units.registry.pending.push_back({.kind = kind,
                                    .who = move.who,
                                    .serial = move.ticket.serial,
                                    .purpose = move.purpose,
                                    .destination = move.destination,
                                    .result = result,
                                    .blocker = move.blocker,
                                    .target = move.target,
                                    .owner = move.owner});
}

/// A request that was answered, or that the next one replaced, needs no word. Its lease is still held.
void report_withdrawal(Units& units, const Ending& ending) {
  if (aspect_of(ending.resource) != Aspect::path || units.ledger.holder(ending.resource)) return;
  const std::uint32_t index = ending.resource / kAspects;
  units.registry.pending.push_back({.kind = EventKind::path_withdrawn,
                                    .who = {index, units.registry.entities.generations[index]},
                                    .serial = ending.serial});
}

/// Of the ticks that it has stood on its goal, those after the host's last report are not known.
Tick unvouched_ticks(const Units& units, Row row) {
  const Hosted* hosted = units.hosted.find(units.walkers[row].hosted);
  return hosted != nullptr ? units.clock.tick - hosted->heard : 0;
}

}  // namespace

bool is_on_move(const Units& units, Id who, const Expected& move) {
  const Move* in_hand = move_of(units, who);
  return in_hand != nullptr && in_hand->ticket.serial == move.serial;
}

bool has_arrived(const Units& units, const Expected& move) {
  if (!units.registry.entities.contains(move.who)) return false;
  const LastMove last = units.registry.last_move(move.who);
  return last.move == move && last.result == Outcome::arrived;
}

bool is_on_goal(const Units& units, Row row) {
  const Walker& walker = units.walkers[row];
  const Body& body = units.bodies.rows[row];
  // A host's body may creep or tremble, and be for ever stepping back into place.
  const bool adjusts = body.mover == Mover::host_collides && walker.phase == Phase::travelling &&
                       walker.errand == Errand::homeward;
  if ((!is_placed(walker) && !adjusts) || true_goal(walker) != walker.goal) return false;
  const Vec3 goal = goal_of(units, row);
  const float tolerance = walker.is_shared ? body.profile.tolerance : walker.tolerance;
  const Vec3 at = units.bodies.positions[row];
  const bool is_down = at.y == body.floor || body.mover != Mover::simulated;
  return body.readiness == Readiness::ready && is_down && distance(at, goal) <= tolerance &&
         std::abs(at.y - goal.y) <= body.profile.step + tolerance;
}

const Move* move_of(const Units& units, const Ending& ending) {
  if (aspect_of(ending.resource) != Aspect::movement) return nullptr;
  return &units.moves[units.registry.entities.values[ending.resource / kAspects].move];
}

const Move* move_of(const Units& units, Id who) {
  const Entity* entity = units.registry.entities.find(who);
  return entity != nullptr ? units.moves.find(entity->move) : nullptr;
}

Move* move_of(Units& units, Id who) {
  const Entity* entity = units.registry.entities.find(who);
  return entity != nullptr ? units.moves.find(entity->move) : nullptr;
}

Serial start_move(Units& units, Move move) {
  end_move(units, move.who, Outcome::superseded);
  if (!move.owner) move.owner = move.who;
  move.number = ++units.last_number;
  const LeaseTerms terms = {.resource = resource_of(move.who, Aspect::movement),
                            .owner = move.owner,
                            .parent = units.ledger.holder(resource_of(move.who, Aspect::claim))};
  const Id lease = units.ledger.acquire(terms).value_or(Id{});
  move.ticket = units.ledger.issue(lease).value_or(Ticket{});
  units.registry.entities[move.who].move = units.moves.add(move);
  report(units, EventKind::move_started, move, {});
  return move.ticket.serial;
}

void end_move(Units& units, Id who, Outcome why, Id blocker) {
  Move* move = move_of(units, who);
  if (move == nullptr) return;
  move->blocker = blocker;
  units.ledger.release(move->ticket.lease, why);
  report_endings(units);
}

void report_endings(Units& units) {
  for (const Ending& ending : units.ledger.endings) {
    const Move* move = move_of(units, ending);
    if (move == nullptr) {
      report_withdrawal(units, ending);
      continue;
    }
    Entity& entity = units.registry.entities[move->who];
    report(units, EventKind::move_ended, *move, ending.reason);
    units.registry.last_moves.remove(entity.last_move);
    entity.last_move = units.registry.last_moves.add(
        {{move->owner, move->who, ending.serial, move->destination}, ending.reason, move->blocker});
    units.moves.remove(entity.move);
    entity.move = {};
  }
  units.ledger.endings.clear();
}

void await_world(Units& units, const Move& move) {
  if (units.ledger.leases[move.ticket.lease].terms.deadline != kNever) return;
  units.ledger.set_deadline(move.ticket.lease, units.clock.tick + units.clock.ticks(move.patience));
}

bool is_long_enough(const Units& units, Row row, Tick settled) {
  // The first tick on the goal starts the time; it is not yet any of it.
  return settled > units.clock.ticks(units.bodies.rows[row].profile.settle) + unvouched_ticks(units, row);
}

bool measure_arrival(const Units& units, std::span<const Id> members, Move& move) {
  const bool all_there = move.planned && !move.target && std::ranges::all_of(members, [&](Id member) {
                           return is_on_goal(units, units.row(member));
                         });
  move.settled = all_there ? move.settled + 1 : 0;
  return all_there && std::ranges::all_of(members, [&](Id member) {
           return is_long_enough(units, units.row(member), move.settled);
         });
}

}  // namespace maniple
