#include "formations/closing_in.hpp"

#include <algorithm>

#include "base/angle.hpp"
#include "formations/members.hpp"
#include "units/agents/goals.hpp"
#include "units/agents/speed_limits.hpp"
#include "units/moves/lifecycle.hpp"

namespace maniple {
namespace {

constexpr float kSteeringRange = 5;     // m from its slot, within which a unit is steered
constexpr float kWatchingRange = 2;     // m outside the slots, within which a unit faces the subject
constexpr float kSteeringTime = 0.1F;   // s in which a unit would close the last of its way
constexpr float kHostAllowance = 1.5F;  // of the time in which a hosted body can do that
constexpr float kPassingBerth = 1.35F;  // of the two radii, at which a unit passes the subject if it can
constexpr float kTightBerth = 1.05F;    // and at the least
constexpr float kLeastSwing = 0.8F;     // cosine of the angle that a unit aims ahead by as it goes round
constexpr float kChordBulge = 1.125F;   // of the berth, at which it then aims, since it walks along a chord

/// The point that a unit heads for on its way to `goal`: that itself, or one that takes it round the subject.
/// Nothing if the level is in the way.
std::optional<Vec3> aim_of(const Formation& formation, Row row, Vec3 goal, const FormationContext& ctx) {
  const Vec3 here = ctx.bodies.floor_point(row);
  const BodyParams& body = ctx.bodies.rows[row].params;
  const auto is_walkable = [&](Vec3 to) {
    const Trace walk = ctx.nav.trace(ctx.bodies.surface(row), here, to);
    return (1 - walk.fraction) * distance_xz(here, to) < body.radius / 4 &&
           std::abs(walk.height - goal.y) < body.height / 2 + distance_xz(to, goal);
  };
  const Vec3 subject = formation.chase.subject_at;
  const float touching = body.radius + formation.subject_radius;
  const float off = distance_xz(subject, here);
  const float clear = length(to_segment(subject, here, goal));
  const Vec2 out = direction(offset_xz(subject, here), formation.facing);
  const Vec2 wanted = direction(offset_xz(subject, goal), out);
  const float widest = std::max(distance_xz(subject, goal), kPassingBerth * touching);
  for (const float berth : {widest, kPassingBerth * touching, kTightBerth * touching}) {
    const float tangent = berth / std::max(off, berth);
    const float cosine = std::min(tangent, kLeastSwing);
    if (dot(out, wanted) >= cosine || clear >= berth)
      return is_walkable(goal) ? std::optional(goal) : std::nullopt;
    const Vec2 bearing = turn_towards(out, wanted, {cosine, std::sqrt(1 - square(cosine))});
    const Vec3 aim = subject + bearing * (tangent < kLeastSwing ? berth : kChordBulge * berth);
    if (is_walkable(aim)) return aim;
  }
  return std::nullopt;
}

/// The slot's own velocity, and as much speed along `way` as is wanted and the unit has left.
Vec2 closing_velocity(Vec2 carried, Vec2 way, float wanted, float top_speed) {
  carried = clamp_length(carried, top_speed);
  const float along = dot(carried, way);
  const float left =
      std::sqrt(std::max(square(along) + square(top_speed) - length_squared(carried), 0.0F)) - along;
  return carried + way * std::min(wanted, left);
}

void steer_member(Formation& formation, FormationSlot& slot, const FormationContext& ctx) {
  const Row row = ctx.registry.row(slot.who);
  const Body& body = ctx.bodies.rows[row];
  const Vec3 here = ctx.bodies.floor_point(row);
  const Chase& chase = formation.chase;
  const bool is_near = !is_pinned(body) && distance_3d(here, slot.at) < kSteeringRange;
  const std::optional<Vec3> aim = is_near ? aim_of(formation, row, slot.at, ctx) : std::nullopt;
  Move& move = *move_of(ctx.registry, ctx.moves, slot.who);
  Agent& agent = detach_agent(ctx, row);
  agent.strafes = chase.seen == ctx.clock.tick && distance_3d(here, chase.subject_at) <
                                                      distance_xz(slot.at, chase.subject_at) + kWatchingRange;
  agent.final_facing = distance_xz(here, slot.at) < 2 * body.params.radius && chase.is_barred
                           ? slot.facing
                           : direction(offset_xz(here, chase.subject_at), slot.facing);
  if (!aim || !move.planned) {
    if (agent.phase != Phase::steered) return;
    const Place goal = ctx.bodies.surface(row).locate(slot.at, 2 * body.params.radius);
    move.set_destination(slot.move.destination = goal.found == Answer::yes ? goal.at : here);
    change_goal(ctx, row, move.destination);
    return;
  }
  if (agent.phase != Phase::steered) release_paths(ctx.agents, agent);
  agent.phase = Phase::steered;
  agent.progress = Progress::from(ctx.clock.tick);
  const float left = distance_xz(here, *aim) + distance_xz(*aim, slot.at);
  const float wanted =
      std::min(braking_speed(ctx.clock, body.params, left, 0),
               left / std::max(kSteeringTime, kHostAllowance * closing_time(ctx.clock, body)));
  agent.manoeuvre.velocity =
      closing_velocity(chase.velocity, direction(offset_xz(here, *aim)), wanted, body.params.speed);
}

}  // namespace

void steer_members(Formation& formation, const FormationContext& ctx) {
  for (FormationSlot& slot : formation.slots) {
    if (has_member(ctx.registry, ctx.ledger, formation, slot) && is_on_its_way(ctx.registry, ctx.moves, slot))
      steer_member(formation, slot, ctx);
  }
}

}  // namespace maniple
