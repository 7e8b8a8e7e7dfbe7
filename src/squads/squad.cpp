#include "squads/squad.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "base/angle.hpp"
#include "units/agents/goals.hpp"
#include "units/off_mesh/readiness.hpp"

namespace maniple {

Row nearest_to(const Registry& registry, const Bodies& bodies, const Squad& squad, Vec3 point) {
  Row nearest = 0;
  float least = std::numeric_limits<float>::max();
  for (const Id soldier : squad.soldiers) {
    const float squared = length_squared(offset_xz(bodies.positions[registry.row(soldier)], point));
    if (squared >= least) continue;
    nearest = registry.row(soldier);
    least = squared;
  }
  return nearest;
}

Vec3 leash_origin_of(const Bodies& bodies, const Agents& agents, const Squad& squad, const BlockPose& pose,
                     Row row) {
  const Agent& agent = agents[row];
  if (agent.phase == Phase::marching)
    return with_y(place_at(squad.march, pose, agents.slots[row]), bodies.rows[row].floor);
  if (!is_on_own_way(agent)) return goal_of(agents, row);
  return agents.combat[row].state == SoldierState::follow_slot ? bodies.floor_point(row) : agent.leash_origin;
}

Vec3 centre_of(const Registry& registry, const Bodies& bodies, const Squad& squad) {
  if (squad.soldiers.empty()) return squad.anchor;
  std::array<double, 3> sum{};
  for (const Id soldier : squad.soldiers) {
    const Vec3 at = bodies.floor_point(registry.row(soldier));
    sum = {sum[0] + at.x, sum[1] + at.y, sum[2] + at.z};
  }
  const auto mean = [&](double total) {
    return static_cast<float>(total / static_cast<double>(squad.soldiers.size()));
  };
  return {mean(sum[0]), mean(sum[1]), mean(sum[2])};
}

Vec3 commander_of(const Registry& registry, const Bodies& bodies, const Squad& squad) {
  if (squad.soldiers.empty() || !registry.entities[squad.id].move) return squad.anchor;
  const March& march = squad.march;
  if (!march.is_active) return bodies.floor_point(nearest_to(registry, bodies, squad, squad.anchor));
  // With lanes, the middle of the front rank is on the corridor's centre line.
  const float ahead = march.lanes.empty() ? march.block.pivot : 0;
  const BlockPose pose = pose_at(march, march.along + march.block.pivot - ahead);
  Vec3 at = with_y(pose.centre + turned(pose.forward, {ahead, -march.block.centre_offset}));
  at.y = bodies.rows[nearest_to(registry, bodies, squad, at)].floor;
  return at;
}

Vec3 slot_of(const Agents& agents, const Squad& squad, Row row) {
  return squad.march.is_active ? agents.slots[row].goal : goal_of(agents, row);
}

float slowest_speed_of(const Registry& registry, const Bodies& bodies, const Squad& squad) {
  float slowest = std::numeric_limits<float>::max();
  for (const Id soldier : squad.soldiers)
    slowest = std::min(slowest, bodies.rows[registry.row(soldier)].params.speed);
  return slowest;
}

Row widest_of(const Registry& registry, const Bodies& bodies, const Squad& squad) {
  return registry.row(std::ranges::max(
      squad.soldiers, {}, [&](Id soldier) { return bodies.rows[registry.row(soldier)].params.radius; }));
}

Agent& set_shared_agent(Agents& agents, const Squad& squad, Phase phase, bool has_move, Vec2 final_facing) {
  Agent& shared = agents.table.at(squad.shared_agent);
  shared.phase = phase;
  shared.has_move = has_move;
  shared.final_facing = final_facing;
  return shared;
}

void request_slots(Agents& agents, Squad& squad, PlanRequest request) {
  if (std::exchange(squad.plan_request, request) == PlanRequest::nothing)
    agents.path_queue.waiting.push_back(squad.id);
}

void stop(const TrafficContext& ctx, Squad& squad) {
  const BlockPose pose = pose_of(squad);
  Vec2 away;
  for (const Id soldier : squad.soldiers) {
    const Row row = ctx.registry.row(soldier);
    const bool is_away = ctx.agents.combat[row].state != SoldierState::follow_slot;
    const Vec3 leash_origin = is_away ? leash_origin_of(ctx.bodies, ctx.agents, squad, pose, row) : Vec3{};
    stop(ctx, row);
    if (!is_away) continue;
    away +=
        offset_xz(leash_origin, ctx.bodies.positions[row]) * (1 / static_cast<float>(squad.soldiers.size()));
    Agent& agent = detach_agent(ctx, row);
    agent.phase = Phase::standing;
    agent.goal = agent.path.steer_target = leash_origin;
    agent.progress.best = 0;
  }
  ctx.agents.routes.remove(std::exchange(squad.shared_path, {}));
  squad.plan_request = PlanRequest::nothing;
  squad.assignment = {};
  squad.march.is_active = squad.has_slots = false;
  set_shared_agent(ctx.agents, squad, Phase::on_slot, false, {});
  if (squad.soldiers.empty()) return;

  squad.layout.facing = squad.bearing;
  Vec2 middle;
  for (std::size_t slot = 0; slot < squad.soldiers.size(); ++slot) {
    middle += slot_offset(squad.layout, slot) * (1 / static_cast<float>(squad.soldiers.size()));
  }
  // The anchor must be on the surface, so it is traced to from the nearest soldier.
  const Vec3 wanted = centre_of(ctx.registry, ctx.bodies, squad) + -(middle + away);
  const Row nearest = nearest_to(ctx.registry, ctx.bodies, squad, wanted);
  const Vec3 from = path_start(ctx.bodies, ctx.agents, nearest);
  const Trace walk = ctx.bodies.surface(nearest).trace(from, wanted);
  squad.anchor = walk.fraction == 1 ? with_y(flat(wanted), walk.height) : from;
}

}  // namespace maniple
