#include "squads/slot_swaps.hpp"

#include <algorithm>
#include <utility>

#include "units/agents/goals.hpp"
#include "units/agents/path_follower.hpp"

namespace maniple {
namespace {

constexpr float kWorthSwapping = 0.2F;  // m² saved
constexpr float kTakenAfter = 1;        // s

void swap_slots(const AgentContext& ctx, Row a, Row b) {
  const Vec3 goal = goal_of(ctx.agents, a);
  std::swap(ctx.agents.slots[a].slot, ctx.agents.slots[b].slot);
  change_goal(ctx, a, goal_of(ctx.agents, b));
  change_goal(ctx, b, goal);
}

/// Round a corner straight lines tell nothing, but one who cannot get past a comrade may as well send it on.
bool is_behind_in_passage(const Clock& clock, const Agents& agents, const Agent& agent) {
  return !agent.path.last_leg && shared_path_of(agents, agent) == nullptr &&
         clock.seconds_since(agent.progress.own_progress_tick) > kTakenAfter / 2;
}

}  // namespace

void take_furthest_slot(const AgentContext& ctx, const Squad& squad, Row row) {
  const Vec3 here = ctx.bodies.positions[row];
  if (std::exchange(detach_agent(ctx, row).has_taken_far_slot, true)) return;
  Row furthest = row;
  float longest = distance(here, ctx.agents[row].goal) + ctx.bodies.rows[row].params.radius;
  for (const Id soldier : squad.soldiers) {
    const Row other = ctx.registry.row(soldier);
    const Agent& agent = ctx.agents[other];
    const float walk = distance(here, agent.goal);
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
  const Agent& comrade = ctx.agents[*other];
  if (comrade.squad != agent.squad || ctx.agents.combat[*other].state == SoldierState::engage ||
      ctx.bodies.rows[*other].readiness != Readiness::ready)
    return;
  const bool is_home = is_at_rest(comrade) || comrade.trip == Trip::returning;
  if (is_home && is_behind_in_passage(ctx.clock, ctx.agents, agent)) {
    swap_slots(ctx, row, *other);
    return;
  }
  const bool is_near_home = is_home || (comrade.phase == Phase::following_path && comrade.path.last_leg);
  if (!agent.path.last_leg || !is_near_home || (agent.right_of_way.platoon != 0 && !is_home)) return;

  const Vec3 here = ctx.bodies.floor_point(row);
  const Vec3 there = ctx.bodies.floor_point(*other);
  if (2 * dot(between(here, there), between(goal_of(ctx.agents, *other), agent.goal)) < kWorthSwapping)
    return;
  if (nav.trace(ctx.bodies.surface(row), here, goal_of(ctx.agents, *other)).clear == Answer::yes &&
      nav.trace(ctx.bodies.surface(*other), there, agent.goal).clear == Answer::yes) {
    swap_slots(ctx, row, *other);
  }
}

}  // namespace maniple
