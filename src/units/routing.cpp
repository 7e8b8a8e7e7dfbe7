#include "units/routing.hpp"

#include <bit>

#include "units/course.hpp"
#include "units/errands.hpp"
#include "units/readiness.hpp"
#include "units/traffic/admission.hpp"
#include "units/traffic/load.hpp"
#include "units/traffic/plugs.hpp"

namespace maniple {
namespace {

constexpr float kStretch = 64;           // m, at the least
constexpr float kHastyStretch = 14;      // m, at the least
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

void set_off(Units& units, Row row) {
  Walker& walker = own_walker(units, row);
  const Vec3 here = units.bodies.footing(row);
  const float was = to_go(walker, here);
  take_aim(units, row, walker);
  const float left = to_go(walker, here);
  walker.progress.shift(left - was);
  walker.progress.note_route(left);
  if (walker.phase != Phase::planning && walker.phase != Phase::waiting) return;
  walker.phase = Phase::travelling;
  walker.progress.wait_on(units.clock.tick);
}

/// False if it has no floor to plan from, and has done what that calls for.
bool can_plan(Units& units, Row row) {
  const Body& body = units.bodies.rows[row];
  if (body.readiness == Readiness::floor_missing) wait_for_world(units, row);
  if (body.readiness == Readiness::trapped) declare_trapped(units, row);
  return !is_pinned(body);
}

float stretch_for(const BodyParams& profile) { return std::max(kStretch, 3 * known_ahead(profile)); }

void adopt(Units& units, Row row, const Route& route) {
  Walker& walker = own_walker(units, row);
  units.routes.remove(walker.course.branch);
  walker.course.branch = route.corners.empty() && route.narrows.empty() && !route.crossing.link
                             ? Id{}
                             : store(units.routes, route);
  walker.course.branch_leg = 0;
  set_off(units, row);
}

PathQuery query_for(const Units& units, Row row, Vec3 to, const Effort& effort) {
  const BodyParams& profile = units.bodies.rows[row].profile;
  PathQuery query = {
      .from = units.bodies.footing(row),
      .to = to,
      .horizon = effort.is_hasty ? std::max(kHastyStretch, known_ahead(profile) / 2) : stretch_for(profile),
      .is_rough = effort.is_rough,
      .has_waypoints = !effort.is_hasty,
      .most_work = effort.most_work};
  if (units.walkers[row].stand_off > 0) query.goal_slack = kFollowersSlack;
  return query;
}

/// By load, if the walker has once changed its route for that and the search is not too long.
std::optional<Answer> find_route(const Units& units, Row row, Vec3 to, const Effort& effort,
                                 Surveyor& surveyor, Route& route) {
  const Surface& surface = units.bodies.surface(row);
  const PathQuery query = query_for(units, row, to, effort);
  if (units.walkers[row].right_of_way.heeds_load) {
    const LoadRouter router = {units.flows, surface, units.bodies.rows[row].profile.radius, surveyor};
    if (const std::optional<Answer> found = router.find(query, route)) return found;
  }
  return surveyor.find(surface, query, route);
}

}  // namespace

void reroute(Units& units, Row row, std::uint32_t most_work, Surveyor& surveyor, Route& scratch,
             Itinerary& itinerary) {
  Walker& walker = own_walker(units, row);
  if (!needs_route(units, row) || !under_way(walker) || trunk_of(units, walker) != nullptr) return;
  const Vec3 here = units.bodies.footing(row);
  const float radius = units.bodies.rows[row].profile.radius;
  const LoadRouter router = {units.flows, units.bodies.surface(row), radius, surveyor};
  const float left = to_go(walker, here);
  read_course(units, row, itinerary);
  shift_load(units.flows, itinerary.sections(), {radius, -1});
  const float present = left + load_cost(units.flows, itinerary.sections(), radius);
  if (router.find(query_for(units, row, walker.goal, {most_work}), scratch) == Answer::yes &&
      !is_plugged(units, row, scratch) && is_clear_gain(present, router.weigh(here, scratch, itinerary))) {
    adopt(units, row, scratch);
    RightOfWay& right = walker.right_of_way;
    right.heeds_load = true;
    right.longer = std::max(right.longer + to_go(walker, here) - left, 0.0F);
    walker.progress.record = kUnmeasured;
  }
  read_course(units, row, itinerary);
  shift_load(units.flows, itinerary.sections(), {radius, 1});
}

bool needs_route(Units& units, Row row) {
  const Walker& walker = units.walkers[row];
  const bool is_bound =
      under_way(walker) || walker.phase == Phase::planning || walker.phase == Phase::waiting;
  return is_bound && !is_in_ranks(walker) && walker.phase != Phase::detouring &&
         walker.phase != Phase::backing_out && can_plan(units, row);
}

bool set_off_straight(Units& units, Row row, bool marks_narrows, Surveyor& surveyor, Route& scratch) {
  const Surface& surface = units.bodies.surface(row);
  const Vec3 here = units.bodies.footing(row);
  if (!surveyor.find_straight(surface, here, joining_point(units, units.walkers[row]), scratch) ||
      is_plugged(units, row, scratch))
    return false;
  if (marks_narrows) surveyor.mark_narrows(surface, units.bodies.rows[row].profile.radius, here, scratch);
  adopt(units, row, scratch);
  return true;
}

bool plan_branch(Units& units, Row row, Surveyor& surveyor, Route& scratch, const Effort& effort) {
  if (!needs_route(units, row)) return true;
  Walker& walker = own_walker(units, row);
  const Surface& surface = units.bodies.surface(row);
  std::optional<Answer> found =
      find_route(units, row, joining_point(units, walker), effort, surveyor, scratch);
  if (found && trunk_of(units, walker) != nullptr &&
      (found != Answer::yes || scratch.crossing.link || is_plugged(units, row, scratch))) {
    walker.course.trunk = {};  // The trunk was planned for the widest, who may climb what this one cannot.
    found = find_route(units, row, walker.goal, effort, surveyor, scratch);
  }
  if (found == Answer::yes && is_plugged(units, row, scratch))
    plan_round_plugs(units, row, query_for(units, row, walker.goal, effort), surveyor, scratch);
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
  const BodyParams& profile = units.bodies.rows[row].profile;
  const Surface& surface = units.bodies.surface(row);
  const Vec3 here = units.bodies.footing(row);
  if (!surveyor.refine(surface, here, *branch, walker.course.branch_leg, stretch_for(profile), scratch))
    return false;
  surveyor.mark_narrows(surface, profile.radius, here, scratch);
  adopt(units, row, scratch);
  return true;
}

}  // namespace maniple
