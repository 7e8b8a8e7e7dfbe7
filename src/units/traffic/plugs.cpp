#include "units/traffic/plugs.hpp"

#include <algorithm>

#include "crowd/shields.hpp"
#include "units/course.hpp"
#include "units/traffic/monitor.hpp"

namespace maniple {
namespace {

constexpr float kSamePlug = 4;      // widths of the body that is stopped, between two bodies of one plug
constexpr float kCrowdAtPlug = 12;  // radii, within which bodies jostle each other to and fro
constexpr std::size_t kLargestPlug = 256;
constexpr float kHalfThickness = 0.005F;  // m, of a shield

bool is_on_the_way(const Plug& plug, float clearance, Vec3 from, Vec3 to) {
  const auto [low, high] = std::minmax(from.y, to.y);
  return length_squared(to_segment(plug.at, from, to)) < square(clearance) && plug.at.y > low - 1 &&
         plug.at.y < high + 1;
}

/// The body's row, if it still stops the one in `row`.
std::optional<Row> row_of(const Units& units, const Plug& plug, Row row) {
  const std::optional<Row> other = units.find_row(plug.who);
  return other && *other != row && is_immovable(units, row, *other) ? other : std::nullopt;
}

/// The holder's comrades walk through it.
Vec2 shield_against(const Units& units, const Plug& plug, Row holder, Row row) {
  return units.walkers[row].group == units.walkers[holder].group ? Vec2{} : plug.shield;
}

/// m from the plug's body at which the one in `row` meets it, if it does.
std::optional<float> clearance_from(const Units& units, const Plug& plug, Row row) {
  const std::optional<Row> other = row_of(units, plug, row);
  if (!other) return std::nullopt;
  return units.bodies.rows[row].profile.radius +
         std::max(units.bodies.rows[*other].profile.radius, length(shield_against(units, plug, *other, row)));
}

}  // namespace

void note_plug(Units& units, Row row, Row cause, Neighbours& neighbours, std::span<const Shield> shields) {
  const Bodies& bodies = units.bodies;
  const auto shield_of = [&](Row holder) {
    const auto shield = std::ranges::find(shields, holder, &Shield::holder);
    return shield != shields.end() ? half_of(bodies, *shield) : Vec2{};
  };
  const float width = 2 * bodies.rows[row].profile.radius;
  std::vector<Row> found = {cause};
  for (std::size_t i = 0; i < found.size() && found.size() < kLargestPlug; ++i) {
    const Vec3 at = bodies.footing(found[i]);
    // Its neighbour's shield may be as wide as its own.
    const float reach =
        std::max(bodies.rows[found[i]].profile.radius, 2 * length(shield_of(found[i]))) + kSamePlug * width;
    neighbours.for_each_within(bodies, at, reach + width, [&](Row other) {
      if (other != row && span_of(at, bodies.footing(other)) < reach + bodies.rows[other].profile.radius &&
          !under_way(units.walkers[other]) && is_immovable(units, row, other) &&
          std::ranges::find(found, other) == found.end())
        found.push_back(other);
    });
  }
  for (const Row other : found) {
    const Id who = bodies.ids[other];
    auto place =
        std::ranges::lower_bound(units.plugs, who.index, {}, [](const Plug& plug) { return plug.who.index; });
    if (place == units.plugs.end() || place->who != who)
      place = units.plugs.insert(place, {who, bodies.footing(other)});
    place->shield = shield_of(other);
  }
}

bool is_plug(const Units& units, Id who) {
  return std::ranges::find(units.plugs, who, &Plug::who) != units.plugs.end();
}

void age_plugs(Units& units) {
  std::erase_if(units.plugs, [&](const Plug& plug) {
    const std::optional<Row> row = units.find_row(plug.who);
    return !row || span_of(units.bodies.footing(*row), plug.at) > units.bodies.rows[*row].profile.radius;
  });
}

bool is_plugged(const Units& units, Row row, const Route& route) {
  const std::size_t legs = std::min<std::size_t>(route.corners.size(), route.exact_until) + 1;
  return std::ranges::any_of(units.plugs, [&](const Plug& plug) {
    const std::optional<float> clearance = clearance_from(units, plug, row);
    if (!clearance) return false;
    Vec3 from = units.bodies.footing(row);
    for (std::size_t leg = 0; leg < legs; ++leg) {
      const Vec3 to = leg < route.corners.size() ? route.corners[leg].at : route.end;
      if (is_on_the_way(plug, *clearance, std::exchange(from, to), to)) return true;
    }
    return route.crossing.link && is_on_the_way(plug, *clearance, route.crossing.from, route.crossing.to);
  });
}

bool is_at_plug(const Units& units, Row row, const Walker& walker) {
  if (walker.course.avoids_bodies) return false;  // Its way round may graze the plug.
  const Vec3 here = units.bodies.footing(row);
  const Vec3 aim = walker.course.aim;
  return std::ranges::any_of(units.plugs, [&](const Plug& plug) {
    if (distance(here, plug.at) > kCrowdAtPlug * units.bodies.rows[row].profile.radius) return false;
    const std::optional<float> clearance = clearance_from(units, plug, row);
    return clearance && (is_on_the_way(plug, *clearance, here, aim) ||
                         is_on_the_way(plug, *clearance, aim, after_aim(units, walker)));
  });
}

bool plan_round_plugs(const Units& units, Row row, const PathQuery& query, Surveyor& surveyor, Route& route) {
  std::vector<Prism> posts;
  for (const Plug& plug : units.plugs) {
    const std::optional<Row> other = row_of(units, plug, row);
    if (!other) continue;
    const BodyParams& its = units.bodies.rows[*other].profile;
    // Two squares make a star, whose outline a body's radius rounds off to nearly a circle.
    for (const Vec2 facing : {Vec2{1, 0}, direction({1, 1})})
      posts.push_back({plug.at, facing, 0.8F * its.radius, 0.8F * its.radius, its.height});
    if (const Vec2 shield = shield_against(units, plug, *other, row); shield != Vec2{})
      posts.push_back({plug.at, direction(shield), length(shield), kHalfThickness, its.height});
  }
  return surveyor.find_round(units.bodies.surface(row), query, posts, route);
}

}  // namespace maniple
