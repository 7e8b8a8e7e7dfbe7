// How a carved tile is joined to its four neighbours: all its portals, and the boundary edges that remain.
#pragma once

#include <array>
#include <tuple>
#include <vector>

#include "level/navmesh/carved_tile.hpp"

namespace maniple::nav {

/// A tile's neighbour: a carved tile, a wholly missing tile, or nothing. Between two open tiles `carved` is
/// not needed.
struct Neighbour {
  const CarvedTile* carved = nullptr;
  bool missing = false;
  bool is_open = false;

  friend bool operator==(const Neighbour&, const Neighbour&) = default;
};

struct Boundary {
  Edge edge;
  bool frontier = false;  ///< The floor beyond the edge is missing.

  auto order() const {
    return std::tie(edge.from.x, edge.from.z, edge.from.y, edge.to.x, edge.to.z, edge.to.y, frontier);
  }
  friend bool operator<(const Boundary& a, const Boundary& b) { return a.order() < b.order(); }
};

struct TileConnections {
  TileConnections(const CarvedTile& carved, const std::array<Neighbour, 4>& neighbours, const Build& build);

  JaggedArray<Portal> portals;
  std::vector<Boundary> boundaries;  ///< Sorted, and in pieces short enough to follow the floor.
};

}  // namespace maniple::nav
