// The debug layer of entrance markers, wake markers and gates.
#include "encounters/encounters.hpp"
#include "world/debug/overlays.hpp"

namespace maniple {
namespace {

constexpr Colour kEntrance = {190, 120, 255, 255};
constexpr Colour kLane = {190, 120, 255, 130};
constexpr Colour kWake = {60, 225, 205, 255};
constexpr Colour kCooling = {140, 150, 160, 255};
constexpr float kLaneWidth = 0.3F;  // m

/// A strip on the floor, which ends in an arrowhead.
void draw_lane(Vec3 from, Vec3 to, Vec2 way, DebugDraw& draw) {
  const Vec2 side = right_of(way) * (kLaneWidth / 2);
  const Vec3 neck = to + way * (-2 * kLaneWidth);
  draw.triangle(from + side, neck + side, neck + -side, kLane);
  draw.triangle(from + side, neck + -side, from + -side, kLane);
  draw.triangle(neck + side * 3, to, neck + side * -3, kEntrance);
}

void draw_marker(const Marker& marker, Tick now, DebugDraw& draw) {
  if (marker.staging || marker.conceals) {
    const Vec3 behind = marker.at + marker.facing * -marker.lead;
    draw_lane(behind, marker.at + marker.facing * marker.lead, marker.facing, draw);
    draw.circle(behind, 0.5F, kEntrance);
    if (marker.conceals) draw.circle(behind, 0.7F, kEntrance);
  }
  if (!marker.wake) return;
  const Colour colour = now < marker.cooldown_ends ? kCooling : kWake;
  const Vec2 ahead = marker.facing * 0.9F;
  const Vec2 side = right_of(marker.facing) * 0.6F;
  draw.triangle(marker.at + ahead, marker.at + (side - ahead * 0.6F), marker.at + (-side - ahead * 0.6F),
                colour);
  draw.circle(marker.at, 1, colour);
}

}  // namespace

void draw_encounters(const Clock& clock, const Registry& registry, const Encounters& encounters,
                     DebugDraw& draw) {
  if (!draw.begin_layer("encounters")) return;
  for (const Marker& marker : registry.markers) draw_marker(marker, clock.tick, draw);
  for (const Gate& gate : encounters.gates) {
    const GatePlan& plan = gate.plan;
    draw_lane(plan.outer, plan.inner, direction(offset_xz(plan.outer, plan.inner)), draw);
    draw.circle(plan.aside, 0.5F, kEntrance);
  }
}

}  // namespace maniple
