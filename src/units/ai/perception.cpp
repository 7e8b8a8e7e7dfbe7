#include "units/ai/perception.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/angle.hpp"
#include "units/ai/exposure.hpp"
#include "units/ai/suspicion.hpp"

namespace maniple {
namespace {

// Shares of a body's height.
constexpr float kEye = 0.9F;
constexpr std::array kLookedAt = {kEye, 0.5F};

Vec3 up_body(const UnitView& ctx, Row row, float share) {
  const Vec3 feet = ctx.bodies.positions[row];
  return {feet.x, feet.y + share * shown_height(ctx, row), feet.z};
}

bool could_soon_touch(const Bodies& bodies, Row row, Row target) {
  const BodyParams& own = bodies.rows[row].params;
  const BodyParams& other = bodies.rows[target].params;
  return distance_xz(bodies.positions[row], bodies.positions[target]) <
         touch_warning(own.radius + other.radius, own.speed + other.speed);
}

}  // namespace

void report_sight(Registry& registry, EventKind kind, const UnitAi& unit_ai, const TargetMemory& memory) {
  registry.pending_events.push_back(
      {.kind = kind, .who = unit_ai.who, .destination = memory.at, .target = memory.target});
}

bool has_in_sight(const UnitAi& unit_ai, Id player) {
  const auto memory = std::ranges::find(unit_ai.memories, player, &TargetMemory::target);
  return memory != unit_ai.memories.end() && memory->in_sight;
}

Vec3 eye_of(const Bodies& bodies, Row row) {
  const Vec3 feet = bodies.positions[row];
  return {feet.x, feet.y + kEye * bodies.rows[row].params.height, feet.z};
}

bool Perception::sees(const UnitView& ctx, Row row, const Conduct& conduct, Row target) const {
  const Bodies& bodies = ctx.bodies;
  if (bodies.rows[row].readiness == Readiness::floor_missing ||
      distance_3d(bodies.positions[row], bodies.positions[target]) >= conduct.sight_range ||
      exposure_of(ctx.ai, bodies.ids[target]).visibility == 0)
    return false;
  const Vec3 eye = eye_of(bodies, row);
  const float least_cosine = rotation(radians(conduct.field_of_view / 2)).x;
  return std::ranges::any_of(kLookedAt, [&](float share) {
    const Vec3 point = up_body(ctx, target, share);
    const bool is_in_cone =
        conduct.field_of_view == 360 ||
        dot(offset_xz(eye, point), flat(bodies.facings[row])) > least_cosine * distance_3d(eye, point);
    return is_in_cone && (!conduct.direct_sight || terrain_.sight(scenery_, eye, point) == Answer::yes);
  });
}

bool Perception::touches(const UnitView& ctx, Row row, Row target) const {
  const Bodies& bodies = ctx.bodies;
  const BodyParams& params = bodies.rows[row].params;
  const float rise = bodies.positions[target].y - bodies.positions[row].y;
  return distance_xz(bodies.positions[row], bodies.positions[target]) <=
             params.radius + bodies.rows[target].params.radius + kTouchGap &&
         rise <= params.height && -rise <= shown_height(ctx, target) && !is_walled_off(ctx, row, target);
}

bool Perception::is_walled_off(const UnitView& ctx, Row row, Row target) const {
  return terrain_.clearance(scenery_, up_body(ctx, row, 0.5F), up_body(ctx, target, 0.5F),
                            ctx.bodies.rows[row].params.ignores) == Answer::no;
}

bool Perception::notices(const UnitContext& ctx, Row row, UnitAi& unit_ai, Row target) const {
  Contact contact = Contact::none;
  if (is_hostile(unit_ai.conduct) && ctx.bodies.rows[row].readiness != Readiness::floor_missing) {
    const bool is_beside = could_soon_touch(ctx.bodies, row, target);
    unit_ai.is_beside_player = unit_ai.is_beside_player || is_beside;
    if (was_hurt_by(unit_ai, ctx.bodies.ids[target]) || (is_beside && touches(ctx, row, target))) {
      contact = Contact::felt;
    } else if (sees(ctx, row, unit_ai.conduct, target)) {
      contact = Contact::in_view;
    }
  }
  return update_suspicion(ctx, row, unit_ai, target, contact);
}

std::optional<Evidence> Perception::update(const UnitContext& ctx, Row row, UnitAi& unit_ai,
                                           std::span<const Id> players) const {
  unit_ai.is_beside_player = false;
  const Bodies& bodies = ctx.bodies;
  std::optional<Evidence> best;
  float least = 0;
  for (const Id player : players) {
    const Row target = ctx.registry.row(player);
    auto memory = std::ranges::find(unit_ai.memories, player, &TargetMemory::target);
    if (!notices(ctx, row, unit_ai, target)) {
      if (memory != unit_ai.memories.end() && std::exchange(memory->in_sight, false))
        report_sight(ctx.registry, EventKind::sight_lost, unit_ai, *memory);
      continue;
    }
    if (memory == unit_ai.memories.end()) memory = unit_ai.memories.insert(memory, {player});
    memory->at = bodies.floor_point(target);
    memory->when = ctx.clock.tick + 1;
    if (!std::exchange(memory->in_sight, true))
      report_sight(ctx.registry, EventKind::target_seen, unit_ai, *memory);
    const float off = player == unit_ai.subject ? -1 : distance_3d(bodies.positions[row], memory->at);
    if (best && off >= least) continue;
    least = off;
    best = Evidence(player, bodies.positions[target], memory->at, flat(bodies.velocities[target]));
  }
  return best;
}

void forget_removed_players(Registry& registry, UnitAi& unit_ai) {
  std::erase_if(unit_ai.suspicions,
                [&](const Suspicion& suspicion) { return !registry.entities.contains(suspicion.target); });
  std::erase_if(unit_ai.memories, [&](const TargetMemory& memory) {
    if (registry.entities.contains(memory.target)) return false;
    if (memory.in_sight) report_sight(registry, EventKind::sight_lost, unit_ai, memory);
    return true;
  });
}

}  // namespace maniple
