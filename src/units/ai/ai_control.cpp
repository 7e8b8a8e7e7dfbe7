#include "units/ai/ai_control.hpp"

#include <algorithm>
#include <utility>

#include "units/agents/goals.hpp"
#include "units/ai/perception.hpp"
#include "units/moves/lifecycle.hpp"
#include "units/moves/unit_moves.hpp"

namespace maniple {
namespace {

const Conduct& default_conduct() {
  static const Conduct kDefault = conduct_of(Profile{});
  return kDefault;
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
  UnitAi* unit_ai = ai_of(ctx.agents, ctx.ai, row);
  if (unit_ai == nullptr) return;
  end_pastime(ctx, row, Outcome::removed);
  end_stun(ctx.registry, ctx.ledger, *unit_ai);
  for (const TargetMemory& memory : unit_ai->memories) {
    if (memory.in_sight) report_sight(ctx.registry, EventKind::sight_lost, *unit_ai, memory);
  }
  ctx.ai.by_group.value.remove(unit_ai->group, ctx.agents[row].ai);
  ctx.ai.units.remove(std::exchange(ctx.agents.table.edit(row).ai, {}));
}

bool start_ai_move(const UnitContext& ctx, Row row, UnitAi& unit_ai, Move move) {
  move.who = move.owner = unit_ai.who;
  move.destination = resolve_goal(ctx.bodies, row, move).destination;
  unit_ai.move = {unit_ai.who, unit_ai.who, start_move(ctx, move), move.destination};
  return redispatch_ai_move(ctx, row, unit_ai);
}

bool redispatch_ai_move(const UnitContext& ctx, Row row, UnitAi& unit_ai) {
  Move& move = *move_of(ctx.registry, ctx.moves, unit_ai.who);
  const Answer found = dispatch(ctx, row, move);
  unit_ai.move.destination = move.destination;
  if (found == Answer::yes) return true;
  end_move(ctx.registry, ctx.moves, ctx.ledger, unit_ai.who,
           found == Answer::no ? Outcome::unreachable : Outcome::cancelled);
  stop(ctx, row);
  return false;
}

void turn_to(const AgentContext& ctx, Row row, Vec2 facing) {
  Agent& agent = detach_agent(ctx, row);
  if (agent.phase == Phase::standing || agent.phase == Phase::stopping) agent.final_facing = facing;
}

}  // namespace maniple
