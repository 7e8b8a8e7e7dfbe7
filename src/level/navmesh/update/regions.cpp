#include "level/navmesh/update/regions.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include "level/geometry/disjoint_sets.hpp"

namespace maniple::nav {
namespace {

constexpr double kWidestChokepoint = 4;  // m of surface

/// m² that each side of a chokepoint must have. Anything smaller is a part of the doorway.
double least_room(double width) { return 3 * width * width + 3; }

struct Adjacency {
  double width = 0;  ///< m from wall to wall; infinite if an end of the portal is in the open
  std::uint32_t first = 0;
  std::uint32_t second = 0;
};

std::vector<Adjacency> widest_first(const CarvedTile& carved) {
  std::vector<Adjacency> all;
  for (std::uint32_t index = 0; index < carved.polygons.size(); ++index) {
    const Polygon& polygon = carved.polygons[index];
    for (const Portal& portal : carved.portals[index]) {
      if (polygon.kind != FloorKind::open || portal.kind != FloorKind::open || portal.polygon < index ||
          carved.polygons[portal.polygon].cost != polygon.cost)
        continue;
      const bool is_walled = portal.a_is_corner && portal.b_is_corner;
      all.push_back({is_walled ? norm(portal.b - portal.a) : std::numeric_limits<double>::infinity(), index,
                     portal.polygon});
    }
  }
  std::ranges::sort(all, {},
                    [](const Adjacency& one) { return std::tuple(-one.width, one.first, one.second); });
  return all;
}

}  // namespace

// Regions merge across the widest portals first, so a doorway is split at its narrowest portal.
void number_regions(CarvedTile& carved) {
  DisjointSets sets(carved.polygons.size());
  std::vector<double> areas;
  areas.reserve(carved.polygons.size());
  for (std::uint32_t index = 0; index < carved.polygons.size(); ++index)
    areas.push_back(area_of(carved.outlines[index]));
  for (const auto& [width, first, second] : widest_first(carved)) {
    const std::uint32_t a = sets.root_of(first);
    const std::uint32_t b = sets.root_of(second);
    const bool is_chokepoint =
        width <= kWidestChokepoint && std::min(areas[a], areas[b]) >= least_room(width);
    if (a != b && !is_chokepoint) areas[sets.unite(a, b)] = areas[a] + areas[b];
  }
  for (std::uint32_t index = 0; index < carved.polygons.size(); ++index) {
    Polygon& polygon = carved.polygons[index];
    if (polygon.kind != FloorKind::open) continue;
    const std::uint32_t root = sets.root_of(index);
    polygon.region = root == index ? carved.regions++ : carved.polygons[root].region;
  }
}

}  // namespace maniple::nav
