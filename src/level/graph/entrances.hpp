// Where one region leads into another, and the points at which the graph may cross there.
#pragma once

#include <array>
#include <vector>

#include "level/navmesh/navmesh.hpp"

namespace maniple::nav {

struct EntrancePoint {
  Point at;
  Point right;  ///< The entrance's ends, going from the first polygon to the second.
  Point left;
  std::array<std::uint32_t, 2> polygons{};
};

/// The entrance points between a tile's regions and those of its neighbour in direction `dir`; or with
/// `kSelf`, between its own regions. They depend only on the two carved tiles.
std::vector<EntrancePoint> entrance_points(const NavTile& tile, std::uint8_t dir, const CarvedTile& beyond);

}  // namespace maniple::nav
