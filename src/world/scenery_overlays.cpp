#include "units/rail.hpp"
#include "world/overlays.hpp"

namespace maniple {
namespace {

constexpr Colour kSolid = {200, 90, 50, 220};
constexpr Colour kGlass = {130, 200, 255, 80};
constexpr Colour kSmoke = {170, 170, 180, 120};
constexpr Colour kOpen = {110, 235, 130, 255};
constexpr Colour kLink = {200, 130, 255, 255};
constexpr Colour kDear = {255, 150, 40, 70};
constexpr Colour kCheap = {80, 220, 200, 70};
constexpr Colour kMissing = {20, 20, 40, 140};
constexpr Colour kAdded = {150, 160, 175, 255};

Colour opaque(Colour colour) { return {colour.red, colour.green, colour.blue}; }

Vec3 lifted(Vec3 point, float by) { return {point.x, point.y + by, point.z}; }

void draw_quad(const std::array<Vec3, 4>& corners, Colour colour, DebugDraw& draw) {
  draw.triangle(corners[0], corners[1], corners[2], colour);
  draw.triangle(corners[0], corners[2], corners[3], colour);
}

void draw_block(const Prism& prism, Colour colour, bool filled, DebugDraw& draw) {
  const std::array<Vec3, 4> low = corners_of(prism);
  std::array<Vec3, 4> high{};
  for (std::size_t i = 0; i < 4; ++i) high[i] = lifted(low[i], prism.height);
  for (std::size_t i = 0; i < 4; ++i) {
    const std::size_t next = (i + 1) % 4;
    draw.line(low[i], low[next], opaque(colour));
    draw.line(high[i], high[next], opaque(colour));
    draw.line(low[i], high[i], opaque(colour));
    if (filled) draw_quad({low[i], low[next], high[next], high[i]}, colour, draw);
  }
  if (filled) draw_quad(high, colour, draw);
}

void draw_doors(const Scenery& scenery, DebugDraw& draw) {
  constexpr std::array kByBlocks = {kSolid, kGlass, kSmoke};
  for (const Obstacle& obstacle : scenery.obstacles) {
    const Colour colour = obstacle.open ? kOpen : kByBlocks[static_cast<std::size_t>(obstacle.blocks)];
    draw_block(obstacle.prism, colour, !obstacle.open, draw);
  }
}

void draw_links(const Scenery& scenery, DebugDraw& draw) {
  for (const Link& link : scenery.links) {
    const Vec3 knee = knee_of(link.from, link.to);
    const Vec2 heading = direction(between(link.from, link.to), {1, 0});
    draw.line(link.from, knee, kLink);
    draw.line(knee, link.to, kLink);
    draw.circle(link.from, 0.3F, kLink);
    draw.circle(link.to, 0.3F, kLink);
    draw_arrow(draw, link.to, heading, kLink);
    if (link.two_way) draw_arrow(draw, link.from, -heading, kLink);
  }
}

void draw_areas(const Scenery& scenery, DebugDraw& draw) {
  for (const Area& area : scenery.areas) {
    const Colour colour = area.cost < 1 ? kCheap : kDear;
    draw_quad(corners_of(area.prism), colour, draw);
    draw_block(area.prism, colour, false, draw);
  }
}

void draw_unloaded(const Scenery& scenery, DebugDraw& draw) {
  for (const auto& [min, max] : scenery.missing) {
    const Vec2 half = between(min, max) * 0.5F;
    draw_block({min + half, {1, 0}, half.x, half.z, max.y - min.y}, kMissing, true, draw);
  }
}

void draw_additions(const Scenery& scenery, DebugDraw& draw) {
  for (const Addition& addition : scenery.additions) {
    const std::vector<Vec3>& vertices = addition.mesh.vertices;
    for (const auto& [a, b, c] : addition.mesh.triangles)
      draw.triangle(vertices[a], vertices[b], vertices[c], kAdded);
  }
}

}  // namespace

void draw_scenery(const Scenery& scenery, DebugDraw& draw) {
  if (draw.begin_layer("doors")) draw_doors(scenery, draw);
  if (draw.begin_layer("links")) draw_links(scenery, draw);
  if (draw.begin_layer("areas")) draw_areas(scenery, draw);
  if (draw.begin_layer("unloaded")) draw_unloaded(scenery, draw);
  if (draw.begin_layer("geometry")) draw_additions(scenery, draw);
}

}  // namespace maniple
