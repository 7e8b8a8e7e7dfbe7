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
constexpr float kRepercussion = 24;
constexpr float kBerth = 0.3F;       // m beyond its radius at which a body's way is touched
constexpr float kUnevenness = 1.5F;  // m by which the floor may stray from the line between two corners

bool is_near(std::span<const Region> changes, Vec3 point, float reach) {
  return std::ranges::any_of(changes, [&](const Region& region) { return gap_to(region, point) <= reach; });
}

bool touches(std::span<const Region> changes, const BodyParams& profile, Vec3 from, Vec3 to) {
  const float rise = std::min(kUnevenness, std::abs(to.y - from.y)) + profile.step;
  return std::ranges::any_of(changes, [&](const Region& region) {
    return meets(grown(region, profile.radius + kBerth, profile.height + rise, rise), from, to);
  });
}

/// The walk between two waypoints lies in an ellipse round them, so on such a leg the body counts as that
/// wide.
BodyParams profile_on(const Route& route, std::size_t leg, BodyParams profile) {
  if (route.is_exact() || leg <= route.exact_until || route.is_provisional) return profile;
  const Corner& from = route.corners[leg - 1];
  const Corner to = leg < route.corners.size() ? route.corners[leg] : Corner{.at = route.end};
  profile.radius +=
      std::sqrt(std::max(square(from.to_go - to.to_go) - length_squared(between(from.at, to.at)), 0.0F)) / 2;
  return profile;
}

bool is_branch_touched(const Bodies& bodies, const Agents& agents, std::span<const Region> changes, Row row) {
  const Agent& agent = agents[row];
  const BodyParams& profile = bodies.rows[row].params;
  Vec3 from = bodies.floor_point(row);
  const Route* branch = local_path_of(agents, agent);
  if (branch != nullptr) {
    for (std::size_t leg = agent.path.local_corner; leg < branch->corners.size(); ++leg) {
      if (touches(changes, profile_on(*branch, leg, profile), std::exchange(from, branch->corners[leg].at),
                  branch->corners[leg].at))
        return true;
    }
    const Crossing& crossing = branch->crossing;
    if (crossing.link && touches(changes, profile, crossing.to, crossing.to)) return true;
  }
  return touches(changes, branch != nullptr ? profile_on(*branch, branch->corners.size(), profile) : profile,
                 from, local_path_end(agents, agent));
}

bool is_trunk_touched(const Registry& registry, const Bodies& bodies, const Agents& agents,
                      std::span<const Region> changes, const Squad& squad) {
  const Route* trunk = agents.routes.find(squad.shared_path);
  if (trunk == nullptr) return false;
  std::size_t rearmost = trunk->corners.size();
  for (const Id soldier : squad.soldiers) {
    const Agent& agent = agents[registry.row(soldier)];
    if (shared_path_of(agents, agent) != nullptr)
      rearmost = std::min<std::size_t>(rearmost, agent.path.shared_corner);
  }
  if (rearmost == trunk->corners.size()) return false;
  const BodyParams& profile = bodies.rows[widest_of(registry, bodies, squad)].params;
  for (std::size_t leg = rearmost; leg < trunk->corners.size(); ++leg) {
    const Corner& from = trunk->corners[leg];
    const Corner next =
        leg + 1 < trunk->corners.size() ? trunk->corners[leg + 1] : Corner{squad.anchor, squad.anchor};
    if (touches(changes, profile, from.at, next.at) || touches(changes, profile, from.outer, next.outer) ||
        touches(changes, profile, from.at, from.outer))
      return true;
  }
  return false;
}

bool is_march_touched(const Registry& registry, const Bodies& bodies, std::span<const Region> changes,
                      const Squad& squad) {
  const March& march = squad.march;
  if (!march.is_active) return false;
  BodyParams block = bodies.rows[widest_of(registry, bodies, squad)].params;
  block.radius += march.block.reach;
  // In the open there are only two marks, and any hill may lie between them.
  block.step += march.lanes.empty() ? distance(march.points.front().centre, march.points.back().centre)
                                    : march.block.half_width;
  for (std::size_t leg = leg_at(march, march.along - march.block.depth); leg + 1 < march.points.size();
       ++leg) {
    if (touches(changes, block, march.points[leg].centre, march.points[leg + 1].centre)) return true;
  }
  return false;
}

void check_body(State& state, Row row) {
  const Body& body = state.bodies.rows[row];
  if (body.readiness == Readiness::on_link) {
    check_link(state, row);
  } else if (body.mover == Mover::simulated &&
             (body.readiness != Readiness::ready ||
              is_near(state.terrain_changes, state.bodies.positions[row],
                      std::max({kRepercussion + body.params.radius, body.flat_radius, body.clear_radius})))) {
    update_readiness(state, state.scenery, row);
  }
}

void check_errand(State& state, Row row) {
  const Agent& agent = state.agents[row];
  const Vec3 goal = goal_of(state.agents, row);
  const Body& body = state.bodies.rows[row];
  const bool has_lost_goal = agent.has_move &&
                             is_near(state.terrain_changes, goal, kRepercussion + body.params.radius) &&
                             state.bodies.surface(row).ground(goal).found != Answer::yes;
  if (has_lost_goal) {
    find_goals_again(state, owner_of(state.bodies, state.agents, row));
  } else if (is_under_way(agent) && !is_in_ranks(agent) && !is_pinned(body) &&
             is_branch_touched(state.bodies, state.agents, state.terrain_changes, row)) {
    detach_agent(state, row).progress.reset_distance();
    request_path(state.bodies, state.agents, row);
  }
}

}  // namespace

void apply_terrain_changes(State& state) {
  if (state.terrain_changes.empty()) return;
  for (Row row = 0; row < state.bodies.size(); ++row) check_body(state, row);
  for (Row row = 0; row < state.bodies.size(); ++row) {
    fail_if_stuck(state, row);
    check_errand(state, row);
  }
  for (Squad& squad : state.squads) {
    if (is_trunk_touched(state.registry, state.bodies, state.agents, state.terrain_changes, squad) ||
        is_march_touched(state.registry, state.bodies, state.terrain_changes, squad))
      request_slots(state.agents, squad);
  }
  state.moves.for_each([&](Id move) { state.moves[move].fallback.searched = 0; });
  for (Formation& formation : state.formations) {
    if (is_near(state.terrain_changes, formation.centre, extent_of(formation) + kRepercussion))
      formation.is_measured = formation.survey.is_current = false;
  }
  state.agents.path_queue.long_search.restart();
  state.terrain_changes.clear();
}

}  // namespace maniple
