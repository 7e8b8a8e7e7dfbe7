#include "world/route_requests.hpp"

#include <utility>

#include "squads/commander.hpp"
#include "units/errands.hpp"
#include "units/moves.hpp"
#include "world/fallback.hpp"
#include "world/orders.hpp"

namespace maniple {
namespace {

constexpr float kSameGoal = 4;  // m

void lead_off(State& state, Squad& squad, Need need, Surveyor& surveyor, Route& scratch) {
  Units& units = state.units;
  Move* move = move_of(units, squad.id);
  const Answer found = give_out_slots(units, squad, move, need, surveyor, scratch);
  if (move == nullptr || squad.is_queued()) return;
  move->planned = found == Answer::yes;
  move->settled = 0;
  if (found == Answer::no) {
    fail_to_reach(state, squad.id);
    return;
  }
  if (found == Answer::yes) {
    for (const Id soldier : squad.soldiers) fail_if_stuck(state, units.row(soldier));
    return;
  }
  squad.march.is_on = squad.is_dressed = false;
  for (const Id soldier : squad.soldiers) halt(units, units.row(soldier));
  await_world(units, *move);
}

/// A slot that new scenery has walled in is no reason for its squad to fail. The squad is given others.
void replace_lost_slot(const PlanContext& context, Row row) {
  Units& units = context.state.units;
  const Walker& walker = units.walkers[row];
  Squad* squad = context.state.find_squad(walker.squad);
  if (squad == nullptr || !walker.on_duty || walker.phase != Phase::stuck ||
      walker.progress.failure != Outcome::unreachable)
    return;
  const Move* move = move_of(units, squad->id);
  const std::optional<PathQuery> way =
      move != nullptr && !move->fallback.is_split ? way_of(units, *squad) : std::nullopt;
  const Surface& surface = units.bodies.surface(widest_of(units, *squad));
  if (way && context.surveyor.find_nearby(surface, way->to, walker.goal, context.scratch) == Answer::no)
    request_slots(units, *squad);
}

}  // namespace

std::optional<Row> waiting_in(const Units& units, Backlog backlog, Id who) {
  const std::optional<Row> row = units.find_row(who);
  const bool waits =
      row && !is_in_ranks(units.walkers[*row]) && units.walkers[*row].course.backlog == backlog;
  return waits ? row : std::nullopt;
}

bool is_bound_for(const State& state, Id who, Vec3 goal) {
  if (const Squad* squad = state.find_squad(who)) return distance(squad->anchor, goal) < kSameGoal;
  const std::optional<Row> row = state.units.find_row(who);
  return row && distance(state.units.walkers[*row].goal, goal) < kSameGoal;
}

std::optional<PathQuery> way_of(const Units& units, const Squad& squad) {
  const Row widest = widest_of(units, squad);
  const Place goal = units.bodies.surface(widest).locate(
      squad.anchor, kAnchorReach + units.bodies.rows[widest].profile.radius);
  if (goal.found != Answer::yes) return std::nullopt;
  return PathQuery{.from = units.bodies.footing(widest), .to = goal.at, .horizon = 0, .has_waypoints = false};
}

bool plan_walker(const PlanContext& context, Row row, const Effort& effort) {
  Units& units = context.state.units;
  const Backlog backlog = std::exchange(own_walker(units, row).course.backlog, Backlog::none);
  if (backlog == Backlog::upkeep && needs_route(units, row) &&
      extend_branch(units, row, context.surveyor, context.scratch))
    return true;
  if (!plan_branch(units, row, context.surveyor, context.scratch, effort)) {
    own_walker(units, row).course.backlog = backlog;
    return false;
  }
  if (effort.is_hasty && under_way(units.walkers[row])) join_backlog(units, row, Backlog::upkeep);
  replace_lost_slot(context, row);
  fail_if_stuck(context.state, row);
  return true;
}

void reroute(const PlanContext& context, Id who, Itinerary& scratch) {
  Units& units = context.state.units;
  if (const std::optional<Row> row = waiting_in(units, Backlog::reroutes, who)) {
    own_walker(units, *row).course.backlog = Backlog::none;
    reroute(units, *row, kUsualWork, context.surveyor, context.scratch, scratch);
  }
}

bool plan_squad(const PlanContext& context, Squad& squad, std::uint32_t most_work, float longest) {
  const Units& units = context.state.units;
  if (!squad.is_queued() || squad.soldiers.empty()) {
    squad.need = Need::nothing;
    return true;
  }
  if (std::optional<PathQuery> way =
          context.level != nullptr && squad.allotment.passes == 0 ? way_of(units, squad) : std::nullopt) {
    way->most_work = most_work;
    const std::optional<Answer> found =
        context.surveyor.find(units.bodies.surface(widest_of(units, squad)), *way, context.scratch);
    if (!found || (found == Answer::yes && context.scratch.length > longest)) return false;
  }
  lead_off(context.state, squad, std::exchange(squad.need, Need::nothing), context.surveyor, context.scratch);
  return true;
}

}  // namespace maniple
