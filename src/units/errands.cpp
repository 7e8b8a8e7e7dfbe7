#include "units/errands.hpp"

#include <bit>
#include <utility>

#include "units/course.hpp"
#include "units/mind/minds.hpp"
#include "units/moves.hpp"
#include "units/readiness.hpp"

namespace maniple {
namespace {

/// With room to spare, so that the pool's slots soon fit whatever route they are given next.
Id store(Pool<Route>& routes, const Route& route) {
  const Id id = routes.add({});
  Route& slot = routes[id];
  slot.corners.reserve(std::bit_ceil(route.corners.size() | 3U));
  if (!route.narrows.empty()) slot.narrows.reserve(std::bit_ceil(route.narrows.size() | 7U));
  slot = route;
  return id;
}

void set_off(Units& units, Row row) {
  Walker& walker = own_walker(units, row);
  Progress& progress = walker.progress;
  const Vec3 here = units.bodies.footing(row);
  const float was = to_go(walker, here);
  const bool resumed = walker.phase == Phase::planning || walker.phase == Phase::waiting;
  take_aim(units, row, walker);
  const float now = to_go(walker, here);
  if (resumed) {
    walker.phase = Phase::travelling;
    progress.when = units.clock.tick;
  }
  if (progress.best == kUnmeasured) {
    progress.best = now;
  } else if (now > was + 1) {
    accept_setback(progress, now);
  }
}

/// False if it has no floor to plan from, and has done what that calls for.
bool can_plan(Units& units, Row row) {
  const Body& body = units.bodies.rows[row];
  if (body.readiness == Readiness::floor_missing) wait_for_world(units, row);
  if (body.readiness == Readiness::trapped) declare_trapped(units, row);
  return !is_pinned(body);
}

}  // namespace

void wait_for_world(Units& units, Row row) {
  Walker& walker = own_walker(units, row);
  if (walker.phase != Phase::waiting) walker.progress.when = units.clock.tick;
  walker.phase = Phase::waiting;
  walker.turn = 0;
  if (const Move* move = move_of(units, owner_of(units, row))) {
    await_world(units, *move);
  } else if (units.clock.seconds_since(walker.progress.when) >= conduct_of(units, row).patience) {
    give_up(walker, Outcome::timed_out);
  }
}

void bid(Units& units, Row row, Vec2 way, float seconds) {
  constexpr float kBiddenSpeed = 2;  // m/s
  Walker& walker = own_walker(units, row);
  if (walker.is_player) return;
  walker.bidden = way * std::min(kBiddenSpeed, units.bodies.rows[row].profile.speed);
  walker.bidden_until = units.clock.tick + 1 + units.clock.ticks(seconds);
}

void accept_setback(Progress& progress, float to_go) {
  if (progress.tried == Remedy::detour && progress.among_idle)
    return;  // That it went out of its way is no excuse.
  if (to_go < progress.best + 1 || progress.setbacks == kMostSetbacks) return;
  progress.best = to_go;
  ++progress.setbacks;
}

void drop_routes(Units& units, Walker& walker) {
  units.routes.remove(walker.course.branch);
  walker.course = {.aim = walker.goal, .queued = walker.course.queued};
  walker.turn = 0;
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
  walker.restarts = walker.swaps = walker.turn_backs = 0;
  walker.has_picked = walker.sidles = false;
  walker.progress = {.best = kUnmeasured, .when = units.clock.tick, .own_when = units.clock.tick};
  drop_routes(units, walker);
}

void redirect(Units& units, Row row, Vec3 goal) {
  Walker& walker = own_walker(units, row);
  walker.goal = goal;
  walker.errand = Errand::outward;
  if (!under_way(walker) && walker.phase != Phase::waiting) {
    drop_routes(units, walker);
    walker.phase = Phase::travelling;
    walker.progress = {.when = units.clock.tick, .own_when = units.clock.tick};
  }
  if (walker.phase != Phase::detouring) take_aim(units, row, walker);
  walker.progress.best = kUnmeasured;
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
  walker.turn = 0;
}

void request_plan(Units& units, Row row) {
  if (!std::exchange(units.walkers.edit(row).course.queued, true))
    units.plans.waiting.push_back(units.bodies.ids[row]);
}

void plan_branch(Units& units, Row row, Surveyor& surveyor, Route& scratch) {
  if (is_in_ranks(units.walkers[row])) return;
  Walker& walker = own_walker(units, row);
  const bool wanted = under_way(walker) || walker.phase == Phase::planning || walker.phase == Phase::waiting;
  if (!wanted || walker.phase == Phase::detouring || !can_plan(units, row)) return;

  const Surface& surface = units.bodies.surface(row);
  const Vec3 here = units.bodies.footing(row);
  Answer found = surveyor.find(surface, here, joining_point(units, walker), scratch);
  if ((found != Answer::yes || scratch.crossing.link) && trunk_of(units, walker) != nullptr) {
    walker.course.trunk = {};  // The trunk was planned for the widest, who may climb what this one cannot.
    found = surveyor.find(surface, here, walker.goal, scratch);
  }
  if (found == Answer::unknown) {
    wait_for_world(units, row);
    return;
  }
  if (found == Answer::no) {
    give_up(walker, Outcome::unreachable);
    return;
  }

  surveyor.mark_narrows(surface, units.bodies.rows[row].profile.radius, here, scratch);
  units.routes.remove(walker.course.branch);
  walker.course.branch = scratch.corners.empty() && scratch.narrows.empty() && !scratch.crossing.link
                             ? Id{}
                             : store(units.routes, scratch);
  walker.course.branch_leg = 0;
  set_off(units, row);
}

}  // namespace maniple
