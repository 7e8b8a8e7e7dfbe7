#include "units/errands.hpp"

#include <utility>

#include "units/course.hpp"
#include "units/mind/minds.hpp"
#include "units/moves.hpp"

namespace maniple {

void wait_for_world(Units& units, Row row) {
  Walker& walker = own_walker(units, row);
  if (walker.phase != Phase::waiting) walker.progress.wait_on(units.clock.tick);
  walker.phase = Phase::waiting;
  walker.right_of_way.leave_passage();
  if (const Move* move = move_of(units, owner_of(units, row))) {
    await_world(units, *move);
  } else if (units.clock.seconds_since(walker.progress.when) >= conduct_of(units, row).patience) {
    give_up(walker, Outcome::timed_out);
  }
}

void drop_routes(Units& units, Walker& walker) {
  units.routes.remove(walker.course.branch);
  walker.course = {.aim = walker.goal, .queued = walker.course.queued};
  walker.right_of_way.leave_passage();
}

void send(Units& units, Row row, const Destination& destination) {
  Walker& walker = units.walkers.edit(row);
  walker.phase = Phase::planning;
  walker.errand = Errand::outward;
  walker.on_duty = destination.on_duty;
  walker.goal = destination.goal;
  walker.final_facing = destination.facing;
  walker.tolerance = destination.tolerance;
  walker.stand_off = destination.stand_off;
  walker.pace = 0;
  walker.speed = units.bodies.rows[row].profile.speed;
  if (destination.speed > 0) walker.speed = std::min(walker.speed, destination.speed);
  const Move* move = destination.on_duty ? move_of(units, owner_of(units, row)) : nullptr;
  walker.right_of_way = {.number = move != nullptr ? move->number : units.last_number};
  walker.taken = {};
  if (Hosted* hosted = units.hosted.find(walker.hosted)) hosted->restarts = 0;
  walker.has_picked = walker.sidles = false;
  walker.progress = Progress::from(units.clock.tick);
  drop_routes(units, walker);
}

void redirect(Units& units, Row row, Vec3 goal) {
  Walker& walker = own_walker(units, row);
  walker.goal = goal;
  walker.errand = Errand::outward;
  walker.taken = {};
  if ((!under_way(walker) && walker.phase != Phase::waiting) || walker.phase == Phase::backing_out) {
    drop_routes(units, walker);
    walker.phase = Phase::travelling;
    walker.progress = Progress::from(units.clock.tick);
  }
  if (walker.phase != Phase::detouring) take_aim(units, row, walker);
  walker.progress.measure_afresh();
  request_plan(units, row);
}

void halt(Units& units, Row row) {
  send(units, row,
       {.goal = units.bodies.footing(row), .tolerance = units.bodies.rows[row].profile.tolerance});
  own_walker(units, row).phase = Phase::halting;
}

void give_up(Walker& walker, Outcome why) {
  walker.phase = Phase::stuck;
  walker.progress.failure = why;
  walker.right_of_way.leave_passage();
}

void request_plan(Units& units, Row row) {
  if (!std::exchange(units.walkers.edit(row).course.queued, true))
    units.plans.waiting.push_back(units.bodies.ids[row]);
}

void join_backlog(Units& units, Row row, Backlog backlog) {
  if (std::exchange(own_walker(units, row).course.backlog, backlog) != backlog)
    units.plans.backlog(backlog).waiting.push_back(units.bodies.ids[row]);
}

}  // namespace maniple
