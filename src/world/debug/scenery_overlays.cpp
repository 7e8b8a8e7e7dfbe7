// The debug layers of doors, links, areas, unloaded regions and added geometry.
#include "geometry/volumes.hpp"
#include "units/off_mesh/off_mesh_state.hpp"
#include "world/debug/overlays.hpp"

namespace maniple {
namespace {

// An opaque colour marks a solid thing, which a host may light. The other colours are tints.
constexpr Colour kSolid = {190, 85, 45};
constexpr Colour kGlass = {130, 200, 255, 80};
constexpr Colour kSmoke = {190, 190, 200, 130};
constexpr Colour kOpen = {110, 235, 130, 90};
constexpr Colour kLink = {190, 110, 255};
constexpr Colour kCostly = {255, 150, 40, 90};
constexpr Colour kCheap = {80, 220, 200, 90};
constexpr Colour kMarked = {240, 240, 150, 70};
constexpr Colour kMissing = {15, 15, 45, 150};
constexpr Colour kMissingEdge = {150, 160, 255};
constexpr Colour kAdded = {135, 150, 175};

constexpr float kBeam = 0.06F;        // m, half the thickness of a frame or a link
constexpr float kArrowLength = 0.6F;  // m
constexpr float kArrowWidth = 0.22F;  // m, half of it

using Quad = std::array<Vec3, 4>;

Colour opaque(Colour colour) { return {colour.red, colour.green, colour.blue}; }

Quad offset_y(Quad corners, float by) {
  for (Vec3& corner : corners) corner.y += by;
  return corners;
}

void fill(const Quad& corners, Colour colour, DebugDraw& draw) {
  draw.triangle(corners[0], corners[1], corners[2], colour);
  draw.triangle(corners[0], corners[2], corners[3], colour);
}

// The four sides between two ends, and the far end.
void fill(const Quad& near, const Quad& far, Colour colour, DebugDraw& draw) {
  for (std::size_t i = 0; i < 4; ++i)
    fill({near[i], near[(i + 1) % 4], far[(i + 1) % 4], far[i]}, colour, draw);
  fill(far, colour, draw);
}

void outline(const Quad& low, const Quad& high, Colour colour, DebugDraw& draw) {
  for (std::size_t i = 0; i < 4; ++i) {
    draw.line(low[i], low[(i + 1) % 4], colour);
    draw.line(high[i], high[(i + 1) % 4], colour);
    draw.line(low[i], high[i], colour);
  }
}

// A square bar that tapers from one half-width to another. With 0 at its end, it is an arrow's head.
void draw_bar(Vec3 from, Vec3 to, float first, float last, Colour colour, DebugDraw& draw) {
  const float span = distance_3d(from, to);
  if (span < kTiny) return;
  const Vec2 heading = direction(offset_xz(from, to), {1, 0});
  const Vec2 lean = heading * ((from.y - to.y) / span);
  const float rise = distance_xz(from, to) / span;
  const auto section = [&](Vec3 centre, float half) {
    const auto corner = [&](float aside, float up) {
      return offset_y(centre + (right_of(heading) * aside + lean * up), rise * up);
    };
    return Quad{corner(half, half), corner(-half, half), corner(-half, -half), corner(half, -half)};
  };
  fill(section(from, first), colour, draw);
  fill(section(from, first), section(to, last), colour, draw);
}

void draw_doors(const Scenery& scenery, DebugDraw& draw) {
  constexpr std::array kByBlocks = {kSolid, kGlass, kSmoke};
  for (const Obstacle& obstacle : scenery.obstacles) {
    const Quad low = corners_of(obstacle.prism);
    const Quad high = offset_y(low, obstacle.prism.height);
    if (!obstacle.open) {
      const Colour colour = kByBlocks[static_cast<std::size_t>(obstacle.blocks)];
      fill(low, high, colour, draw);
      if (obstacle.blocks != Blocks::both) outline(low, high, opaque(colour), draw);
      continue;
    }
    fill(low, kOpen, draw);
    for (std::size_t i = 0; i < 4; ++i) {
      draw_bar(low[i], high[i], kBeam, kBeam, opaque(kOpen), draw);
      draw_bar(high[i], high[(i + 1) % 4], kBeam, kBeam, opaque(kOpen), draw);
    }
  }
}

// One of a link's two straight parts, with an arrow's head at `to`.
void draw_leg(Vec3 from, Vec3 to, DebugDraw& draw) {
  draw_bar(from, to, kBeam, kBeam, kLink, draw);
  const float share = std::min(kArrowLength / std::max(distance_3d(from, to), kTiny), 0.8F);
  draw_bar(lerp(to, from, share), to, kArrowWidth, 0, kLink, draw);
}

void draw_links(const Scenery& scenery, DebugDraw& draw) {
  for (const Link& link : scenery.links) {
    Vec3 bend = link_bend(link.from, link.to);
    // A straight link is cut in two as well, so that each end has a leg.
    if (std::min(distance_3d(link.from, bend), distance_3d(bend, link.to)) < kArrowWidth)
      bend = lerp(link.from, link.to, 0.5F);
    const auto clear = [](Vec3 point) { return offset_y(point, kArrowWidth / 2); };
    draw_leg(clear(bend), clear(link.to), draw);
    // On a one-way link both legs point onward, since a ledge may hide either leg.
    draw_leg(clear(link.two_way ? bend : link.from), clear(link.two_way ? link.from : bend), draw);
    draw.circle(link.from, 0.4F, kLink);
    draw.circle(link.to, 0.4F, kLink);
  }
}

Colour colour_of(const Area& area) {
  if (area.cost == 1) return kMarked;
  return area.cost < 1 ? kCheap : kCostly;
}

void draw_areas(const Scenery& scenery, DebugDraw& draw) {
  for (const Area& area : scenery.areas) {
    const Quad low = corners_of(area.prism);
    fill(low, colour_of(area), draw);
    outline(low, offset_y(low, area.prism.height), colour_of(area), draw);
  }
}

void draw_unloaded(const Scenery& scenery, DebugDraw& draw) {
  for (const auto& [min, max] : scenery.missing) {
    const Quad low = {min, Vec3{min.x, min.y, max.z}, Vec3{max.x, min.y, max.z}, Vec3{max.x, min.y, min.z}};
    const Quad high = offset_y(low, max.y - min.y);
    fill(low, high, kMissing, draw);
    outline(low, high, kMissingEdge, draw);
  }
}

void draw_additions(const Scenery& scenery, DebugDraw& draw) {
  constexpr std::array kByBlocks = {kAdded, kGlass, kSmoke};
  for (const Addition& addition : scenery.additions) {
    const Mesh& mesh = addition.mesh;
    for (std::size_t index = 0; index < mesh.triangles.size(); ++index) {
      const auto& [a, b, c] = mesh.triangles[index];
      const Blocks blocks = mesh.blocks.empty() ? Blocks::both : mesh.blocks[index];
      draw.triangle(mesh.vertices[a], mesh.vertices[b], mesh.vertices[c],
                    kByBlocks[static_cast<std::size_t>(blocks)]);
    }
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
