// The debug layers of formations' shields and gaps.
#include "crowd/shields.hpp"
#include "formations/members.hpp"
#include "world/debug/overlays.hpp"

namespace maniple {
namespace {

constexpr Colour kShield = {120, 200, 255, 130};
constexpr Colour kShieldRim = {170, 225, 255, 255};
constexpr Colour kSealed = {60, 220, 110, 255};
constexpr Colour kPassable = {255, 70, 50, 255};
constexpr Colour kWallPoint = {60, 220, 110, 120};
constexpr float kGapHalfWidth = 0.07F;  // m

void draw_shield(const Bodies& bodies, const Shield& shield, DebugDraw& draw) {
  const auto corner = [&](float side, float share) {
    const Vec3 foot = bodies.positions[shield.holder] + half_extent_of(bodies, shield) * side;
    return Vec3{foot.x, foot.y + share * bodies.rows[shield.holder].params.height, foot.z};
  };
  const std::array corners = {corner(-1, 0.05F), corner(1, 0.05F), corner(1, 0.9F), corner(-1, 0.9F)};
  draw.triangle(corners[0], corners[1], corners[2], kShield);
  draw.triangle(corners[0], corners[2], corners[3], kShield);
  for (std::size_t i = 0; i < 4; ++i) draw.line(corners[i], corners[(i + 1) % 4], kShieldRim);
}

void draw_gaps(const Formation& formation, DebugDraw& draw) {
  for (const Gap& gap : formation.gaps) {
    const Vec2 side = right_of(direction(offset_xz(gap.from, gap.to))) * kGapHalfWidth;
    const Colour colour = gap.is_passable ? kPassable : kSealed;
    draw.triangle(gap.from + side, gap.to + side, gap.to + -side, colour);
    draw.triangle(gap.from + side, gap.to + -side, gap.from + -side, colour);
  }
  if (formation.state != FormationState::established) return;
  for (const Vec2 point : formation.survey.walls) draw.circle(formation.centre + point, 0.04F, kWallPoint);
  if (formation.containment.opening >= Opening::gap)
    draw.circle(formation.containment.way_out, 0.3F, kPassable);
}

}  // namespace

void draw_formations(const UnitView& ctx, std::span<const Formation> formations, DebugDraw& draw) {
  if (draw.begin_layer("shields")) {
    for_each_shield(ctx.registry, ctx.agents, ctx.ai, formations,
                    [&](const Shield& shield) { draw_shield(ctx.bodies, shield, draw); });
  }
  if (!draw.begin_layer("gaps")) return;
  for (const Formation& formation : formations) draw_gaps(formation, draw);
}

}  // namespace maniple
