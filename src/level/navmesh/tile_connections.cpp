#include "level/navmesh/tile_connections.hpp"

#include <algorithm>

namespace maniple::nav {
namespace {

constexpr double kLongestEdge = 1.5;    // m
constexpr double kShortestEdge = 1e-4;  // m

/// The portals of one side into the next tile.
void add_border_portals(const CarvedTile& carved, const Side& side, std::uint8_t dir, const Neighbour& next,
                        float tolerance, std::vector<Portal>& portals) {
  if (next.missing || next.is_open) {
    portals.push_back({side.a, side.b, carved.rough_height(side.polygon, side.a),
                       carved.rough_height(side.polygon, side.b), next.is_open ? 0 : kNone, side.number,
                       next.is_open ? FloorKind::open : FloorKind::missing});
    portals.back().dir = dir & 3U;
  }
  if (next.carved == nullptr) return;
  for (const Side& other : next.carved->border_sides[dir ^ 1U]) {
    std::optional<Portal> portal = carved.shared_stretch(side, other);
    if (!portal) continue;
    const Point middle = (portal->a + portal->b) * 0.5;
    const float rise =
        carved.rough_height(side.polygon, middle) - next.carved->rough_height(other.polygon, middle);
    if (std::abs(rise) > tolerance) continue;
    portal->dir = dir & 3U;
    portal->kind = next.carved->polygons[other.polygon].kind;
    carved.mark_corners(*portal);
    next.carved->mark_corners(*portal);
    portals.push_back(*portal);
  }
}

/// A boundary edge runs in the opposite direction to its polygon's side.
void add_boundary(const CarvedTile& carved, std::uint32_t polygon, Point a, Point b, bool frontier,
                  std::vector<Boundary>& boundaries) {
  const double size = norm(b - a);
  if (size < kShortestEdge) return;
  const bool level = carved.polygons[polygon].low == carved.polygons[polygon].high;
  const int count = level ? 1 : ceil_to_int(static_cast<float>(size / kLongestEdge));
  const auto on_floor = [&](int piece) {
    const Point at = piece == count ? a : lerp(b, a, static_cast<double>(piece) / count);
    return at_height(at, carved.rough_height(polygon, at));
  };
  for (int piece = 0; piece < count; ++piece) {
    const Edge edge = {on_floor(piece), on_floor(piece + 1)};
    if (flat(edge.from) != flat(edge.to)) boundaries.push_back({edge, frontier});
  }
}

/// The portals are in order round the outline.
void add_boundaries(const CarvedTile& carved, std::uint32_t polygon, std::span<const Portal> portals,
                    std::vector<Boundary>& boundaries) {
  const Outline outline = carved.outlines[polygon];
  for (std::size_t side = 0; side < outline.size(); ++side) {
    Point done = outline[side];
    const Point end = outline[(side + 1) % outline.size()];
    const Point along = end - done;
    for (const Portal& portal : portals) {
      if (portal.side != side || portal.kind == FloorKind::carved) continue;
      if (dot(along, portal.a - done) > 0) add_boundary(carved, polygon, done, portal.a, false, boundaries);
      if (portal.kind == FloorKind::missing)
        add_boundary(carved, polygon, portal.a, portal.b, true, boundaries);
      if (dot(along, portal.b - done) > 0) done = portal.b;
    }
    add_boundary(carved, polygon, done, end, false, boundaries);
  }
}

void sort_along_outline(Outline outline, std::span<Portal> portals) {
  std::ranges::sort(portals, {}, [&](const Portal& portal) {
    const Point along = portal.a - outline[portal.side];
    return std::tuple(portal.side, dot(along, along), int{portal.dir}, portal.polygon);
  });
}

}  // namespace

TileConnections::TileConnections(const CarvedTile& carved, const std::array<Neighbour, 4>& neighbours,
                                 const Build& build) {
  // On hills the two tiles' straight sides differ in height, but two storeys are always a body's height
  // apart.
  const float tolerance = std::max(build.step + 0.1F, 0.8F * build.height);
  std::array<std::size_t, 4> next_side{};
  for (std::uint32_t polygon = 0; polygon < carved.polygons.size(); ++polygon) {
    portals.items.insert(portals.items.end(), carved.portals[polygon].begin(), carved.portals[polygon].end());
    for (std::uint8_t dir = 0; dir < kSelf; ++dir) {
      const std::vector<Side>& sides = carved.border_sides[dir];
      for (std::size_t& i = next_side[dir]; i < sides.size() && sides[i].polygon == polygon; ++i)
        add_border_portals(carved, sides[i], dir, neighbours[dir], tolerance, portals.items);
    }
    sort_along_outline(carved.outlines[polygon], std::span(portals.items).subspan(portals.starts.back()));
    portals.end_list();
    if (carved.polygons[polygon].kind == FloorKind::open)
      add_boundaries(carved, polygon, portals[polygon], boundaries);
  }
  for (Portal& portal : portals.items)
    portal.is_dead_end = portal.dir == kSelf && portals[portal.polygon].size() == 1;
  portals.items.shrink_to_fit();
  std::ranges::sort(boundaries, std::less{});
}

}  // namespace maniple::nav
