#include "level/debug/draw_tile_grid.hpp"

#include <cmath>

#include "level/source/tile_map.hpp"

namespace maniple::nav {
namespace {

constexpr Colour kWallCover = {120, 114, 106, 255};

/// From faint orange just over 1, to deep red at the limit. Most maps keep to low costs, so those differ
/// most.
Colour colour_of_cost(float cost) {
  const float share = 1 - 1 / std::sqrt(cost);
  const auto between = [&](float low, float high) {
    return static_cast<std::uint8_t>(std::lerp(low, high, share));
  };
  return {between(255, 200), between(200, 30), 20, between(60, 190)};
}

void draw_quad(const store::Quad& corners, Colour colour, DebugDraw& draw) {
  draw.triangle(corners[0], corners[1], corners[2], colour);
  draw.triangle(corners[0], corners[2], corners[3], colour);
}

}  // namespace

void draw_tile_grid(const store::Source& source, DebugDraw& draw) {
  if (!source.wall_covers().empty() && draw.begin_layer("walls")) {
    for (const store::Quad& cover : source.wall_covers()) draw_quad(cover, kWallCover, draw);
  }
  const std::vector<store::CostlyFloor>& floors = source.manifest().costly_floors;
  if (!floors.empty() && draw.begin_layer("costs")) {
    for (const store::CostlyFloor& floor : floors)
      draw_quad(store::corners_of(floor.region), colour_of_cost(floor.cost), draw);
  }
}

}  // namespace maniple::nav
