#include "world/goal_renewal.hpp"

#include <algorithm>
#include <utility>

#include "squads/trailing.hpp"
#include "units/errands.hpp"
#include "units/following.hpp"
#include "units/moves.hpp"
#include "world/fallback.hpp"
#include "world/orders.hpp"

namespace maniple {
namespace {

constexpr float kRenewalPeriod = 0.2F;  // s

Tick renewal_period(const Clock& clock) { return std::max<Tick>(1, clock.ticks(kRenewalPeriod)); }

}  // namespace

void GoalRenewal::renew(State& state, const Landscape& landscape) {
  surveyor_.use(landscape.level());
  Units& units = state.units;
  const Tick period = renewal_period(units.clock);
  units.moves.for_each([&](Id id) {
    Move& move = units.moves[id];
    if (move.purpose == Purpose::follow) track_target(units, move);
    // A move that waits looks only now and then, and must not time out for a world that is back.
    const bool is_last_look = units.ledger.next_deadline <= units.clock.tick + 1 &&
                              units.ledger.leases[move.ticket.lease].terms.deadline == units.clock.tick + 1;
    if (is_last_look) {
      for (const Id member : state.members_of(move.who)) {
        if (units.walkers[units.row(member)].phase == Phase::waiting) request_plan(units, units.row(member));
      }
    }
    if (move.fallback.reach != Reach::whole) review_fallback(state, move, is_last_look);
    if (move.fallback.reach == Reach::failed || (move.planned && move.purpose != Purpose::follow)) return;
    renew(state, move, is_last_look || (units.clock.tick + id.index) % period == 0);
  });
  surveyor_.take_work();
  surveyor_.forget();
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
  Units& units = state.units;
  if (move.fallback.reach != Reach::whole || (!is_due && (!move.planned || !is_at_heel(units, move)))) return;
  const Row row = units.row(move.who);
  if (!move.planned || has_target_moved(units, row, move)) {
    const Place mark = locate_target(state, move);
    if (mark.found != Answer::yes) return;
    aim_follower(units, move, mark.at, is_due, surveyor_, scratch_);
  }
  pace_follower(units, move);
}

void GoalRenewal::follow_as_squad(State& state, Squad& squad, Move& move) {
  Units& units = state.units;
  if (squad.is_queued() || squad.soldiers.empty() || move.fallback.is_split) return;
  const Place mark = move.fallback.reach == Reach::whole ? locate_target(state, move)
                                                         : Place{Answer::yes, move.fallback.place};
  if (mark.found != Answer::yes) return;
  const float period = static_cast<float>(renewal_period(units.clock)) / static_cast<float>(units.clock.rate);
  trail(units, squad, move, mark.at, period, surveyor_, path_, scratch_);
}

}  // namespace maniple
