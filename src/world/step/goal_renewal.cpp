#include "world/step/goal_renewal.hpp"

#include <algorithm>

#include "squads/following.hpp"
#include "units/agents/goals.hpp"
#include "units/moves/following.hpp"
#include "units/moves/lifecycle.hpp"
#include "world/orders.hpp"
#include "world/step/partial_moves.hpp"

namespace maniple {
namespace {

constexpr float kRenewalPeriod = 0.2F;  // s

Tick renewal_period(const Clock& clock) { return std::max<Tick>(1, clock.ticks(kRenewalPeriod)); }

}  // namespace

void GoalRenewal::renew(State& state, const TerrainAdapter& terrain) {
  nav_.use(terrain.level());
  const Tick period = renewal_period(state.clock);
  if (state.ledger.next_deadline <= state.clock.tick + 1) {
    for_each_timed_move(state.registry, state.moves, state.ledger,
                        [&](const Move& move) { watch_move(state.registry, move); });
  }
  state.registry.moves_to_renew.value.sweep(state.moves, [&](Id id) {
    Move& move = state.moves[id];
    if (move.purpose == Purpose::follow) track_target(state, move);
    // A waiting move checks only now and then. Check again before its deadline, in case the terrain is back.
    const bool is_last_check = state.ledger.next_deadline <= state.clock.tick + 1 &&
                               state.ledger.leases[move.ticket.lease].terms.deadline == state.clock.tick + 1;
    if (is_last_check) {
      for (const Id member : state.members_of(move.who)) {
        if (state.agents[state.registry.row(member)].phase == Phase::waiting_for_world)
          request_path(state.bodies, state.agents, state.registry.row(member));
      }
    }
    if (move.reach != GoalReach::whole) review_fallback(state, move, is_last_check);
    if (move.planned && move.purpose != Purpose::follow) return move.reach != GoalReach::whole;
    if (move.reach != GoalReach::failed)
      renew(state, move, is_last_check || (state.clock.tick + id.index) % period == 0);
    return true;
  });
  nav_.take_work();
  nav_.reset();
}

void GoalRenewal::renew(State& state, Move& move, bool is_due) {
  Squad* squad = state.find_squad(move.who);
  if (move.purpose != Purpose::follow) {
    if (is_due && (squad == nullptr || !squad->is_queued())) find_goals_again(state, move.who);
  } else if (squad == nullptr) {
    follow_as_unit(state, move, is_due);
  } else if (is_due) {
    follow_as_squad(state, *squad, move);
  }
}

void GoalRenewal::follow_as_unit(State& state, Move& move, bool is_due) {
  if (move.reach != GoalReach::whole ||
      (!is_due && (!move.planned || !is_close_behind(state.registry, state.bodies, move))))
    return;
  const Row row = state.registry.row(move.who);
  if (!move.planned || has_target_moved(state, row, move)) {
    const Place place = locate_target(state, move);
    if (place.found != Answer::yes) return;
    retarget_follower(state, move, place.at, is_due, nav_, scratch_);
  }
  update_follower_speed(state, move);
}

void GoalRenewal::follow_as_squad(State& state, Squad& squad, Move& move) {
  if (squad.is_queued() || squad.soldiers.empty() || move.is_split) return;
  const Place place = move.reach == GoalReach::whole
                          ? locate_target(state, move)
                          : Place{Answer::yes, fallback_of(state.registry, move).place};
  if (place.found != Answer::yes) return;
  const float period = static_cast<float>(renewal_period(state.clock)) / static_cast<float>(state.clock.rate);
  update_following_slots(state, squad, move, place.at, period, nav_, path_, scratch_);
}

}  // namespace maniple
