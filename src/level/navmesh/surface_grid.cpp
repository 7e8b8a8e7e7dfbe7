#include "level/navmesh/surface_grid.hpp"

#include <algorithm>

namespace maniple::nav {
namespace {

constexpr int kLanes = 4;  // A grid's side is a multiple of this, and a compiler vectorises so many cells.

/// Lowers the squared distance of each cell near an edge to the distance from that edge.
void lower_distances(const CellGrid& cells, const Edge& edge, const Bounds& bounds,
                     std::vector<float>& squares) {
  const Vec2 from = flat(edge.from);
  const Vec2 along = offset_xz(edge.from, edge.to);
  const Vec2 scaled = along * (1 / std::max(length_squared(along), square(kTiny)));
  const auto lesser = [](float a, float b) { return a < b ? a : b; };
  cells.for_each_row(bounds.grown(SurfaceGrid::kFurthestOpen), [&](int z, int first, int last) {
    for (int x = first - first % kLanes; x <= last; x += kLanes) {
      std::array<float, kLanes> shares;
      for (int lane = 0; lane < kLanes; ++lane)
        shares[lane] = lesser(dot(cells.centre(x + lane, z) - from, scaled), 1);
      std::array<float, kLanes> found;
      for (int lane = 0; lane < kLanes; ++lane) {
        const float share = (shares[lane] + std::abs(shares[lane])) / 2;
        found[lane] = length_squared(along * share - (cells.centre(x + lane, z) - from));
      }
      float* least = &squares[cells.number(x, z)];
      for (int lane = 0; lane < kLanes; ++lane) least[lane] = lesser(found[lane], least[lane]);
    }
  });
}

bool is_walkable_at(const CarvedTile& carved, std::uint32_t cell, Vec2 centre, float storey) {
  return carved.detail->all_floors_at(centre, [&](float height) {
    return std::ranges::any_of(carved.bins[cell], [&](std::uint32_t index) {
      return carved.polygons[index].kind == FloorKind::open &&
             encloses(carved.outlines[index], point_of(centre)) &&
             std::abs(carved.rough_height(index, point_of(centre)) - height) <= storey;
    });
  });
}

}  // namespace

SurfaceGrid::SurfaceGrid(const CarvedTile& carved, std::span<const TileConnections* const> nearby,
                         bool all_level, const Build& build)
    : level_neighbourhood(all_level) {
  const float storey = storey_of(build);
  std::vector<float> to_edge(carved.cells.total(), square(kFurthestOpen));
  std::vector<float> to_frontier(carved.cells.total(), square(kTileSide));
  std::vector<CellBins::Entry> entries;
  for (const TileConnections* connections : nearby) {
    for (const auto& [edge, frontier] : connections->boundaries) {
      const std::array ends = {point_of(edge.from), point_of(edge.to)};
      lower_distances(carved.cells, edge, bounds_of(ends), to_edge);
      if (frontier) lower_distances(carved.cells, edge, bounds_of(ends), to_frontier);
      const std::size_t before = entries.size();
      CellBins::enter(carved.cells, ends, kEdgeMargin, static_cast<std::uint32_t>(edges.size()), entries);
      if (entries.size() > before) edges.push_back(edge);
    }
  }
  bins = CellBins(carved.cells, entries);
  cells.reserve(carved.cells.total());
  carved.cells.for_all([&](std::uint32_t cell, Vec2 centre) {
    const auto [reach, height] = carved.detail->flat_area_at(cell);
    // A tile measures `flat` only up to its own sides. If all its neighbours are level too, that limit is
    // lifted.
    const float level = all_level && reach > 0 ? kTileSide : std::min(reach, std::sqrt(to_frontier[cell]));
    cells.push_back(
        {centre, std::sqrt(to_edge[cell]), level, height, is_walkable_at(carved, cell, centre, storey)});
  });
}

}  // namespace maniple::nav
