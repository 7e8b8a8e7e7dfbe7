#include "units/mind/minds.hpp"

#include <algorithm>
#include <utility>

#include "units/errands.hpp"
#include "units/mind/perception.hpp"
#include "units/moves.hpp"
#include "units/unit_orders.hpp"

namespace maniple {
namespace {

const Conduct& default_conduct() {
  static const Conduct kDefault = conduct_of(Profile{});
  return kDefault;
}

}  // namespace

Mind& need_mind(Units& units, Row row) {
  Id& mind = units.walkers[row].phase == Phase::marching ? units.walkers.edit(row).mind
                                                         : own_walker(units, row).mind;
  if (!mind) mind = units.minds.add({units.bodies.ids[row], default_conduct(), units.bodies.footing(row)});
  return units.minds[mind];
}

const Conduct& conduct_of(const Units& units, Row row) {
  const Mind* mind = mind_of(units, row);
  return mind != nullptr ? mind->conduct : default_conduct();
}

void set_conduct(Units& units, Row row, const Conduct& conduct) {
  if (conduct == conduct_of(units, row)) return;
  const bool is_new = mind_of(units, row) == nullptr;
  Mind& mind = need_mind(units, row);
  drop_pastime(units, row, Outcome::cancelled);
  mind.conduct = conduct;
  const Tick warm_from = units.clock.tick + units.clock.ticks(conduct.warm_up);
  mind.warm_from = is_new ? warm_from : std::min(mind.warm_from, warm_from);
  units.walkers.edit(row).is_rooted = conduct.operation == Operation::stationary;
}

bool is_on_own_move(const Units& units, const Mind& mind) { return is_on_move(units, mind.who, mind.move); }

void drop_pastime(Units& units, Row row, Outcome why) {
  Mind* mind = mind_of(units, row);
  if (mind == nullptr) return;
  if (is_on_own_move(units, *mind)) {
    end_move(units, mind->who, why);
    halt(units, row);
  }
  undock(units, *mind);
  mind->pastime = Pastime::none;
  mind->move = {};
  mind->subject = {};
}

void undock(Units& units, Mind& mind) {
  const Id charger = std::exchange(mind.charger, {});
  if (!charger) return;
  if (units.registry.entities.contains(charger))
    units.ledger.release(units.ledger.holder(resource_of(charger, Aspect::claim)), Outcome::cancelled);
  if (mind.pastime == Pastime::docked)
    units.registry.pending.push_back({.kind = EventKind::undocked, .who = mind.who, .target = charger});
}

void end_stun(Units& units, Mind& mind) {
  if (!mind.stunned) return;
  units.ledger.release(std::exchange(mind.stun, {}), Outcome::cancelled);
  units.registry.pending.push_back(
      {.kind = EventKind::stun_ended, .who = mind.who, .target = std::exchange(mind.stunned, {})});
}

bool is_stunned(const Units& units, Id player) {
  const Ledger& ledger = units.ledger;
  for (Id lease = ledger.holder(resource_of(player, Aspect::control)); lease;
       lease = ledger.leases[lease].next_holder) {
    const std::optional<Row> owner = units.find_row(ledger.leases[lease].terms.owner);
    const Mind* mind = owner ? mind_of(units, *owner) : nullptr;
    if (mind != nullptr && mind->stun == lease) return true;
  }
  return false;
}

void remove_mind(Units& units, Row row) {
  Mind* mind = mind_of(units, row);
  if (mind == nullptr) return;
  drop_pastime(units, row, Outcome::removed);
  end_stun(units, *mind);
  for (const Memory& memory : mind->memories) {
    if (memory.in_sight) report_sight(units, EventKind::sight_lost, *mind, memory);
  }
  units.minds.remove(std::exchange(units.walkers.edit(row).mind, {}));
}

bool set_out(Units& units, Row row, Mind& mind, Move move) {
  move.who = move.owner = mind.who;
  move.destination = find_landing(units, row, move).destination;
  mind.move = {mind.who, mind.who, start_move(units, move), move.destination};
  return dispatch_own(units, row, mind);
}

bool dispatch_own(Units& units, Row row, Mind& mind) {
  Move& move = *move_of(units, mind.who);
  const Answer found = dispatch(units, row, move);
  mind.move.destination = move.destination;
  if (found == Answer::yes) return true;
  end_move(units, mind.who, found == Answer::no ? Outcome::unreachable : Outcome::cancelled);
  halt(units, row);
  return false;
}

void turn_to(Units& units, Row row, Vec2 facing) {
  Walker& walker = own_walker(units, row);
  if (walker.phase == Phase::standing || walker.phase == Phase::halting) walker.final_facing = facing;
}

}  // namespace maniple
