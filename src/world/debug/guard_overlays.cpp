// The debug layers of patrols and noises.
#include <algorithm>

#include "units/ai/hearing.hpp"
#include "units/ai/patrol.hpp"
#include "world/debug/overlays.hpp"

namespace maniple {
namespace {

constexpr Colour kPatrolLeg = {120, 220, 230, 150};
constexpr Colour kPatrolPoint = {120, 220, 230, 255};
constexpr Colour kNextPatrolPoint = {255, 255, 255, 255};
constexpr Colour kNoise = {255, 130, 235, 255};
constexpr Colour kToNoise = {255, 130, 235, 120};

constexpr float kRippleTime = 0.5F;  // s in which a noise's ring grows to its radius

void draw_patrol(const Patrol& patrol, DebugDraw& draw) {
  const std::vector<PatrolPoint>& points = patrol.points;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const PatrolPoint& point = points[i];
    const Colour colour = i == next_point_of(patrol) ? kNextPatrolPoint : kPatrolPoint;
    draw.circle(point.at, 0.2F, colour);
    if (point.pause > 0) draw.circle(point.at, 0.35F, colour);
    if (point.facing != Vec3{}) draw_arrow(draw, point.at, flat(point.facing), colour);
    if (i > 0) draw.line(points[i - 1].at, point.at, kPatrolLeg);
  }
  if (patrol.mode == PatrolMode::loop && points.size() > 2)
    draw.line(points.back().at, points.front().at, kPatrolLeg);
}

void draw_noises(const UnitView& ctx, DebugDraw& draw) {
  for (const Noise& noise : ctx.ai.noises.recent) {
    const float age = ctx.clock.seconds_since(noise.when);
    Colour fading = kNoise;
    fading.alpha = static_cast<std::uint8_t>(255 * std::clamp(1 - age / kNoiseLifetime, 0.0F, 1.0F));
    draw.circle(noise.at, 0.2F, fading);
    draw.circle(noise.at, noise.radius * std::min(age / kRippleTime, 1.0F), fading);
  }
  ctx.ai.units.for_each([&](Id id) {
    const UnitAi& unit_ai = ctx.ai.units[id];
    const Investigation& investigation = unit_ai.investigation;
    if (unit_ai.pastime != Pastime::investigating || investigation.stage >= InvestigationStage::leaving)
      return;
    draw.circle(investigation.at, 0.4F, kNoise);
    draw.line(ctx.bodies.positions[ctx.registry.row(unit_ai.who)], investigation.at, kToNoise);
  });
}

}  // namespace

void draw_guards(const UnitView& ctx, DebugDraw& draw) {
  if (draw.begin_layer("patrols")) {
    ctx.ai.units.for_each([&](Id id) {
      if (const Patrol* patrol = ctx.ai.patrols.find(ctx.ai.units[id].patrol)) draw_patrol(*patrol, draw);
    });
  }
  if (draw.begin_layer("noises")) draw_noises(ctx, draw);
}

}  // namespace maniple
