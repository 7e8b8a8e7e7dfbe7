#include "units/course.hpp"

namespace maniple {
namespace {

constexpr float kDrift = 0.7F;         // m by which a body may swing wide of a turn
constexpr float kOnTheCorner = 0.12F;  // m
constexpr float kSpeedAtLink = 1;      // m/s
constexpr float kNearView = 6;         // m

Vec3 in_lane(const Corner& corner, float lane) {
  return lerp(corner.at, corner.outer, corner.turns_right ? 1 - lane : lane);
}

const Crossing* crossing_of(const Units& units, const Walker& walker) {
  const Route* branch = branch_of(units, walker);
  return branch != nullptr && branch->crossing.link ? &branch->crossing : nullptr;
}

bool on_branch(const Units& units, const Walker& walker) {
  const Route* branch = branch_of(units, walker);
  return branch != nullptr && walker.course.branch_leg < branch->corners.size();
}

Vec3 after_aim(const Units& units, const Walker& walker) {
  const Course& course = walker.course;
  if (on_branch(units, walker)) {
    const std::vector<Corner>& corners = units.routes[course.branch].corners;
    return course.branch_leg + 1 < corners.size() ? corners[course.branch_leg + 1].at
                                                  : end_of_branch(units, walker);
  }
  const Route* trunk = trunk_of(units, walker);
  const bool more = trunk != nullptr && course.trunk_leg + 1 < trunk->corners.size();
  return more ? in_lane(trunk->corners[course.trunk_leg + 1], course.lane) : walker.goal;
}

bool sees(const Units& units, Row row, Vec3 point) {
  return units.bodies.surface(row).trace(units.bodies.footing(row), point).clear == Answer::yes;
}

/// False if this takes it off the end of the trunk: nothing has yet looked at the way from there to its goal.
bool next_leg(const Units& units, Row row, Walker& walker) {
  const bool branching = on_branch(units, walker);
  if (branching) {
    ++walker.course.branch_leg;
  } else {
    walker.course.branch_leg = kBehind;
    ++walker.course.trunk_leg;
  }
  take_aim(units, row, walker);
  return branching || !walker.course.last_leg;
}

}  // namespace

const Route* trunk_of(const Units& units, const Walker& walker) {
  const Route* trunk = units.routes.find(walker.course.trunk);
  return trunk != nullptr && walker.course.trunk_leg < trunk->corners.size() ? trunk : nullptr;
}

const Route* branch_of(const Units& units, const Walker& walker) {
  return walker.course.branch_leg == kBehind ? nullptr : units.routes.find(walker.course.branch);
}

Vec3 end_of_branch(const Units& units, const Walker& walker) {
  const Crossing* crossing = crossing_of(units, walker);
  return crossing != nullptr ? crossing->from : joining_point(units, walker);
}

Vec3 joining_point(const Units& units, const Walker& walker) {
  const Route* trunk = trunk_of(units, walker);
  return trunk != nullptr ? in_lane(trunk->corners[walker.course.trunk_leg], walker.course.lane)
                          : walker.goal;
}

float beyond_branch(const Units& units, const Walker& walker) {
  if (const Crossing* crossing = crossing_of(units, walker))
    return distance(crossing->from, crossing->to) + crossing->beyond;
  const Route* trunk = trunk_of(units, walker);
  return trunk != nullptr ? trunk->corners[walker.course.trunk_leg].to_go + distance(trunk->end, walker.goal)
                          : 0;
}

float exact_to_go(const Units& units, const Walker& walker, Vec3 from) {
  const Route* branch = branch_of(units, walker);
  if (branch == nullptr || branch->is_exact()) return kEndless;
  return to_go(walker, from) - beyond_branch(units, walker) - branch->corners[branch->exact_until].to_go;
}

void take_aim(const Units& units, Row row, Walker& walker) {
  Course& course = walker.course;
  const Route* branch = branch_of(units, walker);
  const Route* trunk = trunk_of(units, walker);
  course.has_narrows =
      (branch != nullptr && !branch->narrows.empty()) || (trunk != nullptr && !trunk->narrows.empty());
  course.is_coarse = branch != nullptr && !branch->is_exact();
  course.aim = end_of_branch(units, walker);
  course.beyond = beyond_branch(units, walker);
  course.at_link = crossing_of(units, walker) != nullptr;
  course.last_leg = trunk == nullptr && !course.at_link;
  if (trunk != nullptr) course.bends_right = trunk->corners[course.trunk_leg].turns_right;
  if (branch != nullptr && course.branch_leg < branch->corners.size()) {
    course.aim = branch->corners[course.branch_leg].at;
    course.beyond += branch->corners[course.branch_leg].to_go;
    course.bends_right = branch->corners[course.branch_leg].turns_right;
    course.last_leg = course.at_link = false;
  }
  course.bend_speed = course.at_link ? kSpeedAtLink : 0;
  if (course.last_leg || course.at_link) return;

  // A wall's corner is several small turns, so the bend is taken from a point a little past it.
  Vec3 after = after_aim(units, walker);
  if (on_branch(units, walker)) {
    const Route& route = units.routes[course.branch];
    for (std::size_t leg = course.branch_leg + 2;
         leg <= route.corners.size() && distance(course.aim, after) < 1.5F; ++leg) {
      after = leg < route.corners.size() ? route.corners[leg].at : route.end;
    }
  }
  const Vec2 in = direction(between(units.bodies.positions[row], course.aim));
  const float bend = std::max(1 - dot(in, direction(between(course.aim, after))), 0.01F);
  course.bend_speed = std::sqrt(kDrift * acceleration(units.bodies.rows[row].profile) / bend);
}

bool round_corner(const Units& units, Row row, Walker& walker) {
  const Vec3 here = units.bodies.footing(row);
  const Physique& profile = units.bodies.rows[row].profile;
  while (!walker.course.last_leg && !walker.course.at_link) {
    if (const Route* branch = walker.course.is_coarse ? branch_of(units, walker) : nullptr;
        branch != nullptr && walker.course.branch_leg >= branch->exact_until)
      return exact_to_go(units, walker, here) >= kEndOfStretch;
    const Vec3 aim = walker.course.aim;
    const Vec3 next = after_aim(units, walker);
    const float off = distance(here, aim);
    const bool near = off < 2 * profile.radius + 0.2F * profile.speed;
    const bool past = dot(between(here, aim), between(aim, next)) < 0;
    const bool is_blocked = static_cast<bool>(units.bodies.rows[row].blocker);
    if (!near && !past && !is_blocked) break;
    const Trace shortcut = units.bodies.surface(row).trace(here, next);
    // A corner of dear ground is cut only by one who is at it.
    if (!shortcut.cheapest && off > (is_blocked || past ? 3 : 1) * profile.radius) break;
    if (shortcut.clear != Answer::yes) {
      // A branch hugs its corners, so the next comes into view at this one. A lane of the trunk may not.
      if (on_branch(units, walker) ? off > kOnTheCorner : !near) break;
      next_leg(units, row, walker);
      return false;
    }
    if (!next_leg(units, row, walker)) return false;
  }
  return true;
}

bool keep_aim_in_view(const Units& units, Row row, Walker& walker) {
  const Vec3 here = units.bodies.footing(row);
  Course& course = walker.course;
  const float off = distance(here, course.aim);
  if (off <= kNearView) {
    if (sees(units, row, course.aim)) return true;
  } else if (units.bodies.surface(row).trace(here, lerp(here, course.aim, kNearView / off)).fraction == 1) {
    return true;
  }
  const Route* branch = branch_of(units, walker);
  if (branch == nullptr || course.branch_leg == 0) return false;
  const Vec3 previous = branch->corners[course.branch_leg - 1].at;
  if (distance(here, previous) < 4 * kOnTheCorner || !sees(units, row, previous)) return false;
  --course.branch_leg;
  take_aim(units, row, walker);
  return true;
}

}  // namespace maniple
