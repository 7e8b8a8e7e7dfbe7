#include "units/ai/reactions.hpp"

#include <algorithm>

#include "units/ai/ai_control.hpp"
#include "units/ai/investigation.hpp"
#include "units/ai/pastimes.hpp"
#include "units/ai/pursuit.hpp"
#include "units/ai/suspicion.hpp"

namespace maniple {
namespace {

constexpr float kWatchTime = 1;  // s of watching after the player was last seen

void act_on_evidence(const UnitContext& ctx, Row row, UnitAi& unit_ai, const Evidence& evidence,
                     const Perception& perception, std::span<const Shield> shields) {
  const Conduct& conduct = unit_ai.conduct;
  const bool may_call = ctx.clock.tick >= std::max(ctx.ai.grace_ends, unit_ai.warm_up_ends) &&
                        ctx.bodies.rows[row].readiness == Readiness::ready;
  if (may_call && (conduct.role == Role::spotter || conduct.role == Role::general))
    call_for_support(ctx, unit_ai, evidence);
  if (!may_move_itself(conduct) || !is_autonomous(ctx, row, unit_ai)) return;
  if (conduct.role == Role::pacifier && pursue(ctx, row, unit_ai, evidence, perception, shields)) return;
  if (conduct.role == Role::pacifier || weights_of(conduct).has_activity() || unit_ai.patrol ||
      is_away_from_post(unit_ai))
    start_watching(ctx, row, unit_ai, evidence);
}

/// Whether a unit cannot wait for its turn to look: it pursues, its suspicion is changing, or it has been
/// touched or hurt by a player whom it does not see.
bool must_look_now(const UnitView& ctx, const UnitAi& unit_ai, const Perception& perception,
                   PlayerIndex& players) {
  if (unit_ai.pastime == Pastime::pursuing || is_suspicion_changing(unit_ai)) return true;
  if (!unit_ai.is_beside_player) return false;
  const Row row = ctx.registry.row(unit_ai.who);
  return std::ranges::any_of(players.players_for(ctx, row, unit_ai), [&](Id player) {
    return !has_in_sight(unit_ai, player) && perception.touches(ctx, row, ctx.registry.row(player));
  });
}

}  // namespace

void start_watching(const UnitContext& ctx, Row row, UnitAi& unit_ai, const Evidence& evidence) {
  if (unit_ai.pastime != Pastime::watching) end_pastime(ctx, row, Outcome::cancelled);
  unit_ai.pastime = Pastime::watching;
  unit_ai.subject = evidence.target();
  unit_ai.until = ctx.clock.tick + ctx.clock.ticks(kWatchTime);
  turn_to(ctx, row, direction(offset_xz(ctx.bodies.positions[row], evidence.at())));
}

void watch_for_players(const UnitContext& ctx, const Perception& perception, PlayerIndex& players,
                       std::span<const Shield> shields) {
  if (ctx.agents.players.empty()) return;
  players.invalidate();
  const Tick period = std::max<Tick>(1, ctx.clock.ticks(kPerceptionPeriod));
  ctx.ai.units.for_each([&](Id id) {
    UnitAi& unit_ai = ctx.ai.units[id];
    if (unit_ai.conduct.role == Role::custodian ||
        (!is_hostile(unit_ai.conduct) && unit_ai.memories.empty() && unit_ai.suspicions.empty()))
      return;
    if ((ctx.clock.tick + id.index) % period != 0 && !must_look_now(ctx, unit_ai, perception, players))
      return;
    const Row row = ctx.registry.row(unit_ai.who);
    if (const std::optional<Evidence> evidence =
            perception.update(ctx, row, unit_ai, players.players_for(ctx, row, unit_ai))) {
      act_on_evidence(ctx, row, unit_ai, *evidence, perception, shields);
    } else if (unit_ai.pastime == Pastime::pursuing) {
      go_to_last_seen(ctx, row, unit_ai);
    }
  });
}

}  // namespace maniple
