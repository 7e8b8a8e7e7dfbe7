#include "units/agents/path_follower.hpp"

#include <optional>

#include "units/agents/cornering.hpp"
#include "units/agents/steering.hpp"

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

const Crossing* crossing_of(const Agents& agents, const Agent& agent) {
  const Route* branch = local_path_of(agents, agent);
  return branch != nullptr && branch->crossing.link ? &branch->crossing : nullptr;
}

bool on_branch(const Agents& agents, const Agent& agent) {
  const Route* branch = local_path_of(agents, agent);
  return branch != nullptr && agent.path.local_corner < branch->corners.size();
}

bool sees(const Bodies& bodies, Row row, Vec3 point) {
  return bodies.surface(row).trace(bodies.floor_point(row), point).clear == Answer::yes;
}

/// False if this takes it off the end of the trunk: nothing has yet looked at the way from there to its goal.
bool next_leg(const Bodies& bodies, const Agents& agents, Row row, Agent& agent) {
  if (agent.path.rejoins) {
    update_steer_target(bodies, agents, row, agent);
    return true;
  }
  const bool branching = on_branch(agents, agent);
  if (branching) {
    ++agent.path.local_corner;
  } else {
    agent.path.local_corner = kPathDone;
    ++agent.path.shared_corner;
  }
  update_steer_target(bodies, agents, row, agent);
  return branching || !agent.path.last_leg;
}

/// Whether a body that is still braking for its corner would swing wide if it turned now.
bool is_too_fast_to_cut(const Bodies& bodies, Row row, const PathFollower& course, Vec3 next) {
  const Vec3 here = bodies.positions[row];
  const Vec2 velocity = flat(bodies.velocities[row]);
  const float sideways = cross(direction(between(here, next)), velocity);
  return dot(between(here, course.steer_target), velocity) > 0 &&
         length(velocity) > kNearlySlowed * course.corner_speed &&
         square(sideways) > 2 * acceleration(bodies.rows[row].params) * kSlightSwing;
}

/// A point of a leg that is in view, and further along the leg than the body is.
std::optional<Vec3> rejoining_point(const Bodies& bodies, Row row, Vec3 from, Vec3 to) {
  const Surface& surface = bodies.surface(row);
  const Vec3 here = bodies.floor_point(row);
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
        std::abs(surface.trace(from, point).height - walk.height) <= bodies.rows[row].params.step)
      return raised(flat(point), walk.height);
  }
  return std::nullopt;
}

/// Aims at a point on the way to the aim, until that comes into view.
void rejoin_at(const Clock& clock, const Bodies& bodies, Row row, PathFollower& course, Vec3 point) {
  const float rest = distance(point, course.steer_target);
  const BodyParams& profile = bodies.rows[row].params;
  const float for_turn = turning_speed(profile, direction(between(bodies.positions[row], point)),
                                       direction(between(point, course.steer_target)), kSlightSwing);
  course.corner_speed = std::min(braking_speed(clock, profile, rest, course.corner_speed), for_turn);
  course.distance_beyond += rest;
  course.steer_target = point;
  course.rejoins = true;
  course.last_leg = course.at_link = false;
}

/// For a walker on a branch that cannot see the point after its aim. A branch hugs its corners, so the next
/// leg comes into view at this one; a body that has overshot, or been pushed by, makes for that leg. False if
/// the course needs a new branch.
bool pass_corner(const Clock& clock, const Bodies& bodies, const Agents& agents, Row row, Agent& agent,
                 bool is_past) {
  const Vec2 offset = between(bodies.positions[row], agent.path.steer_target);
  const float off = length(offset);
  const float closing = dot(direction(offset), flat(bodies.velocities[row]));
  const bool has_overshot = closing < -kClosing && !bodies.rows[row].blocker;
  if (closing > kClosing || (!is_past && !has_overshot && off > kOnTheCorner)) return true;
  const std::optional<Vec3> point =
      rejoining_point(bodies, row, agent.path.steer_target, next_steer_target(agents, agent));
  // A new branch from here would start with the same corner, as long as that is in view.
  if (!point && (off > kOnTheCorner || (off > kLeastBerth && sees(bodies, row, agent.path.steer_target))))
    return true;
  next_leg(bodies, agents, row, agent);
  if (point) rejoin_at(clock, bodies, row, agent.path, *point);
  return point.has_value();
}

/// Whether the corners after the walker's aim have yet to be worked out. After a point at which it rejoins
/// its leg comes that leg's own corner, which is known.
bool is_on_last_exact_leg(const Agents& agents, const Agent& agent) {
  const Route* branch = agent.path.is_coarse ? local_path_of(agents, agent) : nullptr;
  return branch != nullptr && agent.path.local_corner >= branch->exact_until && !agent.path.rejoins;
}

/// One who is held up, or has been carried past a corner, can get no nearer to it, so more is allowed.
bool is_at_corner(float off, float radius, bool is_kept_off) {
  return off <= (is_kept_off ? 3.0F : 1.0F) * radius;
}

/// A corner of dear ground, or of a way round bodies, is cut only by one who is at it.
bool must_be_reached(const PathFollower& course, const Trace& shortcut) {
  return (course.avoids_bodies || !shortcut.cheapest) && !course.rejoins;
}

}  // namespace

Vec3 next_steer_target(const Agents& agents, const Agent& agent) {
  const PathFollower& course = agent.path;
  if (course.rejoins) {
    return on_branch(agents, agent) ? agents.routes[course.local_path].corners[course.local_corner].at
                                    : local_path_end(agents, agent);
  }
  if (on_branch(agents, agent)) {
    const std::vector<Corner>& corners = agents.routes[course.local_path].corners;
    return course.local_corner + 1 < corners.size() ? corners[course.local_corner + 1].at
                                                    : local_path_end(agents, agent);
  }
  const Route* trunk = shared_path_of(agents, agent);
  const bool more = trunk != nullptr && course.shared_corner + 1 < trunk->corners.size();
  return more ? in_lane(trunk->corners[course.shared_corner + 1], course.lane) : agent.goal;
}

std::span<Vec3> waypoints_of(const Agents& agents, const Agent& agent, std::span<Vec3> points) {
  std::size_t count = 0;
  const auto add = [&](Vec3 point) {
    if (count < points.size() && (count == 0 || points[count - 1] != point)) points[count++] = point;
  };
  add(agent.path.steer_target);
  const Route* branch = local_path_of(agents, agent);
  for (std::size_t leg = agent.path.local_corner;
       branch != nullptr && leg < branch->corners.size() && count < points.size(); ++leg)
    add(branch->corners[leg].at);
  add(local_path_end(agents, agent));
  const Route* trunk = shared_path_of(agents, agent);
  if (trunk == nullptr || crossing_of(agents, agent) != nullptr) return points.first(count);
  for (std::size_t leg = agent.path.shared_corner; leg < trunk->corners.size() && count < points.size();
       ++leg)
    add(in_lane(trunk->corners[leg], agent.path.lane));
  add(agent.goal);
  return points.first(count);
}

const Route* shared_path_of(const Agents& agents, const Agent& agent) {
  const Route* trunk = agents.routes.find(agent.path.shared_path);
  return trunk != nullptr && agent.path.shared_corner < trunk->corners.size() ? trunk : nullptr;
}

const Route* local_path_of(const Agents& agents, const Agent& agent) {
  return agent.path.local_corner == kPathDone ? nullptr : agents.routes.find(agent.path.local_path);
}

Vec3 local_path_end(const Agents& agents, const Agent& agent) {
  const Crossing* crossing = crossing_of(agents, agent);
  return crossing != nullptr ? crossing->from : local_path_goal(agents, agent);
}

Vec3 local_path_goal(const Agents& agents, const Agent& agent) {
  const Route* trunk = shared_path_of(agents, agent);
  return trunk != nullptr ? in_lane(trunk->corners[agent.path.shared_corner], agent.path.lane) : agent.goal;
}

float distance_beyond_local_path(const Agents& agents, const Agent& agent) {
  if (const Crossing* crossing = crossing_of(agents, agent))
    return distance(crossing->from, crossing->to) + crossing->beyond;
  const Route* trunk = shared_path_of(agents, agent);
  return trunk != nullptr ? trunk->corners[agent.path.shared_corner].to_go + distance(trunk->end, agent.goal)
                          : 0;
}

float exact_distance_to_go(const Agents& agents, const Agent& agent, Vec3 from) {
  const Route* branch = local_path_of(agents, agent);
  if (branch == nullptr || branch->is_exact()) return kEndless;
  return distance_to_go(agent, from) - distance_beyond_local_path(agents, agent) -
         branch->corners[branch->exact_until].to_go;
}

void update_steer_target(const Bodies& bodies, const Agents& agents, Row row, Agent& agent) {
  PathFollower& course = agent.path;
  const Route* branch = local_path_of(agents, agent);
  const Route* trunk = shared_path_of(agents, agent);
  course.rejoins = false;
  course.has_chokepoints = (branch != nullptr && !branch->chokepoints.empty()) ||
                           (trunk != nullptr && !trunk->chokepoints.empty()) ||
                           crossing_of(agents, agent) != nullptr;
  course.avoids_bodies = branch != nullptr && branch->avoids_bodies;
  course.is_coarse = branch != nullptr && !branch->is_exact();
  course.steer_target = local_path_end(agents, agent);
  course.distance_beyond = distance_beyond_local_path(agents, agent);
  course.at_link = crossing_of(agents, agent) != nullptr;
  course.last_leg = trunk == nullptr && !course.at_link;
  if (trunk != nullptr) course.turns_right = trunk->corners[course.shared_corner].turns_right;
  if (branch != nullptr && course.local_corner < branch->corners.size()) {
    course.steer_target = branch->corners[course.local_corner].at;
    course.distance_beyond += branch->corners[course.local_corner].to_go;
    course.turns_right = branch->corners[course.local_corner].turns_right;
    course.last_leg = course.at_link = false;
  }
  course.corner_speed = course.at_link ? kSpeedAtLink : 0;
  if (course.last_leg || course.at_link) return;

  const BodyParams& profile = bodies.rows[row].params;
  const Vec3 here = bodies.positions[row];
  if (on_branch(agents, agent)) {
    const Cornering cornering = agent.squad || agent.stand_off > 0 ? Cornering::fast : Cornering::tight;
    course.corner_speed =
        cornering_speed(profile, agents.routes[course.local_path], course.local_corner, here, cornering);
  } else {
    course.corner_speed = turning_speed(
        profile, direction(between(here, course.steer_target)),
        direction(between(course.steer_target, next_steer_target(agents, agent))), kMaxOvershoot);
  }
}

bool advance_corner(const Clock& clock, const Bodies& bodies, const Agents& agents, Row row, Agent& agent) {
  const Vec3 here = bodies.floor_point(row);
  const BodyParams& profile = bodies.rows[row].params;
  while (!agent.path.last_leg && !agent.path.at_link) {
    if (is_on_last_exact_leg(agents, agent))
      return exact_distance_to_go(agents, agent, here) >= kEndOfStretch;
    const Vec3 aim = agent.path.steer_target;
    const Vec3 next = next_steer_target(agents, agent);
    const float off = distance(here, aim);
    const bool near = off < 2 * profile.radius + 0.2F * profile.speed;
    const bool past = dot(between(here, aim), between(aim, next)) < 0;
    const bool is_blocked = static_cast<bool>(bodies.rows[row].blocker);
    const bool rejoins = agent.path.rejoins;
    if (!near && !past && !is_blocked && !rejoins) break;
    if (!is_blocked && is_too_fast_to_cut(bodies, row, agent.path, next)) break;
    const Trace shortcut = bodies.surface(row).trace(here, next);
    const bool is_lenient = past || (is_blocked && !agent.path.avoids_bodies);
    if (must_be_reached(agent.path, shortcut) && !is_at_corner(off, profile.radius, is_lenient)) break;
    const bool is_in_view = shortcut.clear == Answer::yes;
    if (!is_in_view && (rejoins || on_branch(agents, agent)))
      return pass_corner(clock, bodies, agents, row, agent, past);
    // A lane of the trunk may never come into view, so one who is near its corner goes on by a new branch.
    if (!is_in_view && !near) break;
    if (!next_leg(bodies, agents, row, agent) || !is_in_view) return false;
  }
  return true;
}

bool keep_target_visible(const Clock& clock, const Bodies& bodies, const Agents& agents, Row row,
                         Agent& agent) {
  const Vec3 here = bodies.floor_point(row);
  PathFollower& course = agent.path;
  const float off = distance(here, course.steer_target);
  if (off <= kNearView) {
    if (sees(bodies, row, course.steer_target)) return true;
  } else if (bodies.surface(row).trace(here, lerp(here, course.steer_target, kNearView / off)).fraction ==
             1) {
    return true;
  }
  const Route* branch = local_path_of(agents, agent);
  if (branch == nullptr || course.local_corner == 0) return false;
  update_steer_target(bodies, agents, row, agent);
  const Vec3 start = branch->corners[course.local_corner - 1].at;
  if (const std::optional<Vec3> point = rejoining_point(bodies, row, start, course.steer_target)) {
    rejoin_at(clock, bodies, row, course, *point);
    return true;
  }
  // A body that has been pushed back round the corner has that corner ahead of it again.
  const bool is_short_of_leg = dot(between(here, start), between(start, course.steer_target)) > 0;
  if (!is_short_of_leg || distance(here, start) < 4 * kOnTheCorner || !sees(bodies, row, start)) return false;
  rejoin_at(clock, bodies, row, course, start);
  return true;
}

}  // namespace maniple
