#include "units/traffic/static_blockers.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include "crowd/shields.hpp"
#include "units/agents/path_follower.hpp"
#include "units/traffic/progress_monitor.hpp"

namespace maniple {
namespace {

constexpr float kBarrierGap = 4;    // widths of the blocked body, between two bodies of one barrier
constexpr float kJostleRange = 12;  // radii from a blocker, within which bodies jostle to and fro
constexpr std::size_t kMaxBarrierSize = 256;
constexpr float kHalfThickness = 0.005F;  // m, of a shield

std::uint32_t id_index(const StaticBlocker& blocker) { return blocker.who.index; }

bool is_on_the_way(const StaticBlocker& blocker, float clearance, Vec3 from, Vec3 to) {
  const auto [low, high] = std::minmax(from.y, to.y);
  return length_squared(to_segment(blocker.at, from, to)) < square(clearance) && blocker.at.y > low - 1 &&
         blocker.at.y < high + 1;
}

/// The blocker's row, if it is still immovable for the body in `row`.
std::optional<Row> row_of(const AgentView& ctx, const StaticBlocker& blocker, Row row) {
  const std::optional<Row> other = ctx.registry.find_row(blocker.who);
  return other && *other != row && is_immovable(ctx.bodies, ctx.agents, row, *other) ? other : std::nullopt;
}

Vec2 shield_against(const Agents& agents, const StaticBlocker& blocker, Row holder, Row row) {
  return passes_shield_of(agents, row, holder) ? Vec2{} : blocker.shield;
}

/// m from the blocker's centre at which the body in `row` touches it, if it blocks that body.
std::optional<float> clearance_from(const AgentView& ctx, const StaticBlocker& blocker, Row row) {
  const std::optional<Row> other = row_of(ctx, blocker, row);
  if (!other) return std::nullopt;
  const float shield = length(shield_against(ctx.agents, blocker, *other, row));
  return ctx.bodies.rows[row].params.radius + std::max(ctx.bodies.rows[*other].params.radius, shield);
}

void index_blockers(const Registry& registry, const Bodies& bodies, Traffic& traffic) {
  constexpr float kRounding = 0.01F;  // m
  traffic.blocker_tree.value.clear();
  for (std::uint32_t index = 0; index < traffic.static_blockers.size(); ++index) {
    const auto& [who, at, shield] = traffic.static_blockers[index];
    const float radius = std::max(bodies.rows[registry.row(who)].params.radius, length(shield));
    traffic.blocker_tree.value.add(index, grown({at, at}, radius + kRounding, 0, 0));
  }
  traffic.blocker_tree.value.build();
}

/// Whether the test holds for a blocker, of those that come within `reach` metres of the box round two
/// points.
template <class Test>
bool any_blocker_near(const Traffic& traffic, Vec3 from, Vec3 to, float reach, const Test& test) {
  bool holds = false;
  traffic.blocker_tree.value.for_each_touching(
      grown(bounds_of(std::array{from, to}), reach, 0, 0),
      [&](std::uint32_t index) { holds = holds || test(traffic.static_blockers[index]); });
  return holds;
}

}  // namespace

void add_static_blocker(const TrafficContext& ctx, Row row, Row cause, NeighbourQuery& neighbours,
                        std::span<const Shield> shields) {
  const Bodies& bodies = ctx.bodies;
  const Agents& agents = ctx.agents;
  Traffic& traffic = ctx.traffic;
  const auto shield_of = [&](Row holder) {
    const auto shield = std::ranges::find(shields, holder, &Shield::holder);
    return shield != shields.end() ? half_extent_of(bodies, *shield) : Vec2{};
  };
  const float width = 2 * bodies.rows[row].params.radius;
  std::vector<Row> found = {cause};
  for (std::size_t i = 0; i < found.size() && found.size() < kMaxBarrierSize; ++i) {
    const Vec3 at = bodies.floor_point(found[i]);
    // A neighbour's shield may be as wide as this body's.
    const float reach =
        std::max(bodies.rows[found[i]].params.radius, 2 * length(shield_of(found[i]))) + kBarrierGap * width;
    neighbours.for_each_within(bodies, at, reach + width, [&](Row other) {
      if (other != row &&
          distance_3d(at, bodies.floor_point(other)) < reach + bodies.rows[other].params.radius &&
          !is_under_way(agents[other]) && is_immovable(bodies, agents, row, other) &&
          std::ranges::find(found, other) == found.end())
        found.push_back(other);
    });
  }
  bool has_changed = false;
  for (const Row other : found) {
    const Id who = bodies.ids[other];
    auto place = std::ranges::lower_bound(traffic.static_blockers, who.index, {}, id_index);
    const bool is_new = place == traffic.static_blockers.end() || place->who != who;
    if (is_new) place = traffic.static_blockers.insert(place, {who, bodies.floor_point(other)});
    has_changed = has_changed || is_new || place->shield != shield_of(other);
    place->shield = shield_of(other);
  }
  if (has_changed) index_blockers(ctx.registry, bodies, traffic);
}

bool is_static_blocker(const Traffic& traffic, Id who) {
  const auto place = std::ranges::lower_bound(traffic.static_blockers, who.index, {}, id_index);
  return place != traffic.static_blockers.end() && place->who == who;
}

void prune_static_blockers(const Registry& registry, const Bodies& bodies, Traffic& traffic) {
  const std::size_t pruned = std::erase_if(traffic.static_blockers, [&](const StaticBlocker& blocker) {
    const std::optional<Row> row = registry.find_row(blocker.who);
    return !row || distance_3d(bodies.floor_point(*row), blocker.at) > bodies.rows[*row].params.radius;
  });
  // A snapshot from a file has no tree.
  if (pruned > 0 || traffic.blocker_tree.value.empty()) index_blockers(registry, bodies, traffic);
}

bool leads_into_static_blocker(const TrafficView& ctx, Row row, const Route& route) {
  if (ctx.traffic.static_blockers.empty()) return false;
  const auto is_blocked = [&](Vec3 from, Vec3 to) {
    const float radius = ctx.bodies.rows[row].params.radius;
    return any_blocker_near(ctx.traffic, from, to, radius, [&](const StaticBlocker& blocker) {
      const std::optional<float> clearance = clearance_from(ctx, blocker, row);
      return clearance && is_on_the_way(blocker, *clearance, from, to);
    });
  };
  const std::size_t legs = std::min<std::size_t>(route.corners.size(), route.exact_until) + 1;
  Vec3 from = ctx.bodies.floor_point(row);
  for (std::size_t leg = 0; leg < legs; ++leg) {
    const Vec3 to = leg < route.corners.size() ? route.corners[leg].at : route.end;
    if (is_blocked(std::exchange(from, to), to)) return true;
  }
  return route.crossing.link && is_blocked(route.crossing.from, route.crossing.to);
}

bool is_at_static_blocker(const TrafficView& ctx, Row row, const Agent& agent) {
  // A path round a blocker may graze it.
  if (ctx.traffic.static_blockers.empty() || agent.path.avoids_bodies) return false;
  const Vec3 here = ctx.bodies.floor_point(row);
  const Vec3 target = agent.path.steer_target;
  const float range = kJostleRange * ctx.bodies.rows[row].params.radius;
  return any_blocker_near(ctx.traffic, here, here, range, [&](const StaticBlocker& blocker) {
    if (distance_xz(here, blocker.at) > range) return false;
    const std::optional<float> clearance = clearance_from(ctx, blocker, row);
    return clearance && (is_on_the_way(blocker, *clearance, here, target) ||
                         is_on_the_way(blocker, *clearance, target, next_steer_target(ctx.agents, agent)));
  });
}

// Two squares make a star, whose outline a body's radius rounds off to nearly a circle.
std::array<Prism, 2> prisms_of(const BodyParams& body, Vec3 at) {
  const float half = 0.8F * body.radius;
  return {{{at, {1, 0}, half, half, body.height}, {at, direction({1, 1}), half, half, body.height}}};
}

bool plan_around_static_blockers(const TrafficView& ctx, Row row, const PathQuery& query, NavQuery& nav,
                                 Route& route) {
  std::vector<Prism> prisms;
  for (const StaticBlocker& blocker : ctx.traffic.static_blockers) {
    const std::optional<Row> other = row_of(ctx, blocker, row);
    if (!other) continue;
    const BodyParams& theirs = ctx.bodies.rows[*other].params;
    std::ranges::copy(prisms_of(theirs, blocker.at), std::back_inserter(prisms));
    if (const Vec2 shield = shield_against(ctx.agents, blocker, *other, row); shield != Vec2{})
      prisms.push_back({blocker.at, direction(shield), length(shield), kHalfThickness, theirs.height});
  }
  return nav.find_around(ctx.bodies.surface(row), query, prisms, route);
}

}  // namespace maniple
