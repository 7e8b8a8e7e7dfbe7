#include "units/moves/reservations.hpp"

#include "units/agents/goals.hpp"
#include "units/ai/ai_control.hpp"
#include "units/moves/lifecycle.hpp"

namespace maniple {

Id reserver_of(const Ledger& ledger, Id unit) {
  const Lease* lease = ledger.leases.find(ledger.holder(resource_of(unit, ResourceKind::reservation)));
  return lease != nullptr ? lease->terms.owner : Id{};
}

Id attention_holder_of(const Ledger& ledger, Id unit) {
  for (const ResourceKind kind : {ResourceKind::mission, ResourceKind::attention}) {
    if (const Id lease = ledger.holder(resource_of(unit, kind))) return ledger.leases[lease].terms.owner;
  }
  return {};
}

bool is_summonable(const UnitView& ctx, Row row) {
  const Agent& agent = ctx.agents[row];
  const Id unit = ctx.bodies.ids[row];
  if (agent.is_player || agent.squad || agent.is_stationary ||
      ctx.bodies.rows[row].readiness != Readiness::ready || reserver_of(ctx.ledger, unit))
    return false;
  const UnitAi* unit_ai = ai_of(ctx.agents, ctx.ai, row);
  const Move* move = move_of(ctx.registry, ctx.moves, unit);
  return (unit_ai == nullptr ||
          (ctx.clock.tick >= unit_ai->warm_up_ends && unit_ai->conduct.role != Role::custodian)) &&
         (move == nullptr || is_leisure(move->purpose));
}

std::vector<Row> summonable_units(const UnitView& ctx, const Selection& selection) {
  const Zone* zone = ctx.registry.find(ctx.registry.zones, selection.zone);
  std::vector<Row> rows;
  for (Row row = 0; row < ctx.bodies.size(); ++row) {
    if (!is_summonable(ctx, row) || (zone != nullptr && !contains(*zone, ctx.bodies.floor_point(row))))
      continue;
    const UnitAi* unit_ai = ai_of(ctx.agents, ctx.ai, row);
    if (!selection.group || (unit_ai != nullptr && unit_ai->group == selection.group)) rows.push_back(row);
  }
  return rows;
}

void reserve_unit(const UnitContext& ctx, Group& group, Row row) {
  const Id unit = ctx.bodies.ids[row];
  end_pastime(ctx, row, Outcome::superseded);
  ctx.ledger.acquire({.resource = resource_of(unit, ResourceKind::reservation), .owner = group.id});
  group.reserved.push_back(unit);
  detach_agent(ctx, row).group = group.id;
  ctx.registry.pending_events.push_back({.kind = EventKind::unit_reserved, .who = unit, .owner = group.id});
}

Group* end_reservation(const UnitContext& ctx, Row row, Outcome why) {
  const Id unit = ctx.bodies.ids[row];
  Group* group = ctx.agents[row].is_player
                     ? nullptr
                     : ctx.registry.find(ctx.registry.groups, reserver_of(ctx.ledger, unit));
  if (group == nullptr) return nullptr;
  if (move_of(ctx.registry, ctx.moves, unit) != nullptr) {
    end_move(ctx.registry, ctx.moves, ctx.ledger, unit, why);
    stop(ctx, row);
  }
  ctx.ledger.release(ctx.ledger.holder(resource_of(unit, ResourceKind::reservation)), why);
  Agent& agent = detach_agent(ctx, row);
  agent.group = {};
  agent.is_stationary = conduct_of(ctx.agents, ctx.ai, row).operation == Operation::stationary;
  ctx.registry.pending_events.push_back({.kind = EventKind::unit_released, .who = unit, .owner = group->id});
  return group;
}

void release_unit(const UnitContext& ctx, Row row, Outcome why) {
  if (Group* group = end_reservation(ctx, row, why)) std::erase(group->reserved, ctx.bodies.ids[row]);
}

void release_all(const UnitContext& ctx, Group& group) {
  for (const Id unit : group.reserved) end_reservation(ctx, ctx.registry.row(unit), Outcome::cancelled);
  group.reserved.clear();
}

}  // namespace maniple
