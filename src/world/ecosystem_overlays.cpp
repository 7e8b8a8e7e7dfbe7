#include "base/angle.hpp"
#include "units/mind/perception.hpp"
#include "units/reservations.hpp"
#include "world/overlays.hpp"

namespace maniple {
namespace {

constexpr Colour kCalm = {255, 225, 90, 80};
constexpr Colour kAlert = {255, 50, 40, 105};
constexpr Colour kSeen = {255, 70, 50, 255};
constexpr Colour kLastSeen = {255, 170, 60, 255};
constexpr Colour kZone = {90, 170, 255, 255};
constexpr Colour kZoneFloor = {90, 170, 255, 25};
constexpr Colour kFreeCharger = {110, 235, 130, 255};
constexpr Colour kClaimedCharger = {255, 220, 60, 255};
constexpr Colour kMarker = {235, 235, 255, 255};

constexpr float kRayEvery = 6;  // degrees
constexpr int kHalvings = 7;

/// How far a level ray from the eye gets.
float view_along(const Landscape& landscape, const Scenery& scenery, Vec3 eye, Vec2 way, float range) {
  if (landscape.sight(scenery, eye, eye + way * range) == Answer::yes) return range;
  float clear = 0;
  for (int halving = 0; halving < kHalvings; ++halving) {
    range /= 2;
    if (landscape.sight(scenery, eye + way * clear, eye + way * (clear + range)) == Answer::yes)
      clear += range;
  }
  return clear;
}

void draw_cone(const Units& units, const Landscape& landscape, const Scenery& scenery, const Mind& mind,
               DebugDraw& draw) {
  const Row row = units.row(mind.who);
  const Conduct& conduct = mind.conduct;
  const Vec3 feet = units.bodies.positions[row];
  const Vec2 facing = flat(units.bodies.facings[row]);
  const Colour colour = std::ranges::any_of(mind.memories, &Memory::in_sight) ? kAlert : kCalm;
  const int wedges = std::max(1, ceil_to_int(conduct.field_of_view / kRayEvery));
  Vec3 previous;
  for (int ray = 0; ray <= wedges; ++ray) {
    const Vec2 turn = rotation(radians(conduct.field_of_view) *
                               (static_cast<float>(ray) / static_cast<float>(wedges) - 0.5F));
    const Vec2 way = turned(facing, turn);
    const float range = conduct.direct_sight ? view_along(landscape, scenery, eye_of(units.bodies, row), way,
                                                          conduct.sight_range)
                                             : conduct.sight_range;
    if (ray > 0) draw.triangle(feet, previous, feet + way * range, colour);
    previous = feet + way * range;
  }
}

void draw_sight(const Units& units, const Landscape& landscape, const Scenery& scenery, DebugDraw& draw) {
  units.minds.for_each([&](Id id) {
    const Mind& mind = units.minds[id];
    const Row row = units.row(mind.who);
    if (!mind.conduct.is_hostile()) return;
    // An army's cones would hide the army.
    if (!units.walkers[row].squad) draw_cone(units, landscape, scenery, mind, draw);
    for (const Memory& memory : mind.memories) {
      if (memory.in_sight) {
        draw.line(units.bodies.positions[row], memory.at, kSeen);
      } else {
        draw.circle(memory.at, 0.3F, kLastSeen);
      }
    }
  });
}

void draw_places(const Units& units, DebugDraw& draw) {
  for (const Zone& zone : units.registry.zones) {
    const std::array<Vec3, 4> corners = corners_of(zone.prism);
    for (std::size_t i = 0; i < 4; ++i) draw.line(corners[i], corners[(i + 1) % 4], kZone);
    draw.triangle(corners[0], corners[1], corners[2], kZoneFloor);
    draw.triangle(corners[0], corners[2], corners[3], kZoneFloor);
  }
  for (const Spot& charger : units.registry.chargers) {
    const Colour colour = reserver_of(units, charger.id) ? kClaimedCharger : kFreeCharger;
    for (const float radius : {0.55F, 0.65F}) draw.circle(charger.at, radius, colour);
    draw_arrow(draw, charger.at, charger.facing, colour);
  }
  for (const Spot& marker : units.registry.markers) {
    draw.circle(marker.at, 0.25F, kMarker);
    draw_arrow(draw, marker.at, marker.facing, kMarker);
  }
}

}  // namespace

void draw_ecosystem(const Units& units, const Landscape& landscape, const Scenery& scenery, DebugDraw& draw) {
  if (draw.begin_layer("sight")) draw_sight(units, landscape, scenery, draw);
  if (draw.begin_layer("zones")) draw_places(units, draw);
}

}  // namespace maniple
