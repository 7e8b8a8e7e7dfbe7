// A tile's part of the graph that long paths are searched over. Its nodes are points on the entrances between
// regions, and its edges are the exact walks between the nodes of each region.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "level/graph/cost_rows.hpp"
#include "level/navmesh/lazy.hpp"
#include "level/navmesh/navmesh.hpp"

namespace maniple::nav {

/// The least cost of an edge, so that every edge of a path changes a float sum.
inline constexpr float kLeastEdge = 0.02F;
/// A node's `dir` if it is the end of a link. It follows the values of `kDirections`.
inline constexpr std::uint8_t kByLink = 5;

/// One side of a point on an entrance, or an end of a link. Positions are offsets from the tile's corner, so
/// that equal tiles can share a graph.
struct GraphNode {
  Point offset;
  Vec2 right;  ///< The ends of the node's entrance, looking outward.
  Vec2 left;
  std::uint32_t polygon = 0;
  std::uint32_t region = 0;
  /// For `kSelf`, the node on the other side. Towards another tile, the node's index among the nodes of that
  /// border, which its twin has too. For `kByLink`, an index in `link_ends`.
  std::uint32_t twin = 0;
  std::uint8_t dir = kSelf;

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
  Lazy<std::vector<CostMatrix>> costs;  ///< See `edge_costs`.
};

/// For each region of a tile that has a graph, the cost between each two of its nodes. They are measured when
/// first asked for.
const std::vector<CostMatrix>& edge_costs(const NavMesh& mesh, std::uint32_t tile);

/// Finds a tile's nodes. The tile must be carved, and it and its neighbours must have their connections.
/// `like`, if not null, is a graph in which walks between equal nodes cost the same, and is returned if its
/// nodes are equal.
std::shared_ptr<const TileGraph> make_tile_graph(const NavMesh& mesh, const NavTile& tile,
                                                 std::span<const LinkEnd> link_ends,
                                                 const std::shared_ptr<const TileGraph>& like);

}  // namespace maniple::nav
