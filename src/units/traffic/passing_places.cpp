#include "units/traffic/passing_places.hpp"
#include "units/agents/goals.hpp"

#include <array>

#include "base/angle.hpp"
#include "units/agents/path_follower.hpp"
#include "units/traffic/dead_ends.hpp"
#include "units/traffic/giving_way.hpp"
#include "units/traffic/progress_monitor.hpp"
#include "units/traffic/settings.hpp"

namespace maniple {
namespace {

// In radii.
constexpr float kLooksForRoom = 10;
constexpr float kShortDoor = 5;
constexpr float kLongestFile = 50;
constexpr float kNearTheFile = 6;
constexpr float kLevelWith = 3;
constexpr float kOnItsRoute = 2.5F;
constexpr float kRetreatsBy = 3.5F;
constexpr float kStep = 0.5F;

constexpr float kSideRoom = 1.25F;    // of two radii, from the pusher's line
constexpr float kTurnsIn = 1.25F;     // of that room
constexpr float kMakesForIt = 0.9F;   // s
constexpr float kWedgedAfter = 0.3F;  // s
constexpr float kSlightBend = 0.8F;   // cosine
constexpr float kNoBend = 0.95F;      // cosine
constexpr float kSlowestRetreat = 1;  // m/s
constexpr float kBerth = 1.05F;       // of two radii
constexpr std::size_t kWaypoints = 16;
constexpr std::array kWaysAside = {1.57F, -1.57F, 1.2F, -1.2F, 1.95F, -1.95F, 0.6F, -0.6F, 0.0F};

struct SideOpening {
  float ahead = 0;  ///< m
  Vec3 aside;
};

/// A straight stretch of a passage, for a body that walks along it.
struct File {
  const Surface& surface;
  float radius;
  NavQuery& nav;

  /// Whether there is no room for one of its size to be passed, for so many metres.
  bool is_single(Vec3 from, Vec2 heading, float reach) const {
    const Trace walk = nav.trace(surface, from, from + heading * std::max(reach, radius / 2));
    const float size = std::max(walk.fraction * std::max(reach, radius / 2), kTiny);
    const Vec3 end = raised(flat(from) + heading * size, walk.height);
    for (int step = 0; step <= floor_to_int(size / radius); ++step) {
      const Vec3 at = lerp(from, end, radius * static_cast<float>(step) / size);
      for (const float side : {2 * radius, -2 * radius}) {
        if (nav.trace(surface, at, at + right_of(heading) * side).fraction == 1) return false;
      }
    }
    return true;
  }
};

/// Whether `other` has been put out of its place, which lies past this body's in the same straight passage.
bool goes_further_in(const Bodies& bodies, const Agents& agents, Row row, Row other, Vec2 inward,
                     NavQuery& nav) {
  const Agent& its = agents[other];
  const Vec3 goal = agents[row].goal;
  const Vec3 its_goal = goal_of(agents, other);
  const float radius = bodies.rows[row].params.radius;
  const bool is_out = (its.phase == Phase::standing || is_returning(its)) && its.phase != Phase::stuck;
  if (other == row || its.has_move || !is_out || its.right_of_way.return_level == 0) return false;
  const Vec2 beyond = direction(between(goal, its_goal));
  const Vec2 to_goal = between(bodies.floor_point(row), goal);
  const float its_to_go = dot(between(bodies.floor_point(other), goal), beyond);
  return dot(inward, beyond) > kSlightBend && its_to_go > dot(to_goal, beyond) - kLevelWith * radius &&
         distance(goal, its_goal) < kLongestFile * radius &&
         std::abs(cross(beyond, to_goal)) < kNearTheFile * radius &&
         nav.trace(bodies.surface(row), goal, its_goal).clear == Answer::yes;
}

/// The body near it, if any, that should go into the passage first.
std::optional<Row> first_to_go_in(const Bodies& bodies, const Agents& agents, Row row, Vec2 inward,
                                  NeighbourQuery& neighbours, NavQuery& nav) {
  const Vec3 here = bodies.floor_point(row);
  const float reach = kLooksForRoom * bodies.rows[row].params.radius;
  std::optional<Row> first;
  neighbours.for_each_within(bodies, here, reach, [&](Row other) {
    if (distance(here, bodies.positions[other]) < reach &&
        goes_further_in(bodies, agents, row, other, inward, nav))
      first = std::min(first.value_or(other), other);
  });
  return first;
}

/// An idle body that it has driven past its own place, and whose place is behind it. The two are in the wrong
/// order.
std::optional<Row> driven_too_far(const Bodies& bodies, const Agents& agents, Row row, Vec2 inward,
                                  NeighbourQuery& neighbours, NavQuery& nav) {
  const Vec3 here = bodies.floor_point(row);
  const Vec3 goal = agents[row].goal;
  const float reach = kShortDoor * bodies.rows[row].params.radius;
  std::optional<Row> found;
  neighbours.for_each_within(bodies, here, reach, [&](Row other) {
    const Agent& its = agents[other];
    const Vec3 there = bodies.floor_point(other);
    const bool is_displaced =
        !its.has_move && its.phase == Phase::standing && its.right_of_way.return_level > 0;
    if (is_displaced && distance(here, there) < reach && dot(between(here, there), inward) > 0 &&
        dot(between(its.goal, goal), inward) > 0 &&
        nav.trace(bodies.surface(row), here, there).clear == Answer::yes)
      found = std::min(found.value_or(other), other);
  });
  return found;
}

/// The body at the back of the push, which goes its own way.
Row driver_of(const AgentView& ctx, Row pusher) {
  for (int hops = 0;
       hops < traffic::kLongestChain && is_pushed_off_course(ctx.clock, ctx.bodies, ctx.agents, pusher);
       ++hops)
    pusher = ctx.registry.find_row(ctx.bodies.rows[pusher].push.by).value_or(pusher);
  return pusher;
}

/// The line along which a body is being driven, from behind it.
class Drive {
 public:
  struct Point {
    Vec3 at;
    Vec2 heading;
    bool is_end = false;
  };

  /// False unless the driver has a course, which passes within `reach` metres of the body.
  bool follow_course(const Bodies& bodies, const Agents& agents, Row driver, Vec3 here, float reach) {
    if (agents[driver].phase != Phase::following_path) return false;
    points_[0] = bodies.floor_point(driver);
    legs_ = waypoints_of(agents, agents[driver], std::span(points_).subspan(1)).size();
    bool is_near = false;
    float gone = 0;
    for (std::size_t leg = 0; leg < legs_; ++leg) {
      const Vec2 offset = to_segment(here, points_[leg], points_[leg + 1]);
      if (length(offset) < reach) {
        is_near = true;
        reach = length(offset);
        start_ = gone + length(flat(here) + offset - flat(points_[leg]));
      }
      gone += distance(points_[leg], points_[leg + 1]);
    }
    return is_near;
  }

  void follow_line(Vec3 pusher, Vec3 here, Vec3 end) {
    points_ = {pusher, here, end};
    legs_ = 2;
    start_ = distance(pusher, here);
  }

  /// So many metres on from the body, or else the end of the line.
  Point ahead(float metres) const {
    metres += start_;
    Vec2 heading;
    for (std::size_t leg = 0; leg < legs_; ++leg) {
      const float size = distance(points_[leg], points_[leg + 1]);
      heading = direction(between(points_[leg], points_[leg + 1]), heading);
      if (metres <= size && size > kTiny)
        return {lerp(points_[leg], points_[leg + 1], metres / size), heading};
      metres -= size;
    }
    return {points_[legs_], heading, true};
  }

  bool is_clear_of(Vec3 point, float berth) const {
    for (std::size_t leg = 0; leg < legs_; ++leg) {
      if (length_squared(to_segment(point, points_[leg], points_[leg + 1])) < square(berth)) return false;
    }
    return true;
  }

 private:
  std::array<Vec3, kWaypoints> points_;
  std::size_t legs_ = 0;
  float start_ = 0;  ///< m along it, where the body is
};

/// The first place from which a body can step clear of the drive.
std::optional<SideOpening> next_opening(const Drive& drive, const File& file, float touching) {
  const int steps = floor_to_int(kLooksForRoom / kStep);
  for (int step = 0; step <= steps; ++step) {
    const float ahead = kStep * file.radius * static_cast<float>(step);
    const Drive::Point point = drive.ahead(ahead);
    for (const float turn : kWaysAside) {
      const Vec3 aside = point.at + turned(point.heading, rotation(turn)) * (kSideRoom * touching);
      if (drive.is_clear_of(aside, kBerth * touching) &&
          file.nav.trace(file.surface, point.at, aside).fraction == 1)
        return SideOpening{ahead, aside};
    }
    if (point.is_end) break;
  }
  return std::nullopt;
}

}  // namespace

void find_passing_place(const AgentContext& ctx, Row row, NavQuery& nav) {
  const Body& body = ctx.bodies.rows[row];
  const File file = {ctx.bodies.surface(row), body.params.radius, nav};
  const std::optional<Row> pusher = ctx.registry.find_row(body.push.by);
  if (!pusher || !is_pushed_off_course(ctx.clock, ctx.bodies, ctx.agents, row) ||
      !is_walled_within(body, file.radius) || ctx.agents[row].phase == Phase::backing_out)
    return;
  Agent& agent = detach_agent(ctx, row);
  const bool has_refuge = ctx.clock.tick < agent.passing_place.until;
  if (has_refuge && agent.passing_place.is_urgent) return;
  const Vec3 here = ctx.bodies.floor_point(row);
  const Vec3 there = ctx.bodies.floor_point(*pusher);
  const Vec2 heading = most_open_direction(file.surface, here, direction(between(there, here)), {},
                                           kLooksForRoom * file.radius, nav);
  const float touching = file.radius + ctx.bodies.rows[*pusher].params.radius;
  const bool is_retreating = has_refuge && agent.passing_place.turns_from == 0;
  // In a corner the other leg makes the passage seem wide.
  const bool is_wedged =
      ctx.bodies.rows[*pusher].blocker == ctx.bodies.ids[row] &&
      stalled_for(ctx.clock, ctx.agents, *pusher) > kWedgedAfter &&
      ctx.clock.seconds_since(agent.progress.own_progress_tick) > kWedgedAfter &&
      !is_wider_than(file.surface, here, right_of(direction(between(there, here))) * file.radius, nav);
  if (!is_retreating && !is_wedged && is_wider_than(file.surface, here, right_of(heading) * touching, nav))
    return;

  const Row driver = driver_of(ctx, *pusher);
  Drive drive;
  if (!drive.follow_course(ctx.bodies, ctx.agents, driver, here, kOnItsRoute * file.radius)) {
    const Trace walk = nav.trace(file.surface, here, here + heading * (kLooksForRoom * file.radius));
    drive.follow_line(
        there, here,
        raised(flat(here) + heading * (walk.fraction * kLooksForRoom * file.radius), walk.height));
  }
  const Drive::Point onward = drive.ahead(kRetreatsBy * file.radius);
  const bool bends = dot(onward.heading, drive.ahead(0).heading) < kNoBend;
  const std::optional<SideOpening> opening = next_opening(drive, file, touching);
  // In a short door, one with a move does better to be pushed only as far as it must.
  const bool is_in_door =
      opening && agent.has_move && opening->ahead <= kShortDoor * file.radius && !has_refuge;
  if (opening && !is_in_door && (opening->ahead <= kRetreatsBy * file.radius || !bends)) {
    agent.passing_place = {.at = flat(opening->aside),
                           .speed = body.params.speed,
                           .turns_from = kTurnsIn * kSideRoom * touching,
                           .until = ctx.clock.tick + ctx.clock.ticks(kMakesForIt)};
  } else if (is_wedged || (bends && !is_in_door)) {
    // Left to itself it would go straight on, and be wedged in the outer corner.
    const float speed = std::max(length(flat(ctx.bodies.velocities[driver])), kSlowestRetreat);
    agent.passing_place = {
        .at = flat(onward.at), .speed = speed, .until = ctx.clock.tick + ctx.clock.ticks(kMakesForIt / 2)};
  } else if (is_retreating) {
    agent.passing_place = {};
  }
}

void return_in_order(const AgentContext& ctx, Row row, NeighbourQuery& neighbours, NavQuery& nav) {
  Agent& agent = detach_agent(ctx, row);
  if (agent.phase != Phase::following_path || !is_returning(agent) || agent.right_of_way.return_level == 0)
    return;
  const Body& body = ctx.bodies.rows[row];
  const File file = {ctx.bodies.surface(row), body.params.radius, nav};
  const Vec3 here = ctx.bodies.floor_point(row);
  const float left = distance_to_go(agent, here);
  const bool is_last_leg = agent.path.last_leg;
  const Vec2 inward = direction(between(is_last_leg ? here : agent.path.steer_target, agent.goal));
  if (left > kLongestFile * file.radius || left < kStep * file.radius ||
      !file.is_single(agent.goal, inward, 0))
    return;

  const bool is_inside = left < 2 * file.radius || (is_last_leg && file.is_single(here, inward, 0));
  if (const std::optional<Row> first =
          is_inside ? std::nullopt : first_to_go_in(ctx.bodies, ctx.agents, row, inward, neighbours, nav)) {
    agent.phase = Phase::waiting_turn;
    agent.manoeuvre.velocity = {};
    agent.progress.obstacle = ctx.bodies.ids[*first];
    return;
  }
  if (!is_last_leg || !file.is_single(here, inward, left)) return;
  if (const std::optional<Row> other = driven_too_far(ctx.bodies, ctx.agents, row, inward, neighbours, nav))
    push_past(ctx, row, *other, false);
}

}  // namespace maniple
