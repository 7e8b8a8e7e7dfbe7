// How a patch is joined to the four next to it: all its portals, and the edges that they leave.
#pragma once

#include <array>
#include <tuple>
#include <vector>

#include "level/navmesh/carved_tile.hpp"

namespace maniple::nav {

/// What lies one way from a tile: a patch, a tile that is wholly missing, or nothing. From an open tile,
/// another that is open needs no patch.
struct Neighbour {
  const Patch* patch = nullptr;
  bool missing = false;
  bool is_open = false;

  friend bool operator==(const Neighbour&, const Neighbour&) = default;
};

struct Boundary {
  Edge edge;
  bool frontier = false;  ///< Beyond it the floor is missing.

  auto order() const {
    return std::tie(edge.from.x, edge.from.z, edge.from.y, edge.to.x, edge.to.z, edge.to.y, frontier);
  }
  friend bool operator<(const Boundary& a, const Boundary& b) { return a.order() < b.order(); }
};

struct Seams {
  Seams(const Patch& patch, const std::array<Neighbour, 4>& neighbours, const Build& build);

  Lists<Portal> portals;
  std::vector<Boundary> boundaries;  ///< Sorted, and in pieces short enough to follow the floor.
};

}  // namespace maniple::nav
