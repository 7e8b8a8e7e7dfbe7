#include "units/ai/perception.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/angle.hpp"

namespace maniple {
namespace {

// Shares of a body's height.
constexpr float kEye = 0.9F;
constexpr std::array kLookedAt = {kEye, 0.5F};

Vec3 up_body(const Bodies& bodies, Row row, float share) {
  const Vec3 feet = bodies.positions[row];
  return {feet.x, feet.y + share * bodies.rows[row].params.height, feet.z};
}

}  // namespace

void report_sight(Registry& registry, EventKind kind, const UnitAi& unit_ai, const TargetMemory& memory) {
  registry.pending_events.push_back(
      {.kind = kind, .who = unit_ai.who, .destination = memory.at, .target = memory.target});
}

Vec3 eye_of(const Bodies& bodies, Row row) { return up_body(bodies, row, kEye); }

bool Perception::sees(const Bodies& bodies, Row row, const Conduct& conduct, Row target) const {
  if (!is_hostile(conduct) || bodies.rows[row].readiness == Readiness::floor_missing ||
      distance_3d(bodies.positions[row], bodies.positions[target]) >= conduct.sight_range)
    return false;
  const Vec3 eye = eye_of(bodies, row);
  const float least_cosine = rotation(radians(conduct.field_of_view / 2)).x;
  return std::ranges::any_of(kLookedAt, [&](float share) {
    const Vec3 point = up_body(bodies, target, share);
    const bool is_in_cone =
        conduct.field_of_view == 360 ||
        dot(offset_xz(eye, point), flat(bodies.facings[row])) > least_cosine * distance_3d(eye, point);
    return is_in_cone && (!conduct.direct_sight || terrain_.sight(scenery_, eye, point) == Answer::yes);
  });
}

bool Perception::is_walled_off(const Bodies& bodies, Row row, Row target) const {
  return terrain_.clearance(scenery_, up_body(bodies, row, 0.5F), up_body(bodies, target, 0.5F),
                            bodies.rows[row].params.ignores) == Answer::no;
}

std::optional<Evidence> Perception::update(const AgentContext& ctx, Row row, UnitAi& unit_ai,
                                           std::span<const Id> players) const {
  const Bodies& bodies = ctx.bodies;
  std::optional<Evidence> best;
  float least = 0;
  for (const Id player : players) {
    const Row target = ctx.registry.row(player);
    auto memory = std::ranges::find(unit_ai.memories, player, &TargetMemory::target);
    if (!sees(ctx.bodies, row, unit_ai.conduct, target)) {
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
  std::erase_if(unit_ai.memories, [&](const TargetMemory& memory) {
    if (registry.entities.contains(memory.target)) return false;
    if (memory.in_sight) report_sight(registry, EventKind::sight_lost, unit_ai, memory);
    return true;
  });
}

}  // namespace maniple
