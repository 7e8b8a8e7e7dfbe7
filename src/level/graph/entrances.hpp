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

/// The points between a tile's regions and those of the tile that lies one way from it; or, with `kHere`,
/// between its own. They depend on the two patches alone.
std::vector<EntrancePoint> entrance_points(const Slot& slot, std::uint8_t way, const Patch& beyond);

}  // namespace maniple::nav
