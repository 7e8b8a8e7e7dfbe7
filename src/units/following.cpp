#include "units/following.hpp"

#include <algorithm>
#include <utility>

#include "units/course.hpp"
#include "units/errands.hpp"
#include "units/moves.hpp"
#include "units/moving_goal.hpp"
#include "units/path_requests.hpp"
#include "units/readiness.hpp"
#include "units/steering.hpp"

namespace maniple {
namespace {

constexpr float kTargetLeap = 2;          // m in a tick, beyond what its speed allows: it was put there
constexpr float kReportSmoothing = 0.3F;  // s; a host's reports may be sparse, or tremble
constexpr float kReactionTime = 0.15F;    // s of the target's walk that are added to the gap, to stop in
constexpr float kLeastStandOff = 0.05F;   // m
constexpr float kRousedBy = 0.1F;         // m that a target moves before a follower at rest looks again
constexpr float kHeelMargin = 1;          // m

/// m that it has yet to close.
float excess_of(const Units& units, Row row) {
  const Walker& walker = units.walkers[row];
  return to_go(walker, units.bodies.footing(row)) - walker.stand_off;
}

}  // namespace

void track_target(const Units& units, Move& move) {
  const Row row = units.row(move.target);
  const Body& body = units.bodies.rows[row];
  Tracking& tracking = move.tracking;
  const float dt = 1 / static_cast<float>(units.clock.rate);
  const Vec3 at = standing_place(units, row);
  const Vec2 step = between(std::exchange(tracking.at, at), at);
  if (body.mover == Mover::simulated) {
    tracking.velocity = is_pinned(body) ? Vec2{} : flat(units.bodies.velocities[row]);
  } else if (length(step) < kTargetLeap + 2 * body.profile.speed * dt) {
    tracking.velocity += (step * (1 / dt) - tracking.velocity) * (dt / (kReportSmoothing + dt));
    if (length(tracking.velocity) < kTiny) tracking.velocity = {};
  }
}

float matching_speed(Vec2 velocity, Vec2 heading) {
  const float speed = std::clamp(length(velocity) + 2 * dot(velocity, heading), 0.0F, length(velocity));
  return speed < kTargetAtRest ? 0 : speed;
}

float pace_kept(float lag, float given) { return std::sqrt(std::clamp(1 + lag / given, 0.0F, 1.0F)); }

float stand_off_for(const Move& move) {
  const Fallback& fallback = move.fallback;
  const float short_by = fallback.reach == Reach::whole ? 0 : span_of(fallback.place, fallback.asked);
  return std::max(move.snap - short_by, kLeastStandOff);
}

void send_follower(Units& units, Move& move, Vec3 goal) {
  const Row row = units.row(move.who);
  move.destination = goal;
  move.planned = true;
  send(units, row, {goal, {}, units.bodies.rows[row].profile.tolerance, stand_off_for(move), true});
  request_plan(units, row);
}

void aim_follower(Units& units, Move& move, Vec3 goal, bool surveys, Surveyor& surveyor, Route& scratch) {
  const Row row = units.row(move.who);
  if (!move.planned || !units.walkers[row].on_duty) {
    send_follower(units, move, goal);
    return;
  }
  move.destination = goal;
  move_goal(units, row, goal, surveys, surveyor, scratch);
  Walker& walker = own_walker(units, row);
  walker.stand_off = stand_off_for(move);
  walker.pace = 0;
  walker.speed = units.bodies.rows[row].profile.speed;
}

bool is_at_heel(const Units& units, const Move& move) {
  const Row row = units.row(move.who);
  const Body& body = units.bodies.rows[row];
  const float reach = move.snap + kHeelMargin + (kFollowTime + kReactionTime) * body.profile.speed;
  return length_squared(between(units.bodies.positions[row], move.tracking.at)) < square(reach) &&
         body.mover != Mover::host_navigates;
}

bool has_target_moved(const Units& units, Row row, const Move& move) {
  const Walker& walker = units.walkers[row];
  const bool rests = is_placed(walker) || walker.phase == Phase::halting || !walker.on_duty;
  const bool is_steered = units.bodies.rows[row].mover != Mover::host_navigates;
  const float least = !rests && is_steered && move.fallback.reach == Reach::whole ? 0 : kRousedBy;
  return span_of(move.tracking.at, move.fallback.asked) >
         std::max(least, rests ? 0 : kRenewalShare * excess_of(units, row));
}

bool is_own_company(const Units& units, Row row, Id obstacle) {
  const Move* move = move_of(units, owner_of(units, row));
  const std::optional<Row> other = units.find_row(obstacle);
  if (move == nullptr || move->purpose != Purpose::follow || !other) return false;
  const Move* others = move_of(units, owner_of(units, *other));
  return obstacle == move->target || (others != nullptr && others->target == move->target);
}

void pace_follower(Units& units, const Move& move) {
  const Row row = units.row(move.who);
  Walker& walker = own_walker(units, row);
  walker.pace = 0;
  if (!under_way(walker)) return;
  const Body& body = units.bodies.rows[row];
  const Vec3 last_turn = walker.course.last_leg ? units.bodies.positions[row] : walker.course.aim;
  const float matched = matching_speed(move.tracking.velocity, direction(between(last_turn, walker.goal)));
  walker.speed = body.profile.speed;
  if (matched == 0) return;

  // A host hears of a new goal and speed only now and then, and stops the body once it is near enough.
  const bool is_navigated = body.mover == Mover::host_navigates;
  const float delay = (is_navigated ? kNewGoalAfter : 0) + 1 / static_cast<float>(units.clock.rate);
  const float headway = matched * (kReactionTime + delay);
  const float lag = excess_of(units, row) - headway;
  const float pace = lag < 0 ? matched * pace_kept(lag, kGapGiven * move.gap + headway)
                             : matched + lag / std::max(kFollowTime, 3 * delay);
  walker.pace = std::min(pace, body.profile.speed);
  if (is_navigated) walker.speed = std::clamp(walker.pace, std::min(matched / 2, walker.speed), walker.speed);
  if (lag < body.profile.radius) walker.progress.advance(units.clock.tick);
}

}  // namespace maniple
