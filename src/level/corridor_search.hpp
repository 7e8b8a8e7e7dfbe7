// A* over the navmesh's polygons. Detour's own search stops at 65,535 nodes, and measures between the middles
// of portals, which bends paths across open ground; this one has no cap, and crosses a portal where it is
// best.
#pragma once

#include <cstdint>
#include <vector>

#include "level/navmesh.hpp"

namespace maniple {

struct OnMesh {
  PolygonIndex polygon = 0;
  Vec3 at;
};

class CorridorSearch {
 public:
  /// Fills `corridor` from start to goal, or leaves it empty. Returns the number of portals looked at.
  std::uint32_t run(const NavMesh& mesh, OnMesh start, OnMesh goal, std::vector<PolygonIndex>& corridor);

 private:
  struct Node {
    std::uint64_t search = 0;  ///< The node is unvisited unless this is the present search.
    Vec3 entry;
    float cost = 0;
    float estimate = 0;
    PolygonIndex parent = 0;
    bool closed = false;
  };

  std::uint64_t search_ = 0;
  std::vector<Node> nodes_;
  std::vector<std::pair<float, PolygonIndex>> frontier_;
};

}  // namespace maniple
