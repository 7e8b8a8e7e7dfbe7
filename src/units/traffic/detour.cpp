#include "units/traffic/detour.hpp"

#include <algorithm>
#include <array>

#include "crowd/shields.hpp"
#include "units/traffic/progress_monitor.hpp"

namespace maniple {
namespace {

// In radii of the detouring body.
constexpr std::array<float, 7> kWidths = {2.5F, 4, 6, 9, 13, 19, 27};
constexpr std::array<float, 3> kRetreats = {0.5F, 5, 12};
constexpr std::array<float, 4> kAdvances = {3, 5, 9, 16};
constexpr float kObstacleRange = 40;
constexpr float kRejoinsWithin = 20;

struct Disc {
  Vec3 at;
  float clearance = 0;
};

std::vector<Disc> obstacles_near(const Bodies& bodies, const Agents& agents, Row row,
                                 NeighbourQuery& neighbours, std::span<const Shield> shields) {
  const BodyParams& own = bodies.rows[row].params;
  const Vec3 here = bodies.floor_point(row);
  std::vector<Disc> discs;
  // The body may be pressed against an obstacle already. Then it only must not come nearer.
  const auto add = [&](Vec3 at, float clearance) {
    discs.push_back({at, std::min(clearance, 0.98F * distance_xz(here, at))});
  };
  neighbours.for_each_within(bodies, here, kObstacleRange * own.radius, [&](Row other) {
    const Vec3 at = bodies.positions[other];
    if (distance_xz(here, at) > kObstacleRange * own.radius || std::abs(at.y - here.y) > own.height ||
        other == row || !is_immovable(bodies, agents, row, other))
      return;
    add(at, kMinSeparation * (own.radius + bodies.rows[other].params.radius));
  });
  // A shield counts as a row of discs, a radius apart.
  for (const Shield& shield : shields) {
    if (passes_shield_of(agents, row, shield.holder) ||
        length(towards_shield(bodies, shield, row)) > kObstacleRange * own.radius)
      continue;
    const int each_way = ceil_to_int(shield.width / 2 / own.radius);
    const Vec2 stride = half_extent_of(bodies, shield) * (1 / static_cast<float>(each_way));
    for (int i = -each_way; i <= each_way; ++i)
      add(bodies.positions[shield.holder] + stride * static_cast<float>(i), own.radius);
  }
  return discs;
}

bool is_clear(std::span<const Disc> discs, Vec3 from, Vec3 to) {
  return std::ranges::all_of(discs, [&](const Disc& disc) {
    return length_squared(to_segment(disc.at, from, to)) >= square(disc.clearance);
  });
}

/// The end of a straight walk, or nothing if the walk is blocked.
std::optional<Vec3> walk(const Surface& surface, NavQuery& nav, Vec3 from, Vec3 to) {
  const Trace trace = nav.trace(surface, from, to);
  return trace.clear != Answer::unknown && trace.fraction == 1 ? std::optional(with_y(flat(to), trace.height))
                                                               : std::nullopt;
}

}  // namespace

std::optional<Detour> find_detour(const Bodies& bodies, const Agents& agents, Row row,
                                  NeighbourQuery& neighbours, NavQuery& nav,
                                  std::span<const Shield> shields) {
  const Surface& surface = bodies.surface(row);
  const float radius = bodies.rows[row].params.radius;
  const Vec3 here = bodies.floor_point(row);
  const Vec3 target = agents[row].path.steer_target;
  const Vec2 forward = direction(offset_xz(here, target), {1, 0}) * radius;
  const std::vector<Disc> discs = obstacles_near(bodies, agents, row, neighbours, shields);
  nav.add_work(discs.size());
  // A near target is checked all the way. Otherwise, with a body on it, the widest detours would seem clear.
  const bool is_aim_near = distance_xz(here, target) < kRejoinsWithin * radius;

  std::optional<Detour> best;
  float shortest = kWorldExtent * 4;
  const auto consider = [&](Vec3 aside, Vec3 onward) {
    const float size = distance_xz(here, aside) + distance_xz(aside, onward) + distance_xz(onward, target);
    const Vec3 rejoins =
        is_aim_near ? target : onward + clamp_length(offset_xz(onward, target), kRejoinsWithin * radius);
    if (size >= shortest || !is_clear(discs, here, aside) || !is_clear(discs, aside, onward) ||
        !is_clear(discs, onward, rejoins))
      return;
    const std::optional<Vec3> first = walk(surface, nav, here, aside);
    const std::optional<Vec3> second = first ? walk(surface, nav, *first, onward) : std::nullopt;
    if (!first || !second || !walk(surface, nav, *second, rejoins)) return;
    best = {*first, *second};
    shortest = size;
  };
  for (const float width : kWidths) {
    for (const float side : {width, -width}) {
      for (const float retreat : kRetreats) {
        const Vec3 abreast = here + right_of(forward) * side;
        for (const float advance : kAdvances)
          consider(abreast + forward * -retreat, abreast + forward * advance);
      }
    }
  }
  return best;
}

}  // namespace maniple
