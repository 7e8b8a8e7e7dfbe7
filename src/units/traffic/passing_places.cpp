#include "units/traffic/passing_places.hpp"

#include <array>

#include "base/angle.hpp"
#include "units/agents/goals.hpp"
#include "units/agents/path_follower.hpp"
#include "units/traffic/dead_ends.hpp"
#include "units/traffic/giving_way.hpp"
#include "units/traffic/progress_monitor.hpp"
#include "units/traffic/settings.hpp"

namespace maniple {
namespace {

// In radii.
constexpr float kOpeningSearchRange = 10;
constexpr float kShortDoor = 5;
constexpr float kMaxFileLength = 50;
constexpr float kNearTheFile = 6;
constexpr float kLevelWith = 3;
constexpr float kOnItsRoute = 2.5F;
constexpr float kRetreatDistance = 3.5F;
constexpr float kStep = 0.5F;

constexpr float kSideRoom = 1.25F;         // of two radii, from the pusher's line
constexpr float kTurnsIn = 1.25F;          // of that room
constexpr float kPassingPlaceTime = 0.9F;  // s
constexpr float kWedgedAfter = 0.3F;       // s
constexpr float kSlightBend = 0.8F;        // cosine
constexpr float kNoBend = 0.95F;           // cosine
constexpr float kMinRetreatSpeed = 1;      // m/s
constexpr float kMinGap = 1.05F;           // of two radii
constexpr std::size_t kWaypoints = 16;
constexpr std::array kWaysAside = {1.57F, -1.57F, 1.2F, -1.2F, 1.95F, -1.95F, 0.6F, -0.6F, 0.0F};

struct SideOpening {
  float ahead = 0;  ///< m
  Vec3 aside;
};

/// Measures a straight stretch of a passage, for a body that walks along it.
struct SingleFileProbe {
  const Surface& surface;
  float radius;
  NavQuery& nav;

  /// Whether, for `reach` metres, there is no room to pass a body of this radius.
  bool is_single(Vec3 from, Vec2 heading, float reach) const {
    const Trace walk = nav.trace(surface, from, from + heading * std::max(reach, radius / 2));
    const float size = std::max(walk.fraction * std::max(reach, radius / 2), kTiny);
    const Vec3 end = with_y(flat(from) + heading * size, walk.height);
    for (int step = 0; step <= floor_to_int(size / radius); ++step) {
      const Vec3 at = lerp(from, end, radius * static_cast<float>(step) / size);
      for (const float side : {2 * radius, -2 * radius}) {
        if (nav.trace(surface, at, at + right_of(heading) * side).fraction == 1) return false;
      }
    }
    return true;
  }
};

/// Whether `other` has been displaced from a goal that lies beyond this body's in the same straight passage.
bool goes_further_in(const Bodies& bodies, const Agents& agents, Row row, Row other, Vec2 inward,
                     NavQuery& nav) {
  const Agent& theirs = agents[other];
  const Vec3 goal = agents[row].goal;
  const Vec3 their_goal = goal_of(agents, other);
  const float radius = bodies.rows[row].params.radius;
  const bool is_out =
      (theirs.phase == Phase::standing || is_returning(theirs)) && theirs.phase != Phase::stuck;
  if (other == row || theirs.has_move || !is_out || theirs.right_of_way.return_level == 0) return false;
  const Vec2 beyond = direction(offset_xz(goal, their_goal));
  const Vec2 to_goal = offset_xz(bodies.floor_point(row), goal);
  const float their_to_go = dot(offset_xz(bodies.floor_point(other), goal), beyond);
  return dot(inward, beyond) > kSlightBend && their_to_go > dot(to_goal, beyond) - kLevelWith * radius &&
         distance_xz(goal, their_goal) < kMaxFileLength * radius &&
         std::abs(cross(beyond, to_goal)) < kNearTheFile * radius &&
         nav.trace(bodies.surface(row), goal, their_goal).clear == Answer::yes;
}

/// The nearby body, if any, that should enter the passage first.
std::optional<Row> first_to_go_in(const Bodies& bodies, const Agents& agents, Row row, Vec2 inward,
                                  NeighbourQuery& neighbours, NavQuery& nav) {
  const Vec3 here = bodies.floor_point(row);
  const float reach = kOpeningSearchRange * bodies.rows[row].params.radius;
  std::optional<Row> first;
  neighbours.for_each_within(bodies, here, reach, [&](Row other) {
    if (distance_xz(here, bodies.positions[other]) < reach &&
        goes_further_in(bodies, agents, row, other, inward, nav))
      first = std::min(first.value_or(other), other);
  });
  return first;
}

/// An idle body that this one has pushed past its goal, so that the two are in the wrong order.
std::optional<Row> pushed_too_far(const Bodies& bodies, const Agents& agents, Row row, Vec2 inward,
                                  NeighbourQuery& neighbours, NavQuery& nav) {
  const Vec3 here = bodies.floor_point(row);
  const Vec3 goal = agents[row].goal;
  const float reach = kShortDoor * bodies.rows[row].params.radius;
  std::optional<Row> found;
  neighbours.for_each_within(bodies, here, reach, [&](Row other) {
    const Agent& theirs = agents[other];
    const Vec3 there = bodies.floor_point(other);
    const bool is_displaced =
        !theirs.has_move && theirs.phase == Phase::standing && theirs.right_of_way.return_level > 0;
    if (is_displaced && distance_xz(here, there) < reach && dot(offset_xz(here, there), inward) > 0 &&
        dot(offset_xz(theirs.goal, goal), inward) > 0 &&
        nav.trace(bodies.surface(row), here, there).clear == Answer::yes)
      found = std::min(found.value_or(other), other);
  });
  return found;
}

/// The body at the back of a chain of pushes, which follows its own path.
Row lead_pusher_of(const AgentView& ctx, Row pusher) {
  for (int hops = 0;
       hops < traffic::kMaxChainLength && is_pushed_off_course(ctx.clock, ctx.bodies, ctx.agents, pusher);
       ++hops)
    pusher = ctx.registry.find_row(ctx.bodies.rows[pusher].push.by).value_or(pusher);
  return pusher;
}

/// The line along which a body is being pushed, starting behind it.
class PushLine {
 public:
  struct Point {
    Vec3 at;
    Vec2 heading;
    bool is_end = false;
  };

  /// Takes the line from the pusher's path. False unless that passes within `reach` metres of the body.
  bool follow_path(const Bodies& bodies, const Agents& agents, Row lead_pusher, Vec3 here, float reach) {
    if (agents[lead_pusher].phase != Phase::following_path) return false;
    points_[0] = bodies.floor_point(lead_pusher);
    legs_ = waypoints_of(agents, agents[lead_pusher], std::span(points_).subspan(1)).size();
    bool is_near = false;
    float gone = 0;
    for (std::size_t leg = 0; leg < legs_; ++leg) {
      const Vec2 offset = to_segment(here, points_[leg], points_[leg + 1]);
      if (length(offset) < reach) {
        is_near = true;
        reach = length(offset);
        start_ = gone + length(flat(here) + offset - flat(points_[leg]));
      }
      gone += distance_xz(points_[leg], points_[leg + 1]);
    }
    return is_near;
  }

  void follow_line(Vec3 pusher, Vec3 here, Vec3 end) {
    points_ = {pusher, here, end};
    legs_ = 2;
    start_ = distance_xz(pusher, here);
  }

  /// The point `metres` beyond the body, or else the end of the line.
  Point ahead(float metres) const {
    metres += start_;
    Vec2 heading;
    for (std::size_t leg = 0; leg < legs_; ++leg) {
      const float size = distance_xz(points_[leg], points_[leg + 1]);
      heading = direction(offset_xz(points_[leg], points_[leg + 1]), heading);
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
  float start_ = 0;  ///< m along the line to the body
};

/// The first point at which the body can step clear of the line.
std::optional<SideOpening> next_opening(const PushLine& line, const SingleFileProbe& probe, float touching) {
  const int steps = floor_to_int(kOpeningSearchRange / kStep);
  for (int step = 0; step <= steps; ++step) {
    const float ahead = kStep * probe.radius * static_cast<float>(step);
    const PushLine::Point point = line.ahead(ahead);
    for (const float turn : kWaysAside) {
      const Vec3 aside = point.at + turned(point.heading, rotation(turn)) * (kSideRoom * touching);
      if (line.is_clear_of(aside, kMinGap * touching) &&
          probe.nav.trace(probe.surface, point.at, aside).fraction == 1)
        return SideOpening{ahead, aside};
    }
    if (point.is_end) break;
  }
  return std::nullopt;
}

/// A push from which a sidestep is no escape.
struct TightPush {
  Row pusher = 0;
  Vec2 heading;  ///< The most open way on.
  bool is_retreating = false;
  bool is_wedged = false;
};

std::optional<TightPush> tight_push_on(const AgentView& ctx, Row row, NavQuery& nav) {
  const Body& body = ctx.bodies.rows[row];
  const Agent& agent = ctx.agents[row];
  const float radius = body.params.radius;
  if (!is_pushed_off_course(ctx.clock, ctx.bodies, ctx.agents, row) || !is_walled_within(body, radius) ||
      agent.phase == Phase::backing_out)
    return std::nullopt;
  const std::optional<Row> pusher = ctx.registry.find_row(body.push.by);
  const bool has_place = ctx.clock.tick < agent.passing_place.until;
  if (!pusher || (has_place && agent.passing_place.is_urgent)) return std::nullopt;
  const Surface& surface = ctx.bodies.surface(row);
  const Vec3 here = ctx.bodies.floor_point(row);
  const Vec2 away = direction(offset_xz(ctx.bodies.floor_point(*pusher), here));
  const Vec2 heading = most_open_direction(surface, here, away, {}, kOpeningSearchRange * radius, nav);
  const float touching = radius + ctx.bodies.rows[*pusher].params.radius;
  const bool is_retreating = has_place && agent.passing_place.turns_from == 0;
  // In a corner, the other leg makes the passage seem wide.
  const bool is_wedged = ctx.bodies.rows[*pusher].blocker == ctx.bodies.ids[row] &&
                         stalled_for(ctx.clock, ctx.agents, *pusher) > kWedgedAfter &&
                         ctx.clock.seconds_since(agent.progress.own_progress_tick) > kWedgedAfter &&
                         !is_wider_than(surface, here, right_of(away) * radius, nav);
  if (!is_retreating && !is_wedged && is_wider_than(surface, here, right_of(heading) * touching, nav))
    return std::nullopt;
  return TightPush{*pusher, heading, is_retreating, is_wedged};
}

}  // namespace

bool needs_passing_place(const AgentView& ctx, Row row, NavQuery& nav) {
  return tight_push_on(ctx, row, nav).has_value();
}

void find_passing_place(const AgentContext& ctx, Row row, NavQuery& nav) {
  const Body& body = ctx.bodies.rows[row];
  const std::optional<TightPush> push = tight_push_on(ctx, row, nav);
  if (!push) return;
  const auto [pusher, heading, is_retreating, is_wedged] = *push;
  Agent& agent = detach_agent(ctx, row);
  const SingleFileProbe probe = {ctx.bodies.surface(row), body.params.radius, nav};
  const bool has_place = ctx.clock.tick < agent.passing_place.until;
  const Vec3 here = ctx.bodies.floor_point(row);
  const Vec3 there = ctx.bodies.floor_point(pusher);
  const float touching = probe.radius + ctx.bodies.rows[pusher].params.radius;

  const Row lead_pusher = lead_pusher_of(ctx, pusher);
  PushLine line;
  if (!line.follow_path(ctx.bodies, ctx.agents, lead_pusher, here, kOnItsRoute * probe.radius)) {
    const Trace walk = nav.trace(probe.surface, here, here + heading * (kOpeningSearchRange * probe.radius));
    line.follow_line(
        there, here,
        with_y(flat(here) + heading * (walk.fraction * kOpeningSearchRange * probe.radius), walk.height));
  }
  const PushLine::Point onward = line.ahead(kRetreatDistance * probe.radius);
  const bool bends = dot(onward.heading, line.ahead(0).heading) < kNoBend;
  const std::optional<SideOpening> opening = next_opening(line, probe, touching);
  // In a short door, an agent with a move does better to be pushed only as far as necessary.
  const bool is_in_door =
      opening && agent.has_move && opening->ahead <= kShortDoor * probe.radius && !has_place;
  if (opening && !is_in_door && (opening->ahead <= kRetreatDistance * probe.radius || !bends)) {
    agent.passing_place = {.at = flat(opening->aside),
                           .speed = body.params.speed,
                           .turns_from = kTurnsIn * kSideRoom * touching,
                           .until = ctx.clock.tick + ctx.clock.ticks(kPassingPlaceTime)};
  } else if (is_wedged || (bends && !is_in_door)) {
    // Left to itself the body would go straight on, and be wedged in the outer corner.
    const float speed = std::max(length(flat(ctx.bodies.velocities[lead_pusher])), kMinRetreatSpeed);
    agent.passing_place = {.at = flat(onward.at),
                           .speed = speed,
                           .until = ctx.clock.tick + ctx.clock.ticks(kPassingPlaceTime / 2)};
  } else if (is_retreating) {
    agent.passing_place = {};
  }
}

void return_in_order(const AgentContext& ctx, Row row, NeighbourQuery& neighbours, NavQuery& nav) {
  Agent& agent = detach_agent(ctx, row);
  if (agent.phase != Phase::following_path || !is_returning(agent) || agent.right_of_way.return_level == 0)
    return;
  const Body& body = ctx.bodies.rows[row];
  const SingleFileProbe probe = {ctx.bodies.surface(row), body.params.radius, nav};
  const Vec3 here = ctx.bodies.floor_point(row);
  const float left = distance_to_go(agent, here);
  const bool is_last_leg = agent.path.last_leg;
  const Vec2 inward = direction(offset_xz(is_last_leg ? here : agent.path.steer_target, agent.goal));
  if (left > kMaxFileLength * probe.radius || left < kStep * probe.radius ||
      !probe.is_single(agent.goal, inward, 0))
    return;

  const bool is_inside = left < 2 * probe.radius || (is_last_leg && probe.is_single(here, inward, 0));
  if (const std::optional<Row> first =
          is_inside ? std::nullopt : first_to_go_in(ctx.bodies, ctx.agents, row, inward, neighbours, nav)) {
    agent.phase = Phase::waiting_turn;
    agent.manoeuvre.velocity = {};
    agent.progress.obstacle = ctx.bodies.ids[*first];
    return;
  }
  if (!is_last_leg || !probe.is_single(here, inward, left)) return;
  if (const std::optional<Row> other = pushed_too_far(ctx.bodies, ctx.agents, row, inward, neighbours, nav))
    push_past(ctx, row, *other, false);
}

}  // namespace maniple
