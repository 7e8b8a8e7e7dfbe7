#include "world/orders.hpp"

#include <algorithm>
#include <utility>

#include "squads/commander.hpp"
#include "squads/ranks.hpp"
#include "squads/trailing.hpp"
#include "units/errands.hpp"
#include "units/following.hpp"
#include "units/mind/minds.hpp"
#include "units/moves.hpp"
#include "units/readiness.hpp"
#include "units/unit_orders.hpp"
#include "world/fallback.hpp"

namespace maniple {
namespace {

void send_unit(State& state, Move& move) {
  Units& units = state.units;
  switch (dispatch(units, units.row(move.who), move)) {
    case Answer::yes: break;
    case Answer::unknown:
      if (std::exchange(move.planned, false)) halt(units, units.row(move.who));
      await_world(units, move);
      break;
    case Answer::no: fail_to_reach(state, move.who); break;
  }
}

void aim(Units& units, Squad& squad, const MoveDef& def, Move& move) {
  move.destination = anchor_for(units, squad, def.to, def.snap);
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

/// Most are, in most ticks, and none of those can be on its goal.
bool is_outward_bound(const Walker& walker) {
  return walker.phase == Phase::travelling && walker.errand == Errand::outward;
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

Vec3 anchor_for(const Units& units, const Squad& squad, Vec3 to, float snap) {
  const Row widest = widest_of(units, squad);
  const float reach = kAnchorReach + units.bodies.rows[widest].profile.radius;
  const Place ground = units.bodies.surface(widest).locate(to, std::max(reach, snap));
  if (ground.found != Answer::yes) return to;
  return distance(ground.at, to) <= snap ? ground.at : raised(flat(to), ground.at.y);
}

Place locate_target(State& state, Move& move) {
  Units& units = state.units;
  const Squad* squad = state.find_squad(move.who);
  const Row row = squad != nullptr ? widest_of(units, *squad) : units.row(move.who);
  move.fallback.asked = move.tracking.at;
  const Place place = units.bodies.surface(row).locate(move.tracking.at, move.snap);
  if (place.found == Answer::no) fail_to_reach(state, move.who);
  if (place.found == Answer::unknown) {
    if (std::exchange(move.planned, false)) stop_bodies(state, move.who);
    await_world(units, move);
  }
  return place;
}

Serial order_move(State& state, Id who, const MoveDef& def, Purpose purpose) {
  Units& units = state.units;
  Move move{.who = who,
            .purpose = purpose,
            .destination = def.to,
            .snap = def.snap,
            .facing = direction(flat(def.facing.value_or(Vec3{}))),
            .patience = patience_for(state, who, def.patience),
            .speed = def.speed.value_or(0),
            .owner = def.owner,
            .is_partial = def.partial,
            .fallback = {.asked = def.to}};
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
  Squad* squad = state.find_squad(who);
  const Row widest = squad != nullptr ? widest_of(units, *squad) : units.row(who);
  Move move{.who = who,
            .purpose = Purpose::follow,
            .destination = standing_place(units, units.row(def.target)),
            .target = def.target,
            .gap = def.gap,
            .patience = patience_for(state, who, def.patience),
            .owner = def.owner};
  move.tracking.at = move.destination;
  // The target may stand where the follower cannot; anywhere as near as it means to come will do.
  move.snap = following_distance(units, move, units.bodies.rows[widest].profile.radius);
  if (squad == nullptr) drop_pastime(units, widest, Outcome::superseded);
  stop_bodies(state, who);
  const Serial serial = start_move(units, move);
  Move& started = *move_of(units, who);
  const Place mark = locate_target(state, started);
  if (mark.found == Answer::yes && squad != nullptr) form_behind(units, *squad, started, mark.at);
  if (mark.found == Answer::yes && squad == nullptr) send_follower(units, started, mark.at);
  return serial;
}

void aim_again(Units& units, Squad& squad, const MoveDef& def) {
  aim(units, squad, def, *move_of(units, squad.id));
}

void stop_bodies(State& state, Id who) {
  if (Squad* squad = state.find_squad(who)) {
    halt(state.units, *squad);
    return;
  }
  halt(state.units, state.units.row(who));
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
  if (why == Outcome::unreachable) {
    fail_to_reach(state, owner_of(state.units, row));
    return;
  }
  if (why == Outcome::blocked && settle_for_here(state, row)) return;
  const bool has_culprit = why == Outcome::blocked || why == Outcome::trapped;
  call_off(state, owner_of(state.units, row), why, has_culprit ? walker.progress.obstacle : Id{});
}

void find_goals_again(State& state, Id who) {
  Move* move = move_of(state.units, who);
  if (move == nullptr) return;
  Squad* squad = state.find_squad(who);
  if (move->fallback.reach != Reach::whole && (squad == nullptr || move->fallback.is_split)) {
    fail_to_reach(state, who);
  } else if (squad != nullptr) {
    request_slots(state.units, *squad);
  } else if (move->purpose == Purpose::follow) {
    if (const Place mark = locate_target(state, *move); mark.found == Answer::yes)
      send_follower(state.units, *move, mark.at);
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

void measure_arrivals(State& state) {
  Units& units = state.units;
  units.moves.for_each([&](Id id) {
    const Id who = units.moves[id].who;
    if (const std::optional<Row> row = units.find_row(who); row && is_outward_bound(units.walkers[*row])) {
      units.moves[id].settled = 0;
      return;
    }
    Squad* squad = state.find_squad(who);
    if (squad != nullptr && (squad->is_queued() || squad->march.is_on)) return;
    const std::span<const Id> members = state.members_of(who);
    if (!measure_arrival(units, members, units.moves[id])) return;
    const bool is_short = units.moves[id].fallback.reach != Reach::whole;
    if (is_short && !is_fallback_confirmed(units.clock, units.moves[id])) return;
    end_move(units, who, is_short ? Outcome::partial : Outcome::arrived);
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
