#include "units/moving_goal.hpp"

#include <bit>

#include "units/course.hpp"
#include "units/errands.hpp"

namespace maniple {
namespace {

bool is_straight_walk(const Surface& surface, Vec3 from, Vec3 to, Surveyor& surveyor) {
  const Trace walk = surveyor.trace(surface, from, to);
  return walk.clear == Answer::yes && walk.cheapest;
}

/// Where the last leg of a path starts.
struct LastLeg {
  std::size_t corners = 0;  ///< How many of the branch's come before it.
  Vec3 from;
  float to_go = 0;  ///< m from there to the old goal
};

/// If only so many of the branch's corners are kept.
LastLeg leg_after(const Walker& walker, const Route* branch, std::size_t corners, Vec3 here) {
  if (branch == nullptr || corners <= walker.course.branch_leg) return {corners, here, to_go(walker, here)};
  return {corners, branch->corners[corners - 1].at, branch->corners[corners - 1].to_go};
}

/// A last corner that the path no longer bends round is left out.
std::optional<LastLeg> find_last_leg(const Units& units, Row row, Vec3 goal, Surveyor& surveyor) {
  const Walker& walker = units.walkers[row];
  const Surface& surface = units.bodies.surface(row);
  const Vec3 here = units.bodies.footing(row);
  const Route* branch = branch_of(units, walker);
  if (is_pinned(units.bodies.rows[row]) || (branch != nullptr && branch->crossing.link)) return std::nullopt;
  const LastLeg whole = leg_after(walker, branch, branch != nullptr ? branch->corners.size() : 0, here);
  LastLeg leg = whole;
  while (branch != nullptr && branch->is_exact() && leg.corners > walker.course.branch_leg) {
    const LastLeg earlier = leg_after(walker, branch, leg.corners - 1, here);
    const bool turns_right = cross(between(earlier.from, leg.from), between(leg.from, goal)) > 0;
    if (turns_right == branch->corners[leg.corners - 1].turns_right ||
        !is_straight_walk(surface, earlier.from, goal, surveyor))
      break;
    leg = earlier;
  }
  if (leg.corners == whole.corners && !is_straight_walk(surface, leg.from, goal, surveyor))
    return std::nullopt;
  return leg;
}

void move_end(Route& route, const LastLeg& leg, Vec3 goal) {
  const float gain = distance(leg.from, goal) - leg.to_go;
  route.corners.resize(leg.corners);
  for (Corner& corner : route.corners) corner.to_go += gain;
  for (Chokepoint& narrow : route.narrows) narrow.to_go += gain;
  route.length += gain;
  route.end = goal;
}

void survey_last_leg(Units& units, Row row, Vec3 from, Surveyor& surveyor, Route& scratch) {
  Walker& walker = own_walker(units, row);
  scratch.corners.clear();
  scratch.end = walker.goal;
  surveyor.mark_narrows(units.bodies.surface(row), units.bodies.rows[row].profile.radius, from, scratch);
  const float size = distance(from, walker.goal);
  if (branch_of(units, walker) == nullptr) {
    if (scratch.narrows.empty()) return;
    units.routes.remove(walker.course.branch);
    walker.course.branch = units.routes.add({.end = walker.goal, .length = size});
    walker.course.branch_leg = 0;
  }
  // Those just behind the walker are kept, since it still holds them. Those long behind would pile up.
  constexpr float kKeptBehind = 4;  // radii
  const float furthest =
      to_go(walker, units.bodies.footing(row)) + kKeptBehind * units.bodies.rows[row].profile.radius;
  std::vector<Chokepoint>& narrows = units.routes[walker.course.branch].narrows;
  std::erase_if(narrows,
                [&](const Chokepoint& narrow) { return narrow.to_go <= size || narrow.to_go > furthest; });
  if (!scratch.narrows.empty())
    narrows.reserve(std::bit_ceil((narrows.size() + scratch.narrows.size()) | 7U));
  narrows.insert(narrows.end(), scratch.narrows.begin(), scratch.narrows.end());
}

}  // namespace

void move_goal(Units& units, Row row, Vec3 goal, bool surveys, Surveyor& surveyor, Route& scratch) {
  Walker& walker = own_walker(units, row);
  walker.errand = Errand::outward;
  if (walker.phase == Phase::planning || walker.phase == Phase::waiting || walker.phase == Phase::detouring) {
    walker.goal = goal;  // Each of these ends with a plan.
    if (walker.phase != Phase::detouring) take_aim(units, row, walker);
    return;
  }
  if (!under_way(walker) || walker.phase == Phase::backing_out) {
    drop_routes(units, walker);
    walker.phase = Phase::travelling;
    walker.progress = Progress::from(units.clock.tick);
  }
  const Vec3 here = units.bodies.footing(row);
  const float was = to_go(walker, here);
  // The way from the end of a trunk is looked at when the walker gets there.
  const bool looks = trunk_of(units, walker) == nullptr && !walker.course.queued;
  const std::optional<LastLeg> leg = looks ? find_last_leg(units, row, goal, surveyor) : std::nullopt;
  walker.goal = goal;
  if (leg && branch_of(units, walker) != nullptr) move_end(units.routes[walker.course.branch], *leg, goal);
  take_aim(units, row, walker);
  if (leg && surveys && !walker.course.is_coarse) {
    survey_last_leg(units, row, leg->from, surveyor, scratch);
    take_aim(units, row, walker);
  }
  if (looks && !leg) request_plan(units, row);
  walker.progress.shift(to_go(walker, here) - was);
  walker.progress.record = kUnmeasured;
}

}  // namespace maniple
