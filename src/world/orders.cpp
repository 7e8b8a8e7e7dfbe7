#include "world/orders.hpp"

#include <algorithm>

#include "squads/following.hpp"
#include "squads/slot_planning.hpp"
#include "units/agents/goals.hpp"
#include "units/ai/ai_control.hpp"
#include "units/moves/following.hpp"
#include "units/moves/lifecycle.hpp"
#include "units/moves/unit_moves.hpp"
#include "units/off_mesh/readiness.hpp"
#include "world/step/partial_moves.hpp"

namespace maniple {
namespace {

void send_unit(State& state, Move& move) {
  switch (dispatch(state, state.registry.row(move.who), move)) {
    case Answer::yes: break;
    case Answer::unknown:
      if (unplan(state.registry, move)) stop(state, state.registry.row(move.who));
      start_patience_timer(state.clock, state.ledger, move);
      break;
    case Answer::no: fail_to_reach(state, move.who); break;
  }
}

void set_squad_goal(const AgentContext& ctx, Squad& squad, const MoveDef& def, Move& move) {
  move.destination = anchor_for(ctx.registry, ctx.bodies, squad, def.to, def.snap);
  Layout& layout = squad.layout;
  layout.facing = direction(
      def.facing ? flat(*def.facing) : offset_xz(centre_of(ctx.registry, ctx.bodies, squad), def.to),
      layout.facing);
  layout.shape = def.formation.value_or(layout.shape);
  layout.per_row = def.per_row.value_or(layout.per_row);
  squad.anchor = move.destination;
  request_slots(ctx.agents, squad);
}

Serial order_squad(const UnitContext& ctx, Squad& squad, const MoveDef& def, Move move) {
  // Queue the new order afresh, so that it does not wait in the last order's backlog.
  squad.plan_request = PlanRequest::nothing;
  set_squad_goal(ctx, squad, def, move);
  squad.assignment = {};
  squad.waits_for = {};
  squad.march_attempts = 0;
  squad.next_march_tick = 0;
  squad.battle.progress_tick = ctx.clock.tick;
  return start_move(ctx, move);
}

/// The patience that was given, or else that of the unit or of the squad's first soldier.
float patience_for(const State& state, Id who, std::optional<float> given) {
  return given.value_or(
      conduct_of(state.agents, state.ai, state.registry.row(state.members_of(who).front())).patience);
}

bool has_member_in(const State& state, const Move& move, Phase phase) {
  return std::ranges::any_of(state.members_of(move.who), [&](Id member) {
    return state.agents[state.registry.row(member)].phase == phase;
  });
}

/// The deadline of a move that has waited for terrain. Only planning shows whether the move must wait again,
/// so the deadline is put off while the move plans.
Tick deadline_of(const State& state, const Move& move, Tick deadline) {
  if (!move.planned || has_member_in(state, move, Phase::waiting_for_world)) return deadline;
  return has_member_in(state, move, Phase::planning) ? std::max(deadline, state.clock.tick + 1) : kNever;
}

}  // namespace

Vec3 anchor_for(const Registry& registry, const Bodies& bodies, const Squad& squad, Vec3 to, float snap) {
  const Row widest = widest_of(registry, bodies, squad);
  const float reach = kAnchorReach + bodies.rows[widest].params.radius;
  const Place ground = bodies.surface(widest).locate(to, std::max(reach, snap));
  if (ground.found != Answer::yes) return to;
  return distance_xz(ground.at, to) <= snap ? ground.at : with_y(flat(to), ground.at.y);
}

Place locate_target(State& state, Move& move) {
  const Squad* squad = state.find_squad(move.who);
  const Row row =
      squad != nullptr ? widest_of(state.registry, state.bodies, *squad) : state.registry.row(move.who);
  const Vec3 target = fallback_of(state.registry, move).asked = tracking_of(state.registry, move).at;
  const Place place = state.bodies.surface(row).locate(target, move.snap);
  if (place.found == Answer::no) fail_to_reach(state, move.who);
  if (place.found == Answer::unknown) {
    if (unplan(state.registry, move)) stop_bodies(state, move.who);
    start_patience_timer(state.clock, state.ledger, move);
  }
  return place;
}

Serial order_move(State& state, Id who, const MoveDef& def, Purpose purpose) {
  Move move{.who = who,
            .purpose = purpose,
            .destination = def.to,
            .snap = def.snap,
            .facing = direction(flat(def.facing.value_or(Vec3{}))),
            .patience = patience_for(state, who, def.patience),
            .speed = def.speed.value_or(0),
            .owner = def.owner,
            .is_partial = def.partial};
  if (def.partial) move.tracked_goal = state.registry.tracked_goals.add({.fallback = {.asked = def.to}});
  if (Squad* squad = state.find_squad(who)) return order_squad(state, *squad, def, move);

  const Row row = state.registry.row(who);
  end_pastime(state, row, Outcome::superseded);
  const auto [handle, found] = start_unit_move(state, row, move);
  if (found == Answer::no) fail_to_reach(state, who);
  return handle.serial;
}

Serial order_follow(State& state, Id who, const FollowDef& def) {
  Squad* squad = state.find_squad(who);
  const Row widest =
      squad != nullptr ? widest_of(state.registry, state.bodies, *squad) : state.registry.row(who);
  Move move{.who = who,
            .purpose = Purpose::follow,
            .destination = path_start(state.bodies, state.agents, state.registry.row(def.target)),
            .target = def.target,
            .gap = def.gap,
            .patience = patience_for(state, who, def.patience),
            .owner = def.owner};
  move.tracked_goal = state.registry.tracked_goals.add({.tracking = {.at = move.destination}});
  // The target may stand where the follower cannot. Any place within the following distance will do.
  move.snap = following_distance(state.registry, state.bodies, move, state.bodies.rows[widest].params.radius);
  if (squad == nullptr) end_pastime(state, widest, Outcome::superseded);
  stop_bodies(state, who);
  const Serial serial = start_move(state, move);
  Move& started = *move_of(state.registry, state.moves, who);
  const Place place = locate_target(state, started);
  if (place.found == Answer::yes && squad != nullptr) form_behind(state, *squad, started, place.at);
  if (place.found == Answer::yes && squad == nullptr) send_follower(state, started, place.at);
  return serial;
}

void retarget_squad(const AgentContext& ctx, Squad& squad, const MoveDef& def) {
  set_squad_goal(ctx, squad, def, *move_of(ctx.registry, ctx.moves, squad.id));
}

void stop_bodies(State& state, Id who) {
  if (Squad* squad = state.find_squad(who)) {
    stop(state, *squad);
    return;
  }
  stop(state, state.registry.row(who));
}

void cancel_move(State& state, Id who, Outcome why, Id blocker) {
  end_move(state.registry, state.moves, state.ledger, who, why, blocker);
  stop_bodies(state, who);
}

void fail_if_stuck(State& state, Row row) {
  const Agent& agent = state.agents[row];
  if (agent.phase != Phase::stuck || !agent.has_move) return;
  const Squad* squad = state.find_squad(agent.squad);
  if (squad != nullptr && squad->plan_request > PlanRequest::march)
    return;  // Its slot is about to be assigned afresh.
  const Outcome why = agent.progress.failure;
  if (why == Outcome::unreachable) {
    fail_to_reach(state, owner_of(state.bodies, state.agents, row));
    return;
  }
  if (why == Outcome::blocked && accept_current_place(state, row)) return;
  const bool has_blocker = why == Outcome::blocked || why == Outcome::trapped;
  cancel_move(state, owner_of(state.bodies, state.agents, row), why,
              has_blocker ? agent.progress.obstacle : Id{});
}

void find_goals_again(State& state, Id who) {
  Move* move = move_of(state.registry, state.moves, who);
  if (move == nullptr) return;
  Squad* squad = state.find_squad(who);
  if (move->reach != GoalReach::whole && (squad == nullptr || move->is_split)) {
    fail_to_reach(state, who);
  } else if (squad != nullptr) {
    request_slots(state.agents, *squad);
  } else if (move->purpose == Purpose::follow) {
    if (const Place place = locate_target(state, *move); place.found == Answer::yes)
      send_follower(state, *move, place.at);
  } else {
    send_unit(state, *move);
  }
}

void expire_deadlines(State& state) {
  if (state.ledger.next_deadline == kNever) return;
  for_each_timed_move(state.registry, state.moves, state.ledger, [&](const Move& move) {
    const Tick deadline = state.ledger.leases[move.ticket.lease].terms.deadline;
    state.ledger.set_deadline(move.ticket.lease, deadline_of(state, move, deadline));
  });
  state.ledger.expire(state.clock.tick);
  for (const EndedTicket& ended : state.ledger.ended_tickets) {
    if (const Move* move = move_of(state.registry, state.moves, ended)) stop_bodies(state, move->who);
  }
  report_ended_tickets(state.registry, state.moves, state.ledger);
}

}  // namespace maniple
