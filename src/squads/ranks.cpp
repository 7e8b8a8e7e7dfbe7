#include "squads/ranks.hpp"

#include "units/agents/goals.hpp"

namespace maniple {
namespace {

constexpr float kOnSlotDistance = 0.015F;  // m

bool can_share(const Agents& agents, const Squad& squad, Row row) {
  const Agent& agent = agents[row];
  return !agent.ai && !agent.hosted && !agent.off_mesh &&
         agent.combat == agents.table.at(squad.shared_agent).combat;
}

bool rests_on(const Bodies& bodies, Row row, Vec3 goal) {
  const Body& body = bodies.rows[row];
  const Vec3 at = bodies.positions[row];
  return distance_xz(at, goal) < std::min(kOnSlotDistance, body.params.tolerance / 2) && at.y == body.floor &&
         std::abs(at.y - goal.y) <= body.params.step && !body.overlapped;
}

/// The slot whose holder steps into an empty slot.
std::uint32_t successor(const Layout& layout, std::uint32_t empty, std::uint32_t last) {
  const auto files = static_cast<std::uint32_t>(file_count(layout));
  if (layout.shape == Shape::wedge && empty == 0) return 2 - last % 2;
  if (empty + files <= last) return empty + files;
  return layout.shape != Shape::wedge && empty / files == last / files ? empty + 1 : last;
}

}  // namespace

void join_ranks(const Clock& clock, Agents& agents, const Squad& squad, Row row) {
  if (agents[row].is_shared) return;
  Agent& agent = agents.table.edit(row);
  release_paths(agents, agent);
  agent.path.queued = false;
  agent.phase = Phase::marching;
  agent.trip = Trip::to_goal;
  agent.has_move = true;
  agent.stand_off = 0;
  agent.right_of_way = {.priority_number = squad.march.right_of_way.priority_number};
  agent.final_facing = squad.layout.facing;
  agent.progress = Progress::from(clock.tick, 0);
  if (can_share(agents, squad, row)) agents.table.share(row, squad.shared_agent);
}

void settle_on_slot(const Bodies& bodies, Agents& agents, const Squad& squad, Row row) {
  const Agent& agent = agents[row];
  const Agent& shared = agents.table.at(squad.shared_agent);
  if (agent.phase != Phase::standing || shared.phase != Phase::on_slot || agent.has_move != shared.has_move ||
      agent.final_facing != shared.final_facing || !can_share(agents, squad, row) ||
      !rests_on(bodies, row, agent.goal))
    return;
  agents.slots[row].goal = agent.goal;
  release_paths(agents, agents.table.edit(row));
  agents.table.share(row, squad.shared_agent);
}

void end_march(const AgentContext& ctx, Squad& squad) {
  squad.march.is_active = false;
  squad.bearing = squad.layout.facing;
  for (const Id soldier : squad.soldiers) {
    const Row row = ctx.registry.row(soldier);
    const Agent& agent = ctx.agents[row];
    ctx.bodies.rows[row].asleep = false;
    if (!is_in_ranks(agent)) {
      change_goal(ctx, row, ctx.agents.slots[row].goal);
    } else if (!agent.is_shared || !rests_on(ctx.bodies, row, ctx.agents.slots[row].goal)) {
      detach_agent(ctx, row);
    }
  }
  ctx.agents.table.at(squad.shared_agent).phase = Phase::on_slot;
}

void close_ranks(const AgentContext& ctx, Squad& squad, Row leaver) {
  std::vector<Row> holders(squad.soldiers.size());
  for (const Id soldier : squad.soldiers)
    holders[ctx.agents.slots[ctx.registry.row(soldier)].slot] = ctx.registry.row(soldier);
  const auto last = static_cast<std::uint32_t>(holders.size() - 1);
  const auto state_of = [&](Row row) {
    SlotState state = ctx.agents.slots[row];
    state.goal = slot_of(ctx.agents, squad, row);
    return state;
  };
  for (SlotState empty = state_of(leaver); empty.slot != last;) {
    const Row row = holders[successor(squad.layout, empty.slot, last)];
    const SlotState left = state_of(row);
    if (!squad.march.is_active) change_goal(ctx, row, empty.goal);
    ctx.agents.slots[row] = empty;
    empty = left;
  }
}

}  // namespace maniple
