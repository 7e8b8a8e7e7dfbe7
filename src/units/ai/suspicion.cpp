#include "units/ai/suspicion.hpp"

#include <utility>

#include "units/ai/ai_control.hpp"
#include "units/ai/exposure.hpp"
#include "units/ai/pursuit.hpp"

namespace maniple {
namespace {

constexpr float kPointBlankShare = 0.2F;  // of the notice time, for a player at no distance

auto find_suspicion(Is<UnitAi> auto& unit_ai, Id player) {
  return std::ranges::find(unit_ai.suspicions, player, &Suspicion::target);
}

Suspicion& ensure_suspicion(const Clock& clock, UnitAi& unit_ai, Id player) {
  const auto found = find_suspicion(unit_ai, player);
  if (found != unit_ai.suspicions.end()) return *found;
  return unit_ai.suspicions.emplace_back(Suspicion{.target = player, .looked = clock.tick});
}

/// The level after a player has been in view for that many seconds more.
float raised(const UnitView& ctx, Row row, const Conduct& conduct, Row target, float level, float seconds) {
  const float farness =
      distance_3d(ctx.bodies.positions[row], ctx.bodies.positions[target]) / conduct.sight_range;
  const float needed = conduct.notice_time * (kPointBlankShare + (1 - kPointBlankShare) * farness);
  const float gained = seconds * exposure_of(ctx.ai, ctx.bodies.ids[target]).visibility;
  return gained >= (1 - level) * needed ? 1 : std::min(level + gained / needed, 1.0F);
}

}  // namespace

bool update_suspicion(const UnitContext& ctx, Row row, UnitAi& unit_ai, Row target, Contact contact) {
  const Conduct& conduct = unit_ai.conduct;
  const Id player = ctx.bodies.ids[target];
  const auto known = find_suspicion(unit_ai, player);
  const bool is_new = known == unit_ai.suspicions.end();
  if (conduct.notice_time == 0 || (is_new && contact == Contact::none)) {
    if (!is_new) unit_ai.suspicions.erase(known);
    return contact != Contact::none;
  }
  Suspicion& suspicion = ensure_suspicion(ctx.clock, unit_ai, player);
  const float seconds = ctx.clock.seconds_since(std::exchange(suspicion.looked, ctx.clock.tick));
  suspicion.has_hurt = false;
  if (contact == Contact::none) {
    if (seconds >= suspicion.level * conduct.calm_time) {
      unit_ai.suspicions.erase(known);
    } else {
      suspicion.level = std::max(suspicion.level - seconds / conduct.calm_time, 0.0F);
    }
    return false;
  }
  // A pursuer is looking for its subject, and needs no time to know them again.
  const bool is_plain =
      contact == Contact::felt || has_in_sight(unit_ai, player) || is_pursuing(unit_ai, player);
  suspicion.level = is_plain ? 1 : raised(ctx, row, conduct, target, suspicion.level, seconds);
  if (is_new && suspicion.level < 1) {
    ctx.registry.pending_events.push_back({.kind = EventKind::suspicion_raised,
                                           .who = unit_ai.who,
                                           .destination = ctx.bodies.floor_point(target),
                                           .target = player});
  }
  return suspicion.level == 1;
}

float suspicion_of(const UnitAi& unit_ai, Id player) {
  if (has_in_sight(unit_ai, player)) return 1;
  const auto found = find_suspicion(unit_ai, player);
  return found != unit_ai.suspicions.end() ? found->level : 0;
}

void note_hurt(const UnitContext& ctx, Row row, Id by) {
  UnitAi* unit_ai = ai_of(ctx.agents, ctx.ai, row);
  const std::optional<Row> attacker = ctx.registry.find_row(by);
  if (unit_ai != nullptr && is_hostile(unit_ai->conduct) && attacker && ctx.agents[*attacker].is_player)
    ensure_suspicion(ctx.clock, *unit_ai, by).has_hurt = true;
}

bool was_hurt_by(const UnitAi& unit_ai, Id player) {
  const auto found = find_suspicion(unit_ai, player);
  return found != unit_ai.suspicions.end() && found->has_hurt;
}

}  // namespace maniple
