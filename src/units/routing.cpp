#include "units/routing.hpp"

#include <bit>

#include "units/course.hpp"
#include "units/errands.hpp"
#include "units/readiness.hpp"

namespace maniple {
namespace {

constexpr float kStretch = 64;        // m, at the least
constexpr float kHastyStretch = 14;   // m, at the least
constexpr float kFollowersSlack = 0.1F;  // of the distance; a follower's goal is out of date by as much

/// With room to spare, so that the pool's slots soon fit whatever route they are given next.
Id store(Pool<Route>& routes, const Route& route) {
  const Id id = routes.add({});
  Route& slot = routes[id];
  slot.corners.reserve(std::bit_ceil(route.corners.size() | 3U));
  if (!route.narrows.empty()) slot.narrows.reserve(std::bit_ceil(route.narrows.size() | 7U));
  slot = route;
  return id;
}

/// `is_same_way` is for a route that only refines or improves the last, which is neither progress nor a setback.
void set_off(Units& units, Row row, bool is_same_way) {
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
  } else if (is_same_way) {
    progress.best += now - was;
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

float stretch_for(const Physique& profile) { return std::max(kStretch, 3 * known_ahead(profile)); }

void adopt(Units& units, Row row, const Route& route) {
  Walker& walker = own_walker(units, row);
  const Route* old = branch_of(units, walker);
  const bool is_same_way = old != nullptr && (old->is_provisional || !old->is_exact()) && walker.phase == Phase::travelling;
  units.routes.remove(walker.course.branch);
  walker.course.branch = route.corners.empty() && route.narrows.empty() && !route.crossing.link ? Id{} : store(units.routes, route);
  walker.course.branch_leg = 0;
  set_off(units, row, is_same_way);
}

PathQuery query_for(const Units& units, Row row, Vec3 to, const Effort& effort) {
  const Physique& profile = units.bodies.rows[row].profile;
  PathQuery query = {.from = units.bodies.footing(row),
                     .to = to,
                     .horizon = effort.is_hasty ? std::max(kHastyStretch, known_ahead(profile) / 2) : stretch_for(profile),
                     .is_rough = effort.is_rough,
                     .has_waypoints = !effort.is_hasty,
                     .most_work = effort.most_work};
  if (units.walkers[row].stand_off > 0) query.goal_slack = kFollowersSlack;
  return query;
}

}  // namespace

bool needs_route(Units& units, Row row) {
  const Walker& walker = units.walkers[row];
  const bool is_bound = under_way(walker) || walker.phase == Phase::planning || walker.phase == Phase::waiting;
  return is_bound && !is_in_ranks(walker) && walker.phase != Phase::detouring && can_plan(units, row);
}

bool set_off_straight(Units& units, Row row, bool marks_narrows, Surveyor& surveyor, Route& scratch) {
  const Surface& surface = units.bodies.surface(row);
  const Vec3 here = units.bodies.footing(row);
  if (!surveyor.find_straight(surface, here, joining_point(units, units.walkers[row]), scratch)) return false;
  if (marks_narrows) surveyor.mark_narrows(surface, units.bodies.rows[row].profile.radius, here, scratch);
  adopt(units, row, scratch);
  return true;
}

bool plan_branch(Units& units, Row row, Surveyor& surveyor, Route& scratch, const Effort& effort) {
  if (!needs_route(units, row)) return true;
  Walker& walker = own_walker(units, row);
  const Surface& surface = units.bodies.surface(row);
  std::optional<Answer> found = surveyor.find(surface, query_for(units, row, joining_point(units, walker), effort), scratch);
  if (found && (found != Answer::yes || scratch.crossing.link) && trunk_of(units, walker) != nullptr) {
    walker.course.trunk = {};  // The trunk was planned for the widest, who may climb what this one cannot.
    found = surveyor.find(surface, query_for(units, row, walker.goal, effort), scratch);
  }
  if (found == Answer::unknown) wait_for_world(units, row);
  if (found == Answer::no) give_up(walker, Outcome::unreachable);
  if (found != Answer::yes) return found.has_value();

  scratch.is_provisional = effort.is_hasty;
  if (!effort.is_hasty)
    surveyor.mark_narrows(surface, units.bodies.rows[row].profile.radius, units.bodies.footing(row), scratch);
  adopt(units, row, scratch);
  return true;
}

bool extend_branch(Units& units, Row row, Surveyor& surveyor, Route& scratch) {
  const Walker& walker = units.walkers[row];
  const Route* branch = branch_of(units, walker);
  if (branch == nullptr || branch->is_exact() || branch->is_provisional) return false;
  const Physique& profile = units.bodies.rows[row].profile;
  const Surface& surface = units.bodies.surface(row);
  const Vec3 here = units.bodies.footing(row);
  if (!surveyor.refine(surface, here, *branch, walker.course.branch_leg, stretch_for(profile), scratch)) return false;
  surveyor.mark_narrows(surface, profile.radius, here, scratch);
  adopt(units, row, scratch);
  return true;
}

}  // namespace maniple
