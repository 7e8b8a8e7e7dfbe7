#include "units/ai/ai_control.hpp"

#include <algorithm>
#include <utility>

#include "base/angle.hpp"
#include "base/random.hpp"
#include "units/agents/goals.hpp"
#include "units/ai/exposure.hpp"
#include "units/ai/perception.hpp"
#include "units/moves/lifecycle.hpp"
#include "units/moves/unit_moves.hpp"

namespace maniple {
namespace {

constexpr std::uint64_t kRandomStream = 0x6d696e64;  // Keeps these rolls apart from the others of a tick.

const Conduct& default_conduct() {
  static const Conduct kDefault = conduct_of(Profile{});
  return kDefault;
}

bool dispatch_ai_move(const UnitContext& ctx, Row row, UnitAi& unit_ai) {
  Move& move = *move_of(ctx.registry, ctx.moves, unit_ai.who);
  const Answer found = dispatch(ctx, row, move);
  unit_ai.move.destination = move.destination;
  if (found == Answer::yes) return true;
  const bool falls_back = found == Answer::no && move.is_partial;
  if (falls_back) {
    seek_nearest_place(ctx.registry, move);
  } else {
    end_move(ctx.registry, ctx.moves, ctx.ledger, unit_ai.who,
             found == Answer::no ? Outcome::unreachable : Outcome::cancelled);
  }
  stop(ctx, row);
  return falls_back;
}

}  // namespace

UnitAi& ensure_ai(const UnitContext& ctx, Row row) {
  Id& unit_ai =
      ctx.agents[row].phase == Phase::marching ? ctx.agents.table.edit(row).ai : detach_agent(ctx, row).ai;
  if (!unit_ai)
    unit_ai = ctx.ai.units.add({ctx.bodies.ids[row], default_conduct(), ctx.bodies.floor_point(row)});
  return ctx.ai.units[unit_ai];
}

const Conduct& conduct_of(const Agents& agents, const Ai& ai, Row row) {
  const UnitAi* unit_ai = ai_of(agents, ai, row);
  return unit_ai != nullptr ? unit_ai->conduct : default_conduct();
}

void set_conduct(const UnitContext& ctx, Row row, const Conduct& conduct) {
  if (conduct == conduct_of(ctx.agents, ctx.ai, row)) return;
  const bool is_new = ai_of(ctx.agents, ctx.ai, row) == nullptr;
  UnitAi& unit_ai = ensure_ai(ctx, row);
  end_pastime(ctx, row, Outcome::cancelled);
  unit_ai.conduct = conduct;
  if (conduct.role == Role::custodian) ctx.ai.custodians.value.watch(ctx.agents[row].ai);
  if (conduct.hearing > 0) ctx.ai.listeners.value.watch(ctx.agents[row].ai);
  const Tick warm_up_ends = ctx.clock.tick + ctx.clock.ticks(conduct.warm_up);
  unit_ai.warm_up_ends = is_new ? warm_up_ends : std::min(unit_ai.warm_up_ends, warm_up_ends);
  ctx.agents.table.edit(row).is_stationary = conduct.operation == Operation::stationary;
}

void set_group(const UnitContext& ctx, Row row, Id group) {
  UnitAi& unit_ai = ensure_ai(ctx, row);
  ctx.ai.by_group.value.remove(std::exchange(unit_ai.group, group), ctx.agents[row].ai);
  ctx.ai.by_group.value.add(group, ctx.agents[row].ai);
}

bool is_on_ai_move(const Registry& registry, const Moves& moves, const UnitAi& unit_ai) {
  return is_on_move(registry, moves, unit_ai.who, unit_ai.move);
}

void end_pastime(const UnitContext& ctx, Row row, Outcome why) {
  UnitAi* unit_ai = ai_of(ctx.agents, ctx.ai, row);
  if (unit_ai == nullptr) return;
  if (is_on_ai_move(ctx.registry, ctx.moves, *unit_ai)) {
    end_move(ctx.registry, ctx.moves, ctx.ledger, unit_ai->who, why);
    stop(ctx, row);
  }
  undock(ctx.registry, ctx.ledger, *unit_ai);
  unit_ai->pastime = Pastime::none;
  unit_ai->move = {};
  unit_ai->subject = {};
  unit_ai->waits_for_subject = false;
  if (unit_ai->investigation.stage != InvestigationStage::none)
    unit_ai->investigation.stage = InvestigationStage::leaving;
}

void undock(Registry& registry, Ledger& ledger, UnitAi& unit_ai) {
  const Id charger = std::exchange(unit_ai.charger, {});
  if (!charger) return;
  if (registry.entities.contains(charger))
    ledger.release(ledger.holder(resource_of(charger, ResourceKind::reservation)), Outcome::cancelled);
  if (unit_ai.pastime == Pastime::docked)
    registry.pending_events.push_back({.kind = EventKind::undocked, .who = unit_ai.who, .target = charger});
}

void end_stun(Registry& registry, Ledger& ledger, UnitAi& unit_ai) {
  if (!unit_ai.stunned) return;
  ledger.release(std::exchange(unit_ai.stun_lease, {}), Outcome::cancelled);
  registry.pending_events.push_back(
      {.kind = EventKind::stun_ended, .who = unit_ai.who, .target = std::exchange(unit_ai.stunned, {})});
}

bool is_stunned(const UnitView& ctx, Id player) {
  const Ledger& ledger = ctx.ledger;
  for (Id lease = ledger.holder(resource_of(player, ResourceKind::control)); lease;
       lease = ledger.leases[lease].next_holder) {
    const std::optional<Row> owner = ctx.registry.find_row(ledger.leases[lease].terms.owner);
    const UnitAi* unit_ai = owner ? ai_of(ctx.agents, ctx.ai, *owner) : nullptr;
    if (unit_ai != nullptr && unit_ai->stun_lease == lease) return true;
  }
  return false;
}

void remove_ai(const UnitContext& ctx, Row row) {
  if (ctx.agents[row].is_player) forget_exposure(ctx.ai, ctx.bodies.ids[row]);
  UnitAi* unit_ai = ai_of(ctx.agents, ctx.ai, row);
  if (unit_ai == nullptr) return;
  end_pastime(ctx, row, Outcome::removed);
  end_stun(ctx.registry, ctx.ledger, *unit_ai);
  for (const TargetMemory& memory : unit_ai->memories) {
    if (memory.in_sight) report_sight(ctx.registry, EventKind::sight_lost, *unit_ai, memory);
  }
  ctx.ai.by_group.value.remove(unit_ai->group, ctx.agents[row].ai);
  ctx.ai.patrols.remove(unit_ai->patrol);
  ctx.ai.units.remove(std::exchange(ctx.agents.table.edit(row).ai, {}));
}

bool start_ai_move(const UnitContext& ctx, Row row, UnitAi& unit_ai, Move move) {
  move.who = move.owner = unit_ai.who;
  if (move.is_partial)
    move.tracked_goal = ctx.registry.tracked_goals.add({.fallback = {.asked = move.destination}});
  move.destination = resolve_goal(ctx.bodies, row, move).destination;
  unit_ai.move = {unit_ai.who, unit_ai.who, start_move(ctx, move), move.destination};
  return dispatch_ai_move(ctx, row, unit_ai);
}

void redirect_ai_move(const UnitContext& ctx, Row row, UnitAi& unit_ai, Vec3 to) {
  Move& move = *move_of(ctx.registry, ctx.moves, unit_ai.who);
  if (move.is_partial) {
    Fallback& fallback = fallback_of(ctx.registry, move);
    fallback = {.asked = to, .place = fallback.place, .miss = kUnmeasured, .is_queued = fallback.is_queued};
  }
  // A unit that is short of its goal carries on, until the search has found the place nearest to the new one.
  if (move.reach != GoalReach::whole) return;
  move.set_destination(to);
  dispatch_ai_move(ctx, row, unit_ai);
}

void turn_to(const AgentContext& ctx, Row row, Vec2 facing) {
  Agent& agent = detach_agent(ctx, row);
  if (agent.phase == Phase::standing || agent.phase == Phase::stopping) agent.final_facing = facing;
}

float roll_for(const UnitView& ctx, const UnitAi& unit_ai, std::uint64_t which) {
  return random01(ctx.ai.seed ^ (kRandomStream << 8U | which), unit_ai.who.index, ctx.clock.tick);
}

void look_around(const UnitContext& ctx, Row row, UnitAi& unit_ai) {
  const Tick now = ctx.clock.tick;
  if (now < unit_ai.next_glance || now >= unit_ai.until) return;
  // Always turn the same way, so that a few glances cover all sides.
  const Vec2 turn =
      rotation((0.3F + 0.4F * roll_for(ctx, unit_ai, 3)) * (unit_ai.until % 2 == 0 ? kPi : -kPi));
  turn_to(ctx, row, direction(turned(flat(ctx.bodies.facings[row]), turn)));
  unit_ai.next_glance = now + ctx.clock.ticks(kGlanceInterval * (0.7F + 0.6F * roll_for(ctx, unit_ai, 4)));
}

}  // namespace maniple
