#include "squads/slot_swaps.hpp"

#include <utility>

#include "units/agents/goals.hpp"
#include "units/agents/path_follower.hpp"

namespace maniple {
namespace {

constexpr float kMinSwapGain = 0.2F;  // m² saved
constexpr float kBlockedTime = 1;     // s

void swap_slots(const AgentContext& ctx, Row a, Row b) {
  const Vec3 goal = goal_of(ctx.agents, a);
  std::swap(ctx.agents.slots[a].slot, ctx.agents.slots[b].slot);
  change_goal(ctx, a, goal_of(ctx.agents, b));
  change_goal(ctx, b, goal);
}

/// Whether a soldier is stuck short of its last leg. Straight distances mean nothing around a corner, but a
/// soldier that cannot get past a squadmate may as well send that squadmate on.
bool is_behind_in_passage(const Clock& clock, const Agents& agents, const Agent& agent) {
  return !agent.path.last_leg && shared_path_of(agents, agent) == nullptr &&
         clock.seconds_since(agent.progress.own_progress_tick) > kBlockedTime / 2;
}

}  // namespace

void take_furthest_slot(const AgentContext& ctx, const Squad& squad, Row row) {
  const Vec3 here = ctx.bodies.positions[row];
  if (std::exchange(detach_agent(ctx, row).has_taken_far_slot, true)) return;
  Row furthest = row;
  float longest = distance_xz(here, ctx.agents[row].goal) + ctx.bodies.rows[row].params.radius;
  for (const Id soldier : squad.soldiers) {
    const Row other = ctx.registry.row(soldier);
    const Agent& agent = ctx.agents[other];
    const float walk = distance_xz(here, agent.goal);
    const bool is_to_come = is_under_way(agent) && agent.trip == Trip::to_goal &&
                            agent.right_of_way.platoon != 0 && !agent.has_taken_far_slot;
    if (!is_to_come || walk <= longest) continue;
    furthest = other;
    longest = walk;
  }
  if (furthest != row) swap_slots(ctx, row, furthest);
}

void swap_with_blocker(const AgentContext& ctx, Row row, NavQuery& nav) {
  const Agent& agent = ctx.agents[row];
  const std::optional<Row> other = ctx.registry.find_row(ctx.bodies.rows[row].blocker);
  if (!other || agent.phase != Phase::following_path) return;
  const Agent& squadmate = ctx.agents[*other];
  if (squadmate.squad != agent.squad || ctx.agents.combat[*other].state == SoldierState::engage ||
      ctx.bodies.rows[*other].readiness != Readiness::ready)
    return;
  const bool has_arrived = is_at_rest(squadmate) || squadmate.trip == Trip::returning;
  if (has_arrived && is_behind_in_passage(ctx.clock, ctx.agents, agent)) {
    swap_slots(ctx, row, *other);
    return;
  }
  const bool is_arriving =
      has_arrived || (squadmate.phase == Phase::following_path && squadmate.path.last_leg);
  if (!agent.path.last_leg || !is_arriving || (agent.right_of_way.platoon != 0 && !has_arrived)) return;

  const Vec3 here = ctx.bodies.floor_point(row);
  const Vec3 there = ctx.bodies.floor_point(*other);
  if (2 * dot(offset_xz(here, there), offset_xz(goal_of(ctx.agents, *other), agent.goal)) < kMinSwapGain)
    return;
  if (nav.trace(ctx.bodies.surface(row), here, goal_of(ctx.agents, *other)).clear == Answer::yes &&
      nav.trace(ctx.bodies.surface(*other), there, agent.goal).clear == Answer::yes) {
    swap_slots(ctx, row, *other);
  }
}

}  // namespace maniple
