#include "world/changes.hpp"

#include <algorithm>

#include "units/course.hpp"
#include "units/errands.hpp"
#include "units/readiness.hpp"
#include "units/riding.hpp"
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

bool is_branch_touched(const Units& units, std::span<const Region> changes, Row row) {
  const Walker& walker = units.walkers[row];
  const BodyParams& profile = units.bodies.rows[row].profile;
  Vec3 from = units.bodies.footing(row);
  const Route* branch = branch_of(units, walker);
  if (branch != nullptr) {
    for (std::size_t leg = walker.course.branch_leg; leg < branch->corners.size(); ++leg) {
      if (touches(changes, profile_on(*branch, leg, profile), std::exchange(from, branch->corners[leg].at),
                  branch->corners[leg].at))
        return true;
    }
    const Crossing& crossing = branch->crossing;
    if (crossing.link && touches(changes, profile, crossing.to, crossing.to)) return true;
  }
  return touches(changes, branch != nullptr ? profile_on(*branch, branch->corners.size(), profile) : profile,
                 from, end_of_branch(units, walker));
}

bool is_trunk_touched(const Units& units, std::span<const Region> changes, const Squad& squad) {
  const Route* trunk = units.routes.find(squad.trunk);
  if (trunk == nullptr) return false;
  std::size_t rearmost = trunk->corners.size();
  for (const Id soldier : squad.soldiers) {
    const Walker& walker = units.walkers[units.row(soldier)];
    if (trunk_of(units, walker) != nullptr)
      rearmost = std::min<std::size_t>(rearmost, walker.course.trunk_leg);
  }
  if (rearmost == trunk->corners.size()) return false;
  const BodyParams& profile = units.bodies.rows[widest_of(units, squad)].profile;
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

bool is_march_touched(const Units& units, std::span<const Region> changes, const Squad& squad) {
  const March& march = squad.march;
  if (!march.is_on) return false;
  BodyParams block = units.bodies.rows[widest_of(units, squad)].profile;
  block.radius += march.block.reach;
  // In the open there are only two marks, and any hill may lie between them.
  block.step += march.lanes.empty() ? distance(march.marks.front().centre, march.marks.back().centre)
                                    : march.block.half;
  for (std::size_t leg = leg_at(march, march.along - march.block.depth); leg + 1 < march.marks.size();
       ++leg) {
    if (touches(changes, block, march.marks[leg].centre, march.marks[leg + 1].centre)) return true;
  }
  return false;
}

void check_body(State& state, Row row) {
  Units& units = state.units;
  const Body& body = units.bodies.rows[row];
  if (body.readiness == Readiness::on_link) {
    check_link(units, row);
  } else if (body.mover == Mover::simulated &&
             (body.readiness != Readiness::ready ||
              is_near(state.changes, units.bodies.positions[row],
                      std::max({kRepercussion + body.profile.radius, body.flat, body.open})))) {
    check_footing(units, state.scenery, row);
  }
}

void check_errand(State& state, Row row) {
  Units& units = state.units;
  const Walker& walker = units.walkers[row];
  const Vec3 goal = goal_of(units, row);
  const Body& body = units.bodies.rows[row];
  const bool has_lost_goal = walker.on_duty &&
                             is_near(state.changes, goal, kRepercussion + body.profile.radius) &&
                             units.bodies.surface(row).ground(goal).found != Answer::yes;
  if (has_lost_goal) {
    find_goals_again(state, owner_of(units, row));
  } else if (under_way(walker) && !is_in_ranks(walker) && !is_pinned(body) &&
             is_branch_touched(units, state.changes, row)) {
    own_walker(units, row).progress.measure_afresh();
    request_plan(units, row);
  }
}

}  // namespace

void heed_changes(State& state) {
  if (state.changes.empty()) return;
  Units& units = state.units;
  for (Row row = 0; row < units.bodies.size(); ++row) check_body(state, row);
  for (Row row = 0; row < units.bodies.size(); ++row) {
    fail_if_stuck(state, row);
    check_errand(state, row);
  }
  for (Squad& squad : state.squads) {
    if (is_trunk_touched(units, state.changes, squad) || is_march_touched(units, state.changes, squad))
      request_slots(units, squad);
  }
  units.moves.for_each([&](Id move) { units.moves[move].fallback.searched = 0; });
  for (Formation& formation : state.formations) {
    if (is_near(state.changes, formation.centre, extent_of(formation) + kRepercussion))
      formation.is_measured = formation.surroundings.is_current = false;
  }
  units.plans.long_search.restart();
  state.changes.clear();
}

}  // namespace maniple
