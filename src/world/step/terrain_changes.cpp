#include "world/step/terrain_changes.hpp"

#include <algorithm>

#include "units/agents/goals.hpp"
#include "units/agents/path_follower.hpp"
#include "units/off_mesh/link_traverser.hpp"
#include "units/off_mesh/readiness.hpp"
#include "world/orders.hpp"

namespace maniple {
namespace {

// m. New geometry is baked by the tile, which can shift an edge a little anywhere in that tile.
constexpr float kChangeReach = 24;
constexpr float kPathMargin = 0.3F;  // m beyond a body's radius within which a change touches its path
constexpr float kUnevenness = 1.5F;  // m by which the floor may stray from the line between two corners

bool is_near(const RegionTree& changes, Vec3 point, float reach) {
  return changes.any_of([&](const Region& region) { return gap_to(region, point) <= reach; });
}

bool touches(const RegionTree& changes, const BodyParams& params, Vec3 from, Vec3 to) {
  const float rise = std::min(kUnevenness, std::abs(to.y - from.y)) + params.step;
  return changes.any_of([&](const Region& region) {
    return meets(grown(region, params.radius + kPathMargin, params.height + rise, rise), from, to);
  });
}

/// The path between two waypoints lies in an ellipse round them, so the body is widened to that ellipse.
BodyParams params_on_leg(const Route& route, std::size_t leg, BodyParams params) {
  if (route.is_exact() || leg <= route.exact_until || route.is_provisional) return params;
  const Corner& from = route.corners[leg - 1];
  const Corner to = leg < route.corners.size() ? route.corners[leg] : Corner{.at = route.end};
  params.radius +=
      std::sqrt(std::max(square(from.to_go - to.to_go) - length_squared(offset_xz(from.at, to.at)), 0.0F)) /
      2;
  return params;
}

bool is_local_path_touched(const Bodies& bodies, const Agents& agents, const RegionTree& changes, Row row) {
  const Agent& agent = agents[row];
  const BodyParams& params = bodies.rows[row].params;
  Vec3 from = bodies.floor_point(row);
  const Route* local_path = local_path_of(agents, agent);
  if (local_path != nullptr) {
    for (std::size_t leg = agent.path.local_corner; leg < local_path->corners.size(); ++leg) {
      if (touches(changes, params_on_leg(*local_path, leg, params),
                  std::exchange(from, local_path->corners[leg].at), local_path->corners[leg].at))
        return true;
    }
    const Crossing& crossing = local_path->crossing;
    if (crossing.link && touches(changes, params, crossing.to, crossing.to)) return true;
  }
  return touches(
      changes,
      local_path != nullptr ? params_on_leg(*local_path, local_path->corners.size(), params) : params, from,
      local_path_end(agents, agent));
}

bool is_shared_path_touched(const Registry& registry, const Bodies& bodies, const Agents& agents,
                            const RegionTree& changes, const Squad& squad) {
  const Route* shared_path = agents.routes.find(squad.shared_path);
  if (shared_path == nullptr) return false;
  std::size_t rearmost = shared_path->corners.size();
  for (const Id soldier : squad.soldiers) {
    const Agent& agent = agents[registry.row(soldier)];
    if (shared_path_of(agents, agent) != nullptr)
      rearmost = std::min<std::size_t>(rearmost, agent.path.shared_corner);
  }
  if (rearmost == shared_path->corners.size()) return false;
  const BodyParams& params = bodies.rows[widest_of(registry, bodies, squad)].params;
  for (std::size_t leg = rearmost; leg < shared_path->corners.size(); ++leg) {
    const Corner& from = shared_path->corners[leg];
    const Corner next = leg + 1 < shared_path->corners.size() ? shared_path->corners[leg + 1]
                                                              : Corner{squad.anchor, squad.anchor};
    if (touches(changes, params, from.at, next.at) || touches(changes, params, from.outer, next.outer) ||
        touches(changes, params, from.at, from.outer))
      return true;
  }
  return false;
}

bool is_march_touched(const Registry& registry, const Bodies& bodies, const RegionTree& changes,
                      const Squad& squad) {
  const March& march = squad.march;
  if (!march.is_active) return false;
  BodyParams block = bodies.rows[widest_of(registry, bodies, squad)].params;
  block.radius += march.block.reach;
  // A march in the open has only two points, and any hill may lie between them.
  block.step += march.lanes.empty() ? distance_xz(march.points.front().centre, march.points.back().centre)
                                    : march.block.half_width;
  for (std::size_t leg = leg_at(march, march.along - march.block.depth); leg + 1 < march.points.size();
       ++leg) {
    if (touches(changes, block, march.points[leg].centre, march.points[leg + 1].centre)) return true;
  }
  return false;
}

void check_body(State& state, const TerrainAdapter& terrain, const RegionTree& changes, Row row) {
  const Body& body = state.bodies.rows[row];
  if (body.readiness == Readiness::on_link) {
    check_link(state, row);
  } else if (body.mover == Mover::simulated &&
             (body.readiness != Readiness::ready ||
              is_near(changes, state.bodies.positions[row],
                      std::max({kChangeReach + body.params.radius, body.flat_radius, body.clear_radius})))) {
    update_readiness(state, {state.scenery, terrain}, row);
  }
}

void check_goal_and_path(State& state, const RegionTree& changes, Row row) {
  const Agent& agent = state.agents[row];
  const Vec3 goal = goal_of(state.agents, row);
  const Body& body = state.bodies.rows[row];
  const bool has_lost_goal = agent.has_move && is_near(changes, goal, kChangeReach + body.params.radius) &&
                             state.bodies.surface(row).ground(goal).found != Answer::yes;
  if (has_lost_goal) {
    find_goals_again(state, owner_of(state.bodies, state.agents, row));
  } else if (is_under_way(agent) && !is_in_ranks(agent) && !is_pinned(body) &&
             is_local_path_touched(state.bodies, state.agents, changes, row)) {
    detach_agent(state, row).progress.reset_distance();
    request_path(state.bodies, state.agents, row);
  }
}

}  // namespace

void react_to_terrain_changes(State& state, const TerrainAdapter& terrain, RegionTree& changes) {
  if (state.terrain_changes.empty()) return;
  changes.assign(state.terrain_changes, std::identity());
  for (Row row = 0; row < state.bodies.size(); ++row) check_body(state, terrain, changes, row);
  for (Row row = 0; row < state.bodies.size(); ++row) {
    fail_if_stuck(state, row);
    check_goal_and_path(state, changes, row);
  }
  for (Squad& squad : state.squads) {
    if (is_shared_path_touched(state.registry, state.bodies, state.agents, changes, squad) ||
        is_march_touched(state.registry, state.bodies, changes, squad))
      request_slots(state.agents, squad);
  }
  for (TrackedGoal& goal : state.registry.tracked_goals.values) goal.fallback.searched = 0;
  for (Formation& formation : state.formations) {
    if (is_near(changes, formation.centre, extent_of(formation) + kChangeReach)) {
      formation.is_measured = false;
      formation.survey.restart();
    }
  }
  state.agents.path_queue.long_search.restart();
  state.terrain_changes.clear();
}

}  // namespace maniple
