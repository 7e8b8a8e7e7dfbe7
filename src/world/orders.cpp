#include "world/orders.hpp"

#include <algorithm>
#include <utility>

#include "squads/commander.hpp"
#include "squads/ranks.hpp"
#include "units/errands.hpp"
#include "units/mind/minds.hpp"
#include "units/moves.hpp"
#include "units/readiness.hpp"
#include "units/unit_orders.hpp"

namespace maniple {
namespace {

constexpr float kRenewalPeriod = 0.2F;     // s
constexpr float kUnitFollowsAfter = 0.2F;  // m that the target has moved
constexpr float kSquadFollowsAfter = 1;    // m

void send_unit(State& state, Move& move) {
  Units& units = state.units;
  switch (dispatch(units, units.row(move.who), move)) {
    case Answer::yes: break;
    case Answer::unknown:
      if (std::exchange(move.planned, false)) halt(units, units.row(move.who));
      await_world(units, move);
      break;
    case Answer::no: call_off(state, move.who, Outcome::unreachable); break;
  }
}

/// Puts the anchor short of the target, on the squad's side of it.
void trail(Units& units, Squad& squad, const Move& move) {
  const Row widest = widest_of(units, squad);
  const Surface& surface = units.bodies.surface(widest);
  squad.layout.facing = direction(between(centre_of(units, squad), move.destination), squad.layout.facing);
  squad.anchor = move.destination;
  if (const Place near = surface.locate(move.destination, move.snap); near.found == Answer::yes) {
    const Vec2 back =
        squad.layout.facing * -following_distance(units, move, units.bodies.rows[widest].profile.radius);
    const Trace walk = surface.trace(near.at, near.at + back);
    squad.anchor = raised(flat(near.at) + back * walk.fraction, walk.height);
  }
  request_slots(units, squad);
}

void renew_goal(State& state, Move& move) {
  Units& units = state.units;
  Squad* squad = state.find_squad(move.who);
  if (move.purpose == Purpose::follow) {
    const Vec3 target = standing_place(units, units.row(move.target));
    const float moved = distance(target, move.destination) + std::abs(target.y - move.destination.y);
    if (move.planned && moved < (squad != nullptr ? kSquadFollowsAfter : kUnitFollowsAfter)) return;
    move.destination = target;
    if (squad != nullptr) {
      trail(units, *squad, move);
      return;
    }
  } else if (move.planned || (squad != nullptr && squad->is_queued())) {
    return;
  }
  if (squad != nullptr) {
    request_slots(units, *squad);
    return;
  }
  send_unit(state, move);
}

/// A move that waits looks only now and then, and must not time out for a world that is back.
void take_last_look(State& state, Move& move) {
  Units& units = state.units;
  for (const Id member : state.members_of(move.who)) {
    if (units.walkers[units.row(member)].phase == Phase::waiting) request_plan(units, units.row(member));
  }
  renew_goal(state, move);
}

void stop_bodies(State& state, Id who) {
  if (Squad* squad = state.find_squad(who)) {
    halt(state.units, *squad);
    return;
  }
  halt(state.units, state.units.row(who));
}

void aim(Units& units, Squad& squad, const MoveDef& def, Move& move) {
  move.destination = def.to;
  const Row widest = widest_of(units, squad);
  const float reach = kAnchorReach + units.bodies.rows[widest].profile.radius;
  const Place ground = units.bodies.surface(widest).locate(def.to, std::max(reach, def.snap));
  if (ground.found == Answer::yes)
    move.destination =
        distance(ground.at, def.to) <= def.snap ? ground.at : raised(flat(def.to), ground.at.y);

  Layout& layout = squad.layout;
  layout.facing =
      direction(def.facing ? flat(*def.facing) : between(centre_of(units, squad), def.to), layout.facing);
  layout.shape = def.formation.value_or(layout.shape);
  layout.per_row = def.per_row.value_or(layout.per_row);
  squad.anchor = move.destination;
  request_slots(units, squad);
}

Serial order_squad(Units& units, Squad& squad, const MoveDef& def, Move move) {
  // The new order is sorted afresh, and does not wait where the last one did.
  squad.need = Need::nothing;
  aim(units, squad, def, move);
  squad.allotment = {};
  squad.sets_off_with = {};
  squad.marches = 0;
  squad.marches_from = 0;
  squad.front.gained = units.clock.tick;
  return start_move(units, move);
}

/// A squad has that of its first soldier.
float patience_for(const State& state, Id who, std::optional<float> given) {
  return given.value_or(conduct_of(state.units, state.units.row(state.members_of(who).front())).patience);
}

bool has_any_in(const State& state, const Move& move, Phase phase) {
  return std::ranges::any_of(state.members_of(move.who), [&](Id member) {
    return state.units.walkers[state.units.row(member)].phase == phase;
  });
}

/// For a move that has waited for the world. Until it has planned, nobody knows whether it must wait again.
Tick deadline_of(const State& state, const Move& move, Tick deadline) {
  if (!move.planned || has_any_in(state, move, Phase::waiting)) return deadline;
  return has_any_in(state, move, Phase::planning) ? std::max(deadline, state.units.clock.tick + 1) : kNever;
}

}  // namespace

Serial order_move(State& state, Id who, const MoveDef& def, Purpose purpose) {
  Units& units = state.units;
  Move move{.who = who,
            .purpose = purpose,
            .destination = def.to,
            .snap = def.snap,
            .facing = direction(flat(def.facing.value_or(Vec3{}))),
            .patience = patience_for(state, who, def.patience),
            .speed = def.speed.value_or(0),
            .owner = def.owner};
  if (Squad* squad = state.find_squad(who)) return order_squad(units, *squad, def, move);

  drop_pastime(units, units.row(who), Outcome::superseded);
  halt(units, units.row(who));
  move.destination = find_landing(units, units.row(who), move).destination;
  const Serial serial = start_move(units, move);
  send_unit(state, *move_of(units, who));
  return serial;
}

Serial order_follow(State& state, Id who, const FollowDef& def) {
  Units& units = state.units;
  const Squad* squad = state.find_squad(who);
  const Row widest = squad != nullptr ? widest_of(units, *squad) : units.row(who);
  Move move{.who = who,
            .purpose = Purpose::follow,
            .destination = standing_place(units, units.row(def.target)),
            .target = def.target,
            .gap = def.gap,
            .patience = patience_for(state, who, def.patience),
            .owner = def.owner};
  // The target may stand where the follower cannot; anywhere as near as it means to come will do.
  move.snap = following_distance(units, move, units.bodies.rows[widest].profile.radius);
  if (squad == nullptr) drop_pastime(units, widest, Outcome::superseded);
  stop_bodies(state, who);
  const Serial serial = start_move(units, move);
  renew_goal(state, *move_of(units, who));
  return serial;
}

void aim_again(Units& units, Squad& squad, const MoveDef& def) {
  aim(units, squad, def, *move_of(units, squad.id));
}

void call_off(State& state, Id who, Outcome why, Id blocker) {
  end_move(state.units, who, why, blocker);
  stop_bodies(state, who);
}

void fail_if_stuck(State& state, Row row) {
  const Walker& walker = state.units.walkers[row];
  if (walker.phase != Phase::stuck || !walker.on_duty) return;
  const Squad* squad = state.find_squad(walker.squad);
  if (squad != nullptr && squad->need > Need::march)
    return;  // It failed at a slot that is about to be given out afresh.
  const Outcome why = walker.progress.failure;
  const bool has_culprit = why == Outcome::blocked || why == Outcome::trapped;
  call_off(state, owner_of(state.units, row), why, has_culprit ? walker.progress.obstacle : Id{});
}

void find_goals_again(State& state, Id who) {
  Move* move = move_of(state.units, who);
  if (move == nullptr) return;
  if (Squad* squad = state.find_squad(who)) {
    request_slots(state.units, *squad);
  } else {
    send_unit(state, *move);
  }
}

void meet_deadlines(State& state) {
  Units& units = state.units;
  if (units.ledger.next_deadline == kNever) return;
  units.moves.for_each([&](Id id) {
    const Move& move = units.moves[id];
    const Tick deadline = units.ledger.leases[move.ticket.lease].terms.deadline;
    if (deadline != kNever) units.ledger.set_deadline(move.ticket.lease, deadline_of(state, move, deadline));
  });
  units.ledger.expire(units.clock.tick);
  for (const Ending& ending : units.ledger.endings) {
    if (const Move* move = move_of(units, ending)) stop_bodies(state, move->who);
  }
  report_endings(units);
}

void renew_goals(State& state) {
  Units& units = state.units;
  const Tick period = std::max<Tick>(1, units.clock.ticks(kRenewalPeriod));
  units.moves.for_each([&](Id id) {
    Move& move = units.moves[id];
    if (units.ledger.leases[move.ticket.lease].terms.deadline == units.clock.tick + 1) {
      take_last_look(state, move);
      return;
    }
    if (move.planned && move.purpose != Purpose::follow) return;
    if ((units.clock.tick + id.index) % period == 0) renew_goal(state, move);
  });
}

void measure_arrivals(State& state) {
  Units& units = state.units;
  units.moves.for_each([&](Id id) {
    const Id who = units.moves[id].who;
    Squad* squad = state.find_squad(who);
    if (squad != nullptr && (squad->is_queued() || squad->march.is_on)) return;
    const std::span<const Id> members = state.members_of(who);
    if (!measure_arrival(units, members, units.moves[id])) return;
    end_move(units, who, Outcome::arrived);
    const auto stand_down = [&](Walker& walker) {
      walker.on_duty = false;
      drop_routes(units, walker);
    };
    if (squad == nullptr) {
      stand_down(own_walker(units, units.row(who)));
      return;
    }
    change_walkers(units, *squad, stand_down);
    units.routes.remove(std::exchange(squad->trunk, {}));
  });
}

}  // namespace maniple
