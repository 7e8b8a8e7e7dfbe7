#include "level/navmesh/tile_connections.hpp"

#include <algorithm>

namespace maniple::nav {
namespace {

constexpr double kLongestEdge = 1.5;    // m
constexpr double kShortestEdge = 1e-4;  // m

/// The portals of one side into the next tile.
void cross_rim(const Patch& patch, const Side& side, std::uint8_t way, const Neighbour& next, float tolerance,
               std::vector<Portal>& portals) {
  if (next.missing || next.is_open) {
    portals.push_back({side.a, side.b, patch.rough_height(side.polygon, side.a),
                       patch.rough_height(side.polygon, side.b), next.is_open ? 0 : kNone, side.number,
                       next.is_open ? Kind::open : Kind::missing});
    portals.back().way = way & 3U;
  }
  if (next.patch == nullptr) return;
  for (const Side& other : next.patch->rims[way ^ 1U]) {
    std::optional<Portal> portal = patch.shared_stretch(side, other);
    if (!portal) continue;
    const Point middle = (portal->a + portal->b) * 0.5;
    const float rise =
        patch.rough_height(side.polygon, middle) - next.patch->rough_height(other.polygon, middle);
    if (std::abs(rise) > tolerance) continue;
    portal->way = way & 3U;
    portal->kind = next.patch->polygons[other.polygon].kind;
    patch.mark_corners(*portal);
    next.patch->mark_corners(*portal);
    portals.push_back(*portal);
  }
}

/// An edge runs against its polygon's side.
void add_boundary(const Patch& patch, std::uint32_t polygon, Point a, Point b, bool frontier,
                  std::vector<Boundary>& boundaries) {
  const double size = norm(b - a);
  if (size < kShortestEdge) return;
  const bool level = patch.polygons[polygon].low == patch.polygons[polygon].high;
  const int count = level ? 1 : ceil_to_int(static_cast<float>(size / kLongestEdge));
  const auto on_floor = [&](int piece) {
    const Point at = piece == count ? a : mix(b, a, static_cast<double>(piece) / count);
    return at_height(at, patch.rough_height(polygon, at));
  };
  for (int piece = 0; piece < count; ++piece) {
    const Edge edge = {on_floor(piece), on_floor(piece + 1)};
    if (flat(edge.from) != flat(edge.to)) boundaries.push_back({edge, frontier});
  }
}

/// The portals are in order round the outline.
void add_boundaries(const Patch& patch, std::uint32_t polygon, std::span<const Portal> portals,
                    std::vector<Boundary>& boundaries) {
  const Outline outline = patch.outlines[polygon];
  for (std::size_t side = 0; side < outline.size(); ++side) {
    Point done = outline[side];
    const Point end = outline[(side + 1) % outline.size()];
    const Point along = end - done;
    for (const Portal& portal : portals) {
      if (portal.side != side || portal.kind == Kind::carved) continue;
      if (inner(along, portal.a - done) > 0) add_boundary(patch, polygon, done, portal.a, false, boundaries);
      if (portal.kind == Kind::missing) add_boundary(patch, polygon, portal.a, portal.b, true, boundaries);
      if (inner(along, portal.b - done) > 0) done = portal.b;
    }
    add_boundary(patch, polygon, done, end, false, boundaries);
  }
}

void sort_round(Outline outline, std::span<Portal> portals) {
  std::ranges::sort(portals, {}, [&](const Portal& portal) {
    const Point along = portal.a - outline[portal.side];
    return std::tuple(portal.side, inner(along, along), int{portal.way}, portal.polygon);
  });
}

}  // namespace

Seams::Seams(const Patch& patch, const std::array<Neighbour, 4>& neighbours, const Build& build) {
  // Sides are straight where hills are not, while two storeys are always a body's height apart.
  const float tolerance = std::max(build.step + 0.1F, 0.8F * build.height);
  std::array<std::size_t, 4> next_rim{};
  for (std::uint32_t polygon = 0; polygon < patch.polygons.size(); ++polygon) {
    portals.items.insert(portals.items.end(), patch.portals[polygon].begin(), patch.portals[polygon].end());
    for (std::uint8_t way = 0; way < kHere; ++way) {
      const std::vector<Side>& rim = patch.rims[way];
      for (std::size_t& i = next_rim[way]; i < rim.size() && rim[i].polygon == polygon; ++i)
        cross_rim(patch, rim[i], way, neighbours[way], tolerance, portals.items);
    }
    sort_round(patch.outlines[polygon], std::span(portals.items).subspan(portals.starts.back()));
    portals.end_list();
    if (patch.polygons[polygon].kind == Kind::open)
      add_boundaries(patch, polygon, portals[polygon], boundaries);
  }
  for (Portal& portal : portals.items)
    portal.is_dead_end = portal.way == kHere && portals[portal.polygon].size() == 1;
  portals.items.shrink_to_fit();
  std::ranges::sort(boundaries, std::less{});
}

}  // namespace maniple::nav
