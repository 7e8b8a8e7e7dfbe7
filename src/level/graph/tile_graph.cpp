#include "level/graph/tile_graph.hpp"

#include <algorithm>

#include "level/graph/entrances.hpp"
#include "level/search/corridor_search.hpp"

namespace maniple::nav {
namespace {

std::vector<GraphNode> gather_nodes(const NavMesh& mesh, const NavTile& tile,
                                    std::span<const LinkEnd> link_ends) {
  const Point corner = point_of(tile.key.corner());
  std::vector<GraphNode> nodes;
  const auto add = [&](const EntrancePoint& point, std::size_t side, std::uint8_t dir, std::size_t twin) {
    const Vec2 right = flat(at_height(point.right - corner, 0));
    const Vec2 left = flat(at_height(point.left - corner, 0));
    nodes.push_back({point.at - corner, side == 0 ? right : left, side == 0 ? left : right,
                     point.polygons[side], tile.carved->polygons[point.polygons[side]].region,
                     static_cast<std::uint32_t>(twin), dir});
  };
  for (std::uint8_t dir = 0; dir < kSelf; ++dir) {
    if (tile.next[dir] == kNone || !mesh.tiles.stored(tile.next[dir]).is_loaded()) continue;
    const NavTile& next = mesh.tiles.top_view(tile.next[dir]);
    // Both tiles compute the points from the lower tile's side, and so agree.
    const bool is_lower = dir % 2 == 1;
    const std::vector<EntrancePoint> points =
        is_lower ? entrance_points(tile, dir, *next.carved) : entrance_points(next, dir ^ 1U, *tile.carved);
    for (std::size_t i = 0; i < points.size(); ++i) add(points[i], is_lower ? 0 : 1, dir, i);
  }
  for (const EntrancePoint& point : entrance_points(tile, kSelf, *tile.carved)) {
    add(point, 0, kSelf, nodes.size() + 1);
    add(point, 1, kSelf, nodes.size() - 1);
  }
  for (std::size_t i = 0; i < link_ends.size(); ++i) {
    const LinkEnd& end = link_ends[i];
    add({end.at, end.at, end.at, {end.polygon}}, 0, kByLink, i);
  }
  return nodes;
}

void sort_by_region(const NavTile& tile, std::span<const GraphNode> nodes, TileGraph& graph) {
  graph.regions.resize(tile.carved->regions);
  std::vector<std::uint32_t> ranks;
  for (const GraphNode& node : nodes) ranks.push_back(graph.regions[node.region].nodes++);
  for (std::size_t i = 1; i < graph.regions.size(); ++i)
    graph.regions[i].first_node = graph.regions[i - 1].first_node + graph.regions[i - 1].nodes;
  const auto place_of = [&](std::size_t i) { return graph.regions[nodes[i].region].first_node + ranks[i]; };
  graph.nodes.resize(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    GraphNode& node = graph.nodes[place_of(i)] = nodes[i];
    if (node.dir == kSelf) node.twin = place_of(node.twin);
  }
}

void mark_frontier(const NavTile& tile, TileGraph& graph) {
  for (std::uint32_t polygon = 0; polygon < tile.carved->polygons.size(); ++polygon) {
    const std::uint32_t region = tile.carved->polygons[polygon].region;
    const std::span<const Portal> portals = tile.connections->portals[polygon];
    if (region != kNone &&
        std::ranges::any_of(portals, [](const Portal& one) { return one.kind == FloorKind::missing; }))
      graph.regions[region].meets_missing = true;
  }
}

void measure_edges(const NavMesh& mesh, const StoredNavTile& tile, std::vector<CostMatrix>& matrices) {
  const TileGraph& graph = *tile.graph;
  CorridorSearch search;
  std::vector<float> costs;
  matrices.reserve(graph.regions.size());
  for (std::uint32_t region = 0; region < graph.regions.size(); ++region) {
    const std::span<const GraphNode> nodes = graph.nodes_of(region);
    const std::size_t count = nodes.size();
    CostMatrix& matrix = matrices.emplace_back(count, count);
    for (std::size_t from = 0; from + 1 < count; ++from) {
      const PolygonPoint start = {{tile.next[kSelf], nodes[from].polygon},
                                  point_of(tile.key.corner()) + nodes[from].offset};
      search.cross_region(mesh, start, nodes.subspan(from + 1), costs);
      for (std::size_t to = from + 1; to < count; ++to)
        cost_at(matrix[from], to) = cost_at(matrix[to], from) = std::max(costs[to - from - 1], kLeastEdge);
    }
  }
}

}  // namespace

const std::vector<CostMatrix>& edge_costs(const NavMesh& mesh, std::uint32_t tile) {
  const StoredNavTile& own = mesh.tiles.stored(tile);
  return own.graph->costs.get([&](std::vector<CostMatrix>& matrices) { measure_edges(mesh, own, matrices); });
}

std::shared_ptr<const TileGraph> make_tile_graph(const NavMesh& mesh, const NavTile& tile,
                                                 std::span<const LinkEnd> link_ends,
                                                 const std::shared_ptr<const TileGraph>& like) {
  auto graph = std::make_shared<TileGraph>();
  graph->link_ends.assign(link_ends.begin(), link_ends.end());
  sort_by_region(tile, gather_nodes(mesh, tile, link_ends), *graph);
  mark_frontier(tile, *graph);
  if (like && like->nodes == graph->nodes && like->regions == graph->regions &&
      like->link_ends == graph->link_ends)
    return like;
  return graph;
}

}  // namespace maniple::nav
