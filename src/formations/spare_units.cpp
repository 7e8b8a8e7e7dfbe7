#include "formations/spare_units.hpp"

#include <algorithm>

#include "base/angle.hpp"
#include "formations/members.hpp"
#include "formations/moving_formation.hpp"

namespace maniple {
namespace {

constexpr float kStandingRoom = 3.5F;  // radii between a spare unit and any other
constexpr float kElbowRoom = 2.5F;     // the same, where there is no more
constexpr int kFanRings = 5;
constexpr int kFanSpokes = 12;

bool is_clear_of(std::span<const Vec3> taken, Vec3 spot, float room) {
  return std::ranges::none_of(taken, [&](Vec3 other) { return distance_3d(other, spot) < room; });
}

/// From the cage's centre to the unit, and on beyond it for a unit that has to make room.
std::vector<Vec3> way_out_to(const Formation& formation, Row row, const FormationContext& ctx) {
  const Surface& surface = ctx.bodies.surface(row);
  const Vec3 here = ctx.bodies.floor_point(row);
  const Place origin = surface.locate(formation.centre, formation.widest.radius + formation.subject_radius);
  if (origin.found != Answer::yes || ctx.nav.find(surface, origin.at, here, ctx.scratch) != Answer::yes)
    return {};
  std::vector<Vec3> way = {origin.at};
  for (const Corner& corner : ctx.scratch.corners) way.push_back(corner.at);
  const Vec2 onward = direction(offset_xz(way.back(), ctx.scratch.end), formation.facing);
  way.push_back(ctx.scratch.end);
  const float room = kStandingRoom * formation.widest.radius;
  way.push_back(walk_towards(surface, ctx.nav, way.back(), onward * (extent_of(formation) + 2 * room)));
  return way;
}

std::optional<Vec3> first_free_place(const Formation& formation, Row row, std::span<const Vec3> taken,
                                     const FormationContext& ctx) {
  const float radius = formation.widest.radius;
  const float nearest = extent_of(formation) + radius;
  const std::vector<Vec3> way = way_out_to(formation, row, ctx);
  float walked = 0;
  for (std::size_t leg = 1; leg < way.size(); ++leg) {
    const float size = distance_xz(way[leg - 1], way[leg]);
    for (int step = 1, steps = ceil_to_int(2 * size / radius); step <= steps; ++step) {
      const float share = static_cast<float>(step) / static_cast<float>(steps);
      const Vec3 spot = lerp(way[leg - 1], way[leg], share);
      if (walked + share * size < nearest || !is_clear_of(taken, spot, kStandingRoom * radius)) continue;
      if (const Place place = ctx.bodies.surface(row).locate(spot, radius); place.found == Answer::yes)
        return place.at;
    }
    walked += size;
  }
  return std::nullopt;
}

/// For a unit that is hemmed in: the nearest place in any direction that is in nobody's way, or else its own.
Vec3 place_beside(const Formation& formation, Row row, std::span<const Vec3> taken,
                  const FormationContext& ctx) {
  const float radius = formation.widest.radius;
  const Vec3 here = ctx.bodies.floor_point(row);
  const Vec2 out = direction(offset_xz(formation.centre, here), formation.facing);
  for (int ring = 0; ring <= kFanRings; ++ring) {
    for (int spoke = 0; spoke < (ring == 0 ? 1 : kFanSpokes); ++spoke) {
      const Vec2 way = turned(out, rotation(2 * kPi * static_cast<float>(fan_offset(spoke)) / kFanSpokes));
      const Vec3 spot =
          walk_towards(ctx.bodies.surface(row), ctx.nav, here, way * (2 * radius * static_cast<float>(ring)));
      if (distance_xz(spot, formation.centre) > extent_of(formation) &&
          is_clear_of(taken, spot, kElbowRoom * radius))
        return spot;
    }
  }
  return here;
}

}  // namespace

void place_spares(Formation& formation, const FormationContext& ctx) {
  if (formation.fit != Fit::ground) return;
  std::vector<Vec3> taken;
  std::vector<FormationSlot*> spares;
  for (FormationSlot& slot : formation.slots) {
    if (!is_spare(formation, slot)) {
      taken.push_back(slot.at);
      if (slot.way == Way::none) continue;
      // An escape lane stays clear, some way out.
      taken.push_back(slot.aside);
      taken.push_back(slot.at + offset_xz(formation.centre, slot.at));
      taken.push_back(slot.at + offset_xz(formation.centre, slot.at) * 2);
    } else if (has_member(ctx.registry, ctx.ledger, formation, slot)) {
      spares.push_back(&slot);
    }
  }
  const auto position_of = [&](const FormationSlot* slot) {
    return ctx.bodies.floor_point(ctx.registry.row(slot->who));
  };
  std::ranges::sort(spares, {}, [&](const FormationSlot* slot) {
    return std::pair(distance_3d(position_of(slot), formation.centre), slot->who.index);
  });
  for (FormationSlot* slot : spares) {
    const Row row = ctx.registry.row(slot->who);
    const std::optional<Vec3> place = first_free_place(formation, row, taken, ctx);
    slot->at = place ? *place : place_beside(formation, row, taken, ctx);
    slot->facing = direction(offset_xz(slot->at, formation.centre), slot->facing);
    taken.push_back(slot->at);
  }
}

}  // namespace maniple
