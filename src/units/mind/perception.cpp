#include "units/mind/perception.hpp"

#include <algorithm>
#include <utility>

#include "base/angle.hpp"

namespace maniple {
namespace {

// Shares of a body's height.
constexpr float kEye = 0.9F;
constexpr std::array kLookedAt = {kEye, 0.5F};

Vec3 up_body(const Bodies& bodies, Row row, float share) {
  const Vec3 feet = bodies.positions[row];
  return {feet.x, feet.y + share * bodies.rows[row].profile.height, feet.z};
}

}  // namespace

void report_sight(Units& units, EventKind kind, const Mind& mind, const Memory& memory) {
  units.registry.pending.push_back(
      {.kind = kind, .who = mind.who, .destination = memory.at, .target = memory.target});
}

Vec3 eye_of(const Bodies& bodies, Row row) { return up_body(bodies, row, kEye); }

bool Perception::sees(const Units& units, Row row, const Conduct& conduct, Row target) const {
  const Bodies& bodies = units.bodies;
  if (!conduct.is_hostile() || bodies.rows[row].readiness == Readiness::floor_missing ||
      span_of(bodies.positions[row], bodies.positions[target]) >= conduct.sight_range)
    return false;
  const Vec3 eye = eye_of(bodies, row);
  const float least_cosine = rotation(radians(conduct.field_of_view / 2)).x;
  return std::ranges::any_of(kLookedAt, [&](float share) {
    const Vec3 point = up_body(bodies, target, share);
    const bool is_in_cone =
        conduct.field_of_view == 360 ||
        dot(between(eye, point), flat(bodies.facings[row])) > least_cosine * span_of(eye, point);
    return is_in_cone && (!conduct.direct_sight || landscape_.sight(scenery_, eye, point) == Answer::yes);
  });
}

bool Perception::is_walled_off(const Bodies& bodies, Row row, Row target) const {
  return landscape_.clearance(scenery_, up_body(bodies, row, 0.5F), up_body(bodies, target, 0.5F),
                              bodies.rows[row].profile.ignores) == Answer::no;
}

std::optional<Evidence> Perception::look(Units& units, Row row, Mind& mind) const {
  const Bodies& bodies = units.bodies;
  std::optional<Evidence> best;
  float least = 0;
  for (const Id player : units.players) {
    const Row target = units.row(player);
    auto memory = std::ranges::find(mind.memories, player, &Memory::target);
    if (!sees(units, row, mind.conduct, target)) {
      if (memory != mind.memories.end() && std::exchange(memory->in_sight, false))
        report_sight(units, EventKind::sight_lost, mind, *memory);
      continue;
    }
    if (memory == mind.memories.end()) memory = mind.memories.insert(memory, {player});
    memory->at = bodies.footing(target);
    memory->when = units.clock.tick + 1;
    if (!std::exchange(memory->in_sight, true)) report_sight(units, EventKind::target_seen, mind, *memory);
    const float off = player == mind.subject ? -1 : span_of(bodies.positions[row], memory->at);
    if (best && off >= least) continue;
    least = off;
    best = Evidence(player, bodies.positions[target], memory->at, flat(bodies.velocities[target]));
  }
  return best;
}

void forget_the_gone(Units& units, Mind& mind) {
  std::erase_if(mind.memories, [&](const Memory& memory) {
    if (units.registry.entities.contains(memory.target)) return false;
    if (memory.in_sight) report_sight(units, EventKind::sight_lost, mind, memory);
    return true;
  });
}

}  // namespace maniple
