#include "units/course.hpp"

#include <optional>

#include "units/cornering.hpp"
#include "units/steering.hpp"

namespace maniple {
namespace {

constexpr float kNearlySlowed = 1.15F;  // of the speed for a bend
constexpr float kSlightSwing = 0.05F;   // m
constexpr float kClosing = 0.05F;       // m/s
constexpr float kOnTheCorner = 0.12F;   // m
constexpr float kLeastBerth = 0.01F;    // m from a corner; its own distance from the wall
constexpr float kSpeedAtLink = 1;       // m/s
constexpr float kNearView = 6;          // m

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

bool sees(const Units& units, Row row, Vec3 point) {
  return units.bodies.surface(row).trace(units.bodies.footing(row), point).clear == Answer::yes;
}

/// False if this takes it off the end of the trunk: nothing has yet looked at the way from there to its goal.
bool next_leg(const Units& units, Row row, Walker& walker) {
  if (walker.course.rejoins) {
    take_aim(units, row, walker);
    return true;
  }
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

/// Whether a body that is still braking for its corner would swing wide if it turned now.
bool is_too_fast_to_cut(const Units& units, Row row, const Course& course, Vec3 next) {
  const Vec3 here = units.bodies.positions[row];
  const Vec2 velocity = flat(units.bodies.velocities[row]);
  const float sideways = cross(direction(between(here, next)), velocity);
  return dot(between(here, course.aim), velocity) > 0 &&
         length(velocity) > kNearlySlowed * course.bend_speed &&
         square(sideways) > 2 * acceleration(units.bodies.rows[row].profile) * kSlightSwing;
}

/// A point of a leg that is in view, and further along the leg than the body is.
std::optional<Vec3> rejoining_point(const Units& units, Row row, Vec3 from, Vec3 to) {
  const Surface& surface = units.bodies.surface(row);
  const Vec3 here = units.bodies.footing(row);
  const float size = distance(from, to);
  const float along = std::max(dot(between(from, here), direction(between(from, to))), 0.0F);
  float ahead = std::min(size - along, 2 * kNearView);
  while (ahead > kOnTheCorner) {
    ahead /= 2;
    const Vec3 point = lerp(from, to, (along + ahead) / size);
    const Trace walk = surface.trace(here, point);
    if (walk.fraction < 1) continue;
    // Between two corners the floor may rise and fall, so the leg itself tells the storey.
    if (walk.clear == Answer::yes ||
        std::abs(surface.trace(from, point).height - walk.height) <= units.bodies.rows[row].profile.step)
      return raised(flat(point), walk.height);
  }
  return std::nullopt;
}

/// Aims at a point on the way to the aim, until that comes into view.
void rejoin_at(const Units& units, Row row, Course& course, Vec3 point) {
  const float rest = distance(point, course.aim);
  const BodyParams& profile = units.bodies.rows[row].profile;
  const float for_turn = turning_speed(profile, direction(between(units.bodies.positions[row], point)),
                                       direction(between(point, course.aim)), kSlightSwing);
  course.bend_speed = std::min(braking_speed(units.clock, profile, rest, course.bend_speed), for_turn);
  course.beyond += rest;
  course.aim = point;
  course.rejoins = true;
  course.last_leg = course.at_link = false;
}

/// For a walker on a branch that cannot see the point after its aim. A branch hugs its corners, so the next
/// leg comes into view at this one; a body that has overshot, or been pushed by, makes for that leg. False if
/// the course needs a new branch.
bool pass_corner(const Units& units, Row row, Walker& walker, bool is_past) {
  const Vec2 offset = between(units.bodies.positions[row], walker.course.aim);
  const float off = length(offset);
  const float closing = dot(direction(offset), flat(units.bodies.velocities[row]));
  const bool has_overshot = closing < -kClosing && !units.bodies.rows[row].blocker;
  if (closing > kClosing || (!is_past && !has_overshot && off > kOnTheCorner)) return true;
  const std::optional<Vec3> point = rejoining_point(units, row, walker.course.aim, after_aim(units, walker));
  // A new branch from here would start with the same corner, as long as that is in view.
  if (!point && (off > kOnTheCorner || (off > kLeastBerth && sees(units, row, walker.course.aim))))
    return true;
  next_leg(units, row, walker);
  if (point) rejoin_at(units, row, walker.course, *point);
  return point.has_value();
}

/// Whether the corners after the walker's aim have yet to be worked out. After a point at which it rejoins
/// its leg comes that leg's own corner, which is known.
bool is_on_last_exact_leg(const Units& units, const Walker& walker) {
  const Route* branch = walker.course.is_coarse ? branch_of(units, walker) : nullptr;
  return branch != nullptr && walker.course.branch_leg >= branch->exact_until && !walker.course.rejoins;
}

/// One who is held up, or has been carried past a corner, can get no nearer to it, so more is allowed.
bool is_at_corner(float off, float radius, bool is_kept_off) {
  return off <= (is_kept_off ? 3.0F : 1.0F) * radius;
}

/// A corner of dear ground, or of a way round bodies, is cut only by one who is at it.
bool must_be_reached(const Course& course, const Trace& shortcut) {
  return (course.avoids_bodies || !shortcut.cheapest) && !course.rejoins;
}

}  // namespace

Vec3 after_aim(const Units& units, const Walker& walker) {
  const Course& course = walker.course;
  if (course.rejoins) {
    return on_branch(units, walker) ? units.routes[course.branch].corners[course.branch_leg].at
                                    : end_of_branch(units, walker);
  }
  if (on_branch(units, walker)) {
    const std::vector<Corner>& corners = units.routes[course.branch].corners;
    return course.branch_leg + 1 < corners.size() ? corners[course.branch_leg + 1].at
                                                  : end_of_branch(units, walker);
  }
  const Route* trunk = trunk_of(units, walker);
  const bool more = trunk != nullptr && course.trunk_leg + 1 < trunk->corners.size();
  return more ? in_lane(trunk->corners[course.trunk_leg + 1], course.lane) : walker.goal;
}

std::span<Vec3> waypoints_of(const Units& units, const Walker& walker, std::span<Vec3> points) {
  std::size_t count = 0;
  const auto add = [&](Vec3 point) {
    if (count < points.size() && (count == 0 || points[count - 1] != point)) points[count++] = point;
  };
  add(walker.course.aim);
  const Route* branch = branch_of(units, walker);
  for (std::size_t leg = walker.course.branch_leg;
       branch != nullptr && leg < branch->corners.size() && count < points.size(); ++leg)
    add(branch->corners[leg].at);
  add(end_of_branch(units, walker));
  const Route* trunk = trunk_of(units, walker);
  if (trunk == nullptr || crossing_of(units, walker) != nullptr) return points.first(count);
  for (std::size_t leg = walker.course.trunk_leg; leg < trunk->corners.size() && count < points.size(); ++leg)
    add(in_lane(trunk->corners[leg], walker.course.lane));
  add(walker.goal);
  return points.first(count);
}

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
  course.rejoins = false;
  course.has_narrows = (branch != nullptr && !branch->narrows.empty()) ||
                       (trunk != nullptr && !trunk->narrows.empty()) || crossing_of(units, walker) != nullptr;
  course.avoids_bodies = branch != nullptr && branch->avoids_bodies;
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

  const BodyParams& profile = units.bodies.rows[row].profile;
  const Vec3 here = units.bodies.positions[row];
  if (on_branch(units, walker)) {
    const Cornering cornering = walker.squad || walker.stand_off > 0 ? Cornering::brisk : Cornering::tight;
    course.bend_speed =
        cornering_speed(profile, units.routes[course.branch], course.branch_leg, here, cornering);
  } else {
    course.bend_speed = turning_speed(profile, direction(between(here, course.aim)),
                                      direction(between(course.aim, after_aim(units, walker))), kWidestSwing);
  }
}

bool round_corner(const Units& units, Row row, Walker& walker) {
  const Vec3 here = units.bodies.footing(row);
  const BodyParams& profile = units.bodies.rows[row].profile;
  while (!walker.course.last_leg && !walker.course.at_link) {
    if (is_on_last_exact_leg(units, walker)) return exact_to_go(units, walker, here) >= kEndOfStretch;
    const Vec3 aim = walker.course.aim;
    const Vec3 next = after_aim(units, walker);
    const float off = distance(here, aim);
    const bool near = off < 2 * profile.radius + 0.2F * profile.speed;
    const bool past = dot(between(here, aim), between(aim, next)) < 0;
    const bool is_blocked = static_cast<bool>(units.bodies.rows[row].blocker);
    const bool rejoins = walker.course.rejoins;
    if (!near && !past && !is_blocked && !rejoins) break;
    if (!is_blocked && is_too_fast_to_cut(units, row, walker.course, next)) break;
    const Trace shortcut = units.bodies.surface(row).trace(here, next);
    const bool is_lenient = past || (is_blocked && !walker.course.avoids_bodies);
    if (must_be_reached(walker.course, shortcut) && !is_at_corner(off, profile.radius, is_lenient)) break;
    const bool is_in_view = shortcut.clear == Answer::yes;
    if (!is_in_view && (rejoins || on_branch(units, walker))) return pass_corner(units, row, walker, past);
    // A lane of the trunk may never come into view, so one who is near its corner goes on by a new branch.
    if (!is_in_view && !near) break;
    if (!next_leg(units, row, walker) || !is_in_view) return false;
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
  take_aim(units, row, walker);
  const Vec3 start = branch->corners[course.branch_leg - 1].at;
  if (const std::optional<Vec3> point = rejoining_point(units, row, start, course.aim)) {
    rejoin_at(units, row, course, *point);
    return true;
  }
  // A body that has been pushed back round the corner has that corner ahead of it again.
  const bool is_short_of_leg = dot(between(here, start), between(start, course.aim)) > 0;
  if (!is_short_of_leg || distance(here, start) < 4 * kOnTheCorner || !sees(units, row, start)) return false;
  rejoin_at(units, row, course, start);
  return true;
}

}  // namespace maniple
