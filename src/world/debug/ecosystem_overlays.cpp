// The debug layers of units' sight, and of zones, chargers and markers.
#include "base/angle.hpp"
#include "units/ai/perception.hpp"
#include "units/moves/reservations.hpp"
#include "world/debug/overlays.hpp"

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

constexpr float kRaySpacing = 6;  // degrees
constexpr int kBisections = 7;

/// How far a horizontal ray from the eye gets, by bisection.
float view_along(const TerrainAdapter& terrain, const Scenery& scenery, Vec3 eye, Vec2 way, float range) {
  if (terrain.sight(scenery, eye, eye + way * range) == Answer::yes) return range;
  float clear = 0;
  for (int bisection = 0; bisection < kBisections; ++bisection) {
    range /= 2;
    if (terrain.sight(scenery, eye + way * clear, eye + way * (clear + range)) == Answer::yes) clear += range;
  }
  return clear;
}

void draw_cone(const Registry& registry, const Bodies& bodies, const TerrainAdapter& terrain,
               const Scenery& scenery, const UnitAi& unit_ai, DebugDraw& draw) {
  const Row row = registry.row(unit_ai.who);
  const Conduct& conduct = unit_ai.conduct;
  const Vec3 feet = bodies.positions[row];
  const Vec2 facing = flat(bodies.facings[row]);
  const Colour colour = std::ranges::any_of(unit_ai.memories, &TargetMemory::in_sight) ? kAlert : kCalm;
  const int wedges = std::max(1, ceil_to_int(conduct.field_of_view / kRaySpacing));
  Vec3 previous;
  for (int ray = 0; ray <= wedges; ++ray) {
    const Vec2 turn = rotation(radians(conduct.field_of_view) *
                               (static_cast<float>(ray) / static_cast<float>(wedges) - 0.5F));
    const Vec2 way = turned(facing, turn);
    const float range = conduct.direct_sight
                            ? view_along(terrain, scenery, eye_of(bodies, row), way, conduct.sight_range)
                            : conduct.sight_range;
    if (ray > 0) draw.triangle(feet, previous, feet + way * range, colour);
    previous = feet + way * range;
  }
}

void draw_sight(const UnitView& ctx, const TerrainAdapter& terrain, const Scenery& scenery, DebugDraw& draw) {
  ctx.ai.units.for_each([&](Id id) {
    const UnitAi& unit_ai = ctx.ai.units[id];
    const Row row = ctx.registry.row(unit_ai.who);
    if (!is_hostile(unit_ai.conduct)) return;
    // An army's cones would hide the army.
    if (!ctx.agents[row].squad) draw_cone(ctx.registry, ctx.bodies, terrain, scenery, unit_ai, draw);
    for (const TargetMemory& memory : unit_ai.memories) {
      if (memory.in_sight) {
        draw.line(ctx.bodies.positions[row], memory.at, kSeen);
      } else {
        draw.circle(memory.at, 0.3F, kLastSeen);
      }
    }
    // A line that grows towards the player, and gets there when the unit notices.
    for (const Suspicion& suspicion : unit_ai.suspicions) {
      const std::optional<Row> target = ctx.registry.find_row(suspicion.target);
      const Vec3 here = ctx.bodies.positions[row];
      if (target && suspicion.level < 1)
        draw.line(here, lerp(here, ctx.bodies.positions[*target], suspicion.level), kLastSeen);
    }
  });
}

void draw_places(const Registry& registry, const Ledger& ledger, DebugDraw& draw) {
  for (const Zone& zone : registry.zones) {
    const std::array<Vec3, 4> corners = corners_of(zone.prism);
    for (std::size_t i = 0; i < 4; ++i) draw.line(corners[i], corners[(i + 1) % 4], kZone);
    draw.triangle(corners[0], corners[1], corners[2], kZoneFloor);
    draw.triangle(corners[0], corners[2], corners[3], kZoneFloor);
  }
  for (const Marker& charger : registry.chargers) {
    const Colour colour = reserver_of(ledger, charger.id) ? kClaimedCharger : kFreeCharger;
    for (const float radius : {0.55F, 0.65F}) draw.circle(charger.at, radius, colour);
    draw_arrow(draw, charger.at, charger.facing, colour);
  }
  for (const Marker& marker : registry.markers) {
    draw.circle(marker.at, 0.25F, kMarker);
    draw_arrow(draw, marker.at, marker.facing, kMarker);
  }
}

}  // namespace

void draw_ecosystem(const UnitView& ctx, const TerrainAdapter& terrain, const Scenery& scenery,
                    DebugDraw& draw) {
  if (draw.begin_layer("sight")) draw_sight(ctx, terrain, scenery, draw);
  if (draw.begin_layer("zones")) draw_places(ctx.registry, ctx.ledger, draw);
}

}  // namespace maniple
