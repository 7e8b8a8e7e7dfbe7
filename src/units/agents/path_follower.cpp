#include "units/agents/path_follower.hpp"

#include <optional>

#include "units/agents/cornering.hpp"
#include "units/agents/speed_limits.hpp"

namespace maniple {
namespace {

constexpr float kNearlySlowed = 1.15F;     // of the speed for a bend
constexpr float kSlightOvershoot = 0.05F;  // m
constexpr float kMinClosingSpeed = 0.05F;  // m/s
constexpr float kOnTheCorner = 0.12F;      // m
constexpr float kSpeedAtLink = 1;          // m/s
constexpr float kNearView = 6;             // m

Vec3 in_lane(const Corner& corner, float lane) {
  return lerp(corner.at, corner.outer, corner.turns_right ? 1 - lane : lane);
}

const Crossing* crossing_of(const Agents& agents, const Agent& agent) {
  const Route* local_path = local_path_of(agents, agent);
  return local_path != nullptr && local_path->crossing.link ? &local_path->crossing : nullptr;
}

bool is_on_local_path(const Agents& agents, const Agent& agent) {
  const Route* local_path = local_path_of(agents, agent);
  return local_path != nullptr && agent.path.local_corner < local_path->corners.size();
}

bool sees(const Bodies& bodies, Row row, Vec3 point) {
  return bodies.surface(row).trace(bodies.floor_point(row), point).clear == Answer::yes;
}

/// False if the agent leaves the end of the shared path, since the way on to its goal is not yet checked.
bool next_leg(const Bodies& bodies, const Agents& agents, Row row, Agent& agent) {
  if (agent.path.rejoins) {
    update_steer_target(bodies, agents, row, agent);
    return true;
  }
  const bool was_on_local_path = is_on_local_path(agents, agent);
  if (was_on_local_path) {
    ++agent.path.local_corner;
  } else {
    agent.path.local_corner = kPathDone;
    ++agent.path.shared_corner;
  }
  update_steer_target(bodies, agents, row, agent);
  return was_on_local_path || !agent.path.last_leg;
}

/// Whether a body that is still braking for its corner would overshoot if it turned now.
bool is_too_fast_to_cut(const Bodies& bodies, Row row, const PathFollower& path, Vec3 next) {
  const Vec3 here = bodies.positions[row];
  const Vec2 velocity = flat(bodies.velocities[row]);
  const float sideways = cross(direction(offset_xz(here, next)), velocity);
  return dot(offset_xz(here, path.steer_target), velocity) > 0 &&
         length(velocity) > kNearlySlowed * path.corner_speed &&
         square(sideways) > 2 * acceleration(bodies.rows[row].params) * kSlightOvershoot;
}

/// A visible point of a leg that is further along the leg than the body is.
std::optional<Vec3> rejoining_point(const Bodies& bodies, Row row, Vec3 from, Vec3 to) {
  const Surface& surface = bodies.surface(row);
  const Vec3 here = bodies.floor_point(row);
  const float size = distance_xz(from, to);
  const float along = std::max(dot(offset_xz(from, here), direction(offset_xz(from, to))), 0.0F);
  float ahead = std::min(size - along, 2 * kNearView);
  while (ahead > kOnTheCorner) {
    ahead /= 2;
    const Vec3 point = lerp(from, to, (along + ahead) / size);
    const Trace walk = surface.trace(here, point);
    if (walk.fraction < 1) continue;
    // The floor may rise and fall between two corners, so a trace along the leg tells the storey.
    if (walk.clear == Answer::yes ||
        std::abs(surface.trace(from, point).height - walk.height) <= bodies.rows[row].params.step)
      return with_y(flat(point), walk.height);
  }
  return std::nullopt;
}

/// Steers for `point` until the real steer target comes into view.
void rejoin_at(const Clock& clock, const Bodies& bodies, Row row, PathFollower& path, Vec3 point) {
  const float rest = distance_xz(point, path.steer_target);
  const BodyParams& params = bodies.rows[row].params;
  const float for_turn = turning_speed(params, direction(offset_xz(bodies.positions[row], point)),
                                       direction(offset_xz(point, path.steer_target)), kSlightOvershoot);
  path.corner_speed = std::min(braking_speed(clock, params, rest, path.corner_speed), for_turn);
  path.distance_beyond += rest;
  path.steer_target = point;
  path.rejoins = true;
  path.last_leg = path.at_link = false;
}

/// For an agent on a local path that cannot see the point after its steer target. A local path hugs its
/// corners, so the next leg comes into view at this corner. A body that has overshot or been pushed past
/// heads for that leg. False if the agent needs a new local path.
bool pass_corner(const Clock& clock, const Bodies& bodies, const Agents& agents, Row row, Agent& agent,
                 bool is_past) {
  const Vec2 offset = offset_xz(bodies.positions[row], agent.path.steer_target);
  const float off = length(offset);
  const float closing = dot(direction(offset), flat(bodies.velocities[row]));
  const bool has_overshot = closing < -kMinClosingSpeed && !bodies.rows[row].blocker;
  if (closing > kMinClosingSpeed || (!is_past && !has_overshot && off > kOnTheCorner)) return true;
  const std::optional<Vec3> point =
      rejoining_point(bodies, row, agent.path.steer_target, next_steer_target(agents, agent));
  // A new local path from here would start with the same corner, as long as that corner is in view.
  if (!point &&
      (off > kOnTheCorner || (off > kMinCornerOffset && sees(bodies, row, agent.path.steer_target))))
    return true;
  next_leg(bodies, agents, row, agent);
  if (point) rejoin_at(clock, bodies, row, agent.path, *point);
  return point.has_value();
}

/// Whether the corners after the steer target are still unrefined. A rejoining point is followed by its own
/// leg's corner, which is exact.
bool is_on_last_exact_leg(const Agents& agents, const Agent& agent) {
  const Route* local_path = agent.path.is_coarse ? local_path_of(agents, agent) : nullptr;
  return local_path != nullptr && agent.path.local_corner >= local_path->exact_until && !agent.path.rejoins;
}

/// A body that is blocked, or has been carried past the corner, cannot get nearer, so it is allowed more.
bool is_at_corner(float off, float radius, bool is_kept_off) {
  return off <= (is_kept_off ? 3.0F : 1.0F) * radius;
}

/// A corner that avoids costly ground or bodies may be cut only by a body that has reached it.
bool must_be_reached(const PathFollower& path, const Trace& shortcut) {
  return (path.avoids_bodies || !shortcut.cheapest) && !path.rejoins;
}

}  // namespace

Vec3 next_steer_target(const Agents& agents, const Agent& agent) {
  const PathFollower& path = agent.path;
  if (path.rejoins) {
    return is_on_local_path(agents, agent) ? agents.routes[path.local_path].corners[path.local_corner].at
                                           : local_path_end(agents, agent);
  }
  if (is_on_local_path(agents, agent)) {
    const std::vector<Corner>& corners = agents.routes[path.local_path].corners;
    return path.local_corner + 1 < corners.size() ? corners[path.local_corner + 1].at
                                                  : local_path_end(agents, agent);
  }
  const Route* shared_path = shared_path_of(agents, agent);
  const bool more = shared_path != nullptr && path.shared_corner + 1 < shared_path->corners.size();
  return more ? in_lane(shared_path->corners[path.shared_corner + 1], path.lane) : agent.goal;
}

std::span<Vec3> waypoints_of(const Agents& agents, const Agent& agent, std::span<Vec3> points) {
  std::size_t count = 0;
  const auto add = [&](Vec3 point) {
    if (count < points.size() && (count == 0 || points[count - 1] != point)) points[count++] = point;
  };
  add(agent.path.steer_target);
  const Route* local_path = local_path_of(agents, agent);
  for (std::size_t leg = agent.path.local_corner;
       local_path != nullptr && leg < local_path->corners.size() && count < points.size(); ++leg)
    add(local_path->corners[leg].at);
  add(local_path_end(agents, agent));
  const Route* shared_path = shared_path_of(agents, agent);
  if (shared_path == nullptr || crossing_of(agents, agent) != nullptr) return points.first(count);
  for (std::size_t leg = agent.path.shared_corner; leg < shared_path->corners.size() && count < points.size();
       ++leg)
    add(in_lane(shared_path->corners[leg], agent.path.lane));
  add(agent.goal);
  return points.first(count);
}

const Route* shared_path_of(const Agents& agents, const Agent& agent) {
  const Route* shared_path = agents.routes.find(agent.path.shared_path);
  return shared_path != nullptr && agent.path.shared_corner < shared_path->corners.size() ? shared_path
                                                                                          : nullptr;
}

const Route* local_path_of(const Agents& agents, const Agent& agent) {
  return agent.path.local_corner == kPathDone ? nullptr : agents.routes.find(agent.path.local_path);
}

Vec3 local_path_end(const Agents& agents, const Agent& agent) {
  const Crossing* crossing = crossing_of(agents, agent);
  return crossing != nullptr ? crossing->from : local_path_goal(agents, agent);
}

Vec3 local_path_goal(const Agents& agents, const Agent& agent) {
  const Route* shared_path = shared_path_of(agents, agent);
  return shared_path != nullptr ? in_lane(shared_path->corners[agent.path.shared_corner], agent.path.lane)
                                : agent.goal;
}

float distance_beyond_local_path(const Agents& agents, const Agent& agent) {
  if (const Crossing* crossing = crossing_of(agents, agent))
    return distance_xz(crossing->from, crossing->to) + crossing->beyond;
  const Route* shared_path = shared_path_of(agents, agent);
  return shared_path != nullptr ? shared_path->corners[agent.path.shared_corner].to_go +
                                      distance_xz(shared_path->end, agent.goal)
                                : 0;
}

float exact_distance_to_go(const Agents& agents, const Agent& agent, Vec3 from) {
  const Route* local_path = local_path_of(agents, agent);
  if (local_path == nullptr || local_path->is_exact()) return kEndless;
  return distance_to_go(agent, from) - distance_beyond_local_path(agents, agent) -
         local_path->corners[local_path->exact_until].to_go;
}

void update_steer_target(const Bodies& bodies, const Agents& agents, Row row, Agent& agent) {
  PathFollower& path = agent.path;
  const Route* local_path = local_path_of(agents, agent);
  const Route* shared_path = shared_path_of(agents, agent);
  path.rejoins = false;
  path.has_chokepoints = (local_path != nullptr && !local_path->chokepoints.empty()) ||
                         (shared_path != nullptr && !shared_path->chokepoints.empty()) ||
                         crossing_of(agents, agent) != nullptr;
  path.avoids_bodies = local_path != nullptr && local_path->avoids_bodies;
  path.is_coarse = local_path != nullptr && !local_path->is_exact();
  path.steer_target = local_path_end(agents, agent);
  path.distance_beyond = distance_beyond_local_path(agents, agent);
  path.at_link = crossing_of(agents, agent) != nullptr;
  path.last_leg = shared_path == nullptr && !path.at_link;
  if (shared_path != nullptr) path.turns_right = shared_path->corners[path.shared_corner].turns_right;
  if (local_path != nullptr && path.local_corner < local_path->corners.size()) {
    path.steer_target = local_path->corners[path.local_corner].at;
    path.distance_beyond += local_path->corners[path.local_corner].to_go;
    path.turns_right = local_path->corners[path.local_corner].turns_right;
    path.last_leg = path.at_link = false;
  }
  path.corner_speed = path.at_link ? kSpeedAtLink : 0;
  if (path.last_leg || path.at_link) return;

  const BodyParams& params = bodies.rows[row].params;
  const Vec3 here = bodies.positions[row];
  if (is_on_local_path(agents, agent)) {
    const Cornering cornering = agent.squad || agent.stand_off > 0 ? Cornering::fast : Cornering::tight;
    path.corner_speed =
        cornering_speed(params, agents.routes[path.local_path], path.local_corner, here, cornering);
  } else {
    path.corner_speed = turning_speed(
        params, direction(offset_xz(here, path.steer_target)),
        direction(offset_xz(path.steer_target, next_steer_target(agents, agent))), kMaxOvershoot);
  }
}

bool advance_corner(const Clock& clock, const Bodies& bodies, const Agents& agents, Row row, Agent& agent) {
  const Vec3 here = bodies.floor_point(row);
  const BodyParams& params = bodies.rows[row].params;
  while (!agent.path.last_leg && !agent.path.at_link) {
    if (is_on_last_exact_leg(agents, agent))
      return exact_distance_to_go(agents, agent, here) >= kEndOfStretch;
    const Vec3 target = agent.path.steer_target;
    const Vec3 next = next_steer_target(agents, agent);
    const float off = distance_xz(here, target);
    const bool near = off < 2 * params.radius + 0.2F * params.speed;
    const bool past = dot(offset_xz(here, target), offset_xz(target, next)) < 0;
    const bool is_blocked = static_cast<bool>(bodies.rows[row].blocker);
    const bool rejoins = agent.path.rejoins;
    if (!near && !past && !is_blocked && !rejoins) break;
    if (!is_blocked && is_too_fast_to_cut(bodies, row, agent.path, next)) break;
    const Trace shortcut = bodies.surface(row).trace(here, next);
    const bool is_lenient = past || (is_blocked && !agent.path.avoids_bodies);
    if (must_be_reached(agent.path, shortcut) && !is_at_corner(off, params.radius, is_lenient)) break;
    const bool is_in_view = shortcut.clear == Answer::yes;
    if (!is_in_view && (rejoins || is_on_local_path(agents, agent)))
      return pass_corner(clock, bodies, agents, row, agent, past);
    // A lane of the shared path may never come into view, so a body near its corner asks for a local path.
    if (!is_in_view && !near) break;
    if (!next_leg(bodies, agents, row, agent) || !is_in_view) return false;
  }
  return true;
}

bool keep_target_visible(const Clock& clock, const Bodies& bodies, const Agents& agents, Row row,
                         Agent& agent) {
  const Vec3 here = bodies.floor_point(row);
  PathFollower& path = agent.path;
  const float off = distance_xz(here, path.steer_target);
  if (off <= kNearView) {
    if (sees(bodies, row, path.steer_target)) return true;
  } else if (bodies.surface(row).trace(here, lerp(here, path.steer_target, kNearView / off)).fraction == 1) {
    return true;
  }
  const Route* local_path = local_path_of(agents, agent);
  if (local_path == nullptr || path.local_corner == 0) return false;
  update_steer_target(bodies, agents, row, agent);
  const Vec3 start = local_path->corners[path.local_corner - 1].at;
  if (const std::optional<Vec3> point = rejoining_point(bodies, row, start, path.steer_target)) {
    rejoin_at(clock, bodies, row, path, *point);
    return true;
  }
  // A body that has been pushed back round the corner has to pass it again.
  const bool is_short_of_leg = dot(offset_xz(here, start), offset_xz(start, path.steer_target)) > 0;
  if (!is_short_of_leg || distance_xz(here, start) < 4 * kOnTheCorner || !sees(bodies, row, start))
    return false;
  rejoin_at(clock, bodies, row, path, start);
  return true;
}

}  // namespace maniple
