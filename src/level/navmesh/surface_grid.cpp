#include "level/navmesh/surface_grid.hpp"

#include <algorithm>

namespace maniple::nav {
namespace {

/// Lowers each cell's squared distance to that of an edge.
void approach(const Cells& cells, const Edge& edge, const Bounds& bounds, std::vector<float>& squares) {
  const Vec2 along = between(edge.from, edge.to);
  const Vec2 scaled = along * (1 / std::max(length_squared(along), square(kTiny)));
  cells.for_each(bounds.grown(SurfaceGrid::kFurthestOpen), [&](std::uint32_t cell, Vec2 centre) {
    const Vec2 offset = centre - flat(edge.from);
    const float share = std::min(std::max(dot(offset, scaled), 0.0F), 1.0F);
    squares[cell] = std::min(squares[cell], length_squared(along * share - offset));
  });
}

bool is_stood_on(const Patch& patch, std::uint32_t cell, Vec2 centre, float storey) {
  return patch.relief->all_floors_at(centre, [&](float height) {
    return std::ranges::any_of(patch.bins[cell], [&](std::uint32_t index) {
      return patch.polygons[index].kind == Kind::open && encloses(patch.outlines[index], point_of(centre)) &&
             std::abs(patch.rough_height(index, point_of(centre)) - height) <= storey;
    });
  });
}

}  // namespace

SurfaceGrid::SurfaceGrid(const Patch& patch, std::span<const Seams* const> round, bool all_level,
                         const Build& build)
    : level_round(all_level) {
  const float storey = storey_of(build);
  if (keeps_sections(build)) {
    const Point corner = point_of(patch.cells.corner());
    sections =
        find_cross_sections({corner, corner + Point{kTileSide, kTileSide}}, round, build.radius, storey);
  }
  std::vector<float> to_edge(patch.cells.total(), square(kFurthestOpen));
  std::vector<float> to_frontier(patch.cells.total(), square(kTileSide));
  std::vector<Bins::Entry> entries;
  for (const Seams* seams : round) {
    for (const auto& [edge, frontier] : seams->boundaries) {
      const std::array ends = {point_of(edge.from), point_of(edge.to)};
      approach(patch.cells, edge, bounds_of(ends), to_edge);
      if (frontier) approach(patch.cells, edge, bounds_of(ends), to_frontier);
      const std::size_t before = entries.size();
      Bins::enter(patch.cells, ends, kEdgeMargin, static_cast<std::uint32_t>(edges.size()), entries);
      if (entries.size() > before) edges.push_back(edge);
    }
  }
  bins = Bins(patch.cells, entries);
  cells.reserve(patch.cells.total());
  patch.cells.for_all([&](std::uint32_t cell, Vec2 centre) {
    const auto [reach, height] = patch.relief->flat_round(cell);
    // A tile measures `flat` only up to its own sides. Where all those round it are level, that is no limit.
    const float level = all_level && reach > 0 ? kTileSide : std::min(reach, std::sqrt(to_frontier[cell]));
    cells.push_back(
        {centre, std::sqrt(to_edge[cell]), level, height, is_stood_on(patch, cell, centre, storey)});
  });
}

}  // namespace maniple::nav
