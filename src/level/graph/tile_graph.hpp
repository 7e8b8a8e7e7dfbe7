// A tile's part of the graph that long paths are searched over. Its nodes are points on the entrances between
// regions, and its edges are the exact walks between the nodes of each region.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "level/graph/cost_rows.hpp"
#include "level/navmesh/navmesh.hpp"

namespace maniple::nav {

/// No edge costs less, so that every step of a path changes a float's sum.
inline constexpr float kLeastEdge = 0.02F;
/// As the way that a node leads, after those of `kWays`.
inline constexpr std::uint8_t kByLink = 5;

/// One side of a point on an entrance, or an end of a link. Places are offsets from the tile's corner, so
/// that tiles which are alike can share a graph.
struct GraphNode {
  Point offset;
  Vec2 right;  ///< The ends of its entrance, going out.
  Vec2 left;
  std::uint32_t polygon = 0;
  std::uint32_t region = 0;
  /// Within the tile, the node on the other side. Into another tile, its place among those that lead that
  /// way, which is its twin's among those that lead back. By a link, its place in `link_ends`.
  std::uint32_t twin = 0;
  std::uint8_t way = kHere;

  friend bool operator==(const GraphNode&, const GraphNode&) = default;
};

struct LinkEnd {
  TileKey tile;
  std::uint64_t link = 0;  ///< As in `key_of`.
  bool is_second = false;
  std::uint32_t polygon = 0;
  Point at;

  friend auto operator<=>(const LinkEnd&, const LinkEnd&) = default;
};

struct GraphRegion {
  std::uint32_t first_node = 0;
  std::uint32_t nodes = 0;
  bool meets_missing = false;

  friend bool operator==(const GraphRegion&, const GraphRegion&) = default;
};

struct TileGraph {
  std::span<const GraphNode> nodes_of(std::uint32_t region) const {
    return std::span(nodes).subspan(regions[region].first_node, regions[region].nodes);
  }

  std::vector<GraphNode> nodes;  ///< Region by region.
  std::vector<GraphRegion> regions;
  std::vector<LinkEnd> link_ends;
  std::vector<CostMatrix> costs;  ///< For each region, from each of its nodes to each.
};

/// The graph of a slot that has a patch, and whose seams and neighbours' seams are made. `like`, if there is
/// one, is a graph in which the walks between equal nodes cost the same; it is shared if its nodes are equal.
std::shared_ptr<const TileGraph> make_tile_graph(const NavMesh& mesh, const Slot& slot,
                                                 std::span<const LinkEnd> link_ends,
                                                 const std::shared_ptr<const TileGraph>& like);

}  // namespace maniple::nav
