#include "formations/subject_watch.hpp"

#include <algorithm>

#include "formations/members.hpp"
#include "formations/moving_formation.hpp"
#include "units/ai/perception.hpp"
#include "units/off_mesh/readiness.hpp"

namespace maniple {
namespace {

constexpr float kExtrapolation = 0.7F;   // s
constexpr float kHostSmoothing = 0.08F;  // s; a host's reports may be sparse or noisy
constexpr float kTeleportSpeed = 3;      // of the subject's own speed, and 30 m/s besides

bool is_subject_in_view(const Formation& formation, Row subject, const FormationContext& ctx) {
  const Perception perception(ctx.terrain, ctx.scenery);
  const auto sees = [&](Id who) {
    const std::optional<Row> row = ctx.registry.find_row(who);
    return row && (perception.sees(ctx, *row, conduct_of(ctx.agents, ctx.ai, *row), subject) ||
                   perception.touches(ctx, *row, subject));
  };
  return sees(formation.caller) || std::ranges::any_of(formation.slots, [&](const FormationSlot& slot) {
           return has_member(ctx.registry, ctx.ledger, formation, slot) && sees(slot.who);
         });
}

}  // namespace

void watch_subject(Formation& formation, const FormationContext& ctx) {
  Chase& chase = formation.chase;
  const Row row = ctx.registry.row(formation.subject);
  const Body& body = ctx.bodies.rows[row];
  const float dt = 1 / static_cast<float>(ctx.clock.rate);
  if (formation.caller && !is_subject_in_view(formation, row, ctx)) {
    if (has_lost_sight(formation, ctx.clock)) chase.subject_velocity = {};
    if (chase.subject_velocity != Vec2{})
      chase.subject_at =
          walk_towards(ctx.bodies.surface(row), ctx.nav, chase.subject_at, chase.subject_velocity * dt);
    return;
  }
  const Vec3 at = path_start(ctx.bodies, ctx.agents, row);
  const Vec2 velocity = offset_xz(std::exchange(chase.subject_at, at), at) * (1 / dt);
  const bool was_watched = std::exchange(chase.seen, ctx.clock.tick) + 1 == ctx.clock.tick;
  if (!was_watched || length(velocity) > kTeleportSpeed * (body.params.speed + 10)) return;
  const float share = body.mover == Mover::simulated ? 1 : dt / (kHostSmoothing + dt);
  chase.subject_velocity += (velocity - chase.subject_velocity) * share;
  if (length(chase.subject_velocity) < kTiny) chase.subject_velocity = {};
  chase.subject_run += length(chase.subject_velocity) * dt;
}

bool has_lost_sight(const Formation& formation, const Clock& clock) {
  return clock.seconds_since(formation.chase.seen) > kExtrapolation;
}

}  // namespace maniple
