#include "level/navmesh/carved_tile.hpp"

#include <algorithm>
#include <utility>

#include "level/navmesh/update/carve.hpp"
#include "level/navmesh/update/regions.hpp"

namespace maniple::nav {
namespace {

constexpr double kInLine = 1e-7;  // m; far above a double's rounding, and far below the thinnest fragment

std::uint8_t outward_dir(const Side& side) {
  const Point outward = right_of(side.b - side.a);
  if (std::abs(outward.x) > std::abs(outward.z)) return outward.x < 0 ? 0 : 1;
  return outward.z < 0 ? 2 : 3;
}

/// Finds the portals between the fragments of a tile.
class Joiner {
 public:
  Joiner(std::span<const Fragment> fragments, CarvedTile& carved) : fragments_(fragments), carved_(carved) {
    for (std::uint32_t index = 0; index < fragments.size(); ++index) {
      firsts_.resize(fragments[index].baked + 1, index);
      bounds_.push_back(bounds_of(fragments[index].corners).grown(kInLine));
    }
    firsts_.push_back(static_cast<std::uint32_t>(fragments.size()));
  }

  void join(std::uint32_t index) {
    for (std::size_t number = 0; number < fragments_[index].corners.size(); ++number) {
      const Side side = side_of(index, number);
      const std::uint32_t beyond = fragments_[index].beyond[number];
      if (beyond == kNextTile) {
        carved_.border_sides[outward_dir(side)].push_back(side);
      } else if (beyond != kNoNeighbour) {
        const Bounds bounds = bounds_of(std::array{side.a, side.b});
        for (std::uint32_t other = firsts_[beyond]; other < firsts_[beyond + 1]; ++other) {
          if (bounds.meets(bounds_[other]) && other != index) join(side, other);
        }
      }
    }
    carved_.portals.end_list();
  }

 private:
  Side side_of(std::uint32_t index, std::size_t number) const {
    const std::vector<Point>& corners = fragments_[index].corners;
    return {index, static_cast<std::uint16_t>(number), corners[number],
            corners[(number + 1) % corners.size()]};
  }

  void join(const Side& side, std::uint32_t other) {
    for (std::size_t number = 0; number < fragments_[other].corners.size(); ++number) {
      if (fragments_[other].beyond[number] != fragments_[side.polygon].baked) continue;
      if (std::optional<Portal> portal = carved_.shared_stretch(side, side_of(other, number))) {
        portal->kind = fragments_[other].kind;
        carved_.portals.items.push_back(*portal);
      }
    }
  }

  std::span<const Fragment> fragments_;
  CarvedTile& carved_;
  std::vector<std::uint32_t> firsts_;  ///< The first fragment of each baked polygon.
  std::vector<Bounds> bounds_;
};

/// The corners at which the open floor ends, in order.
std::vector<Point> wall_ends(std::span<const Fragment> fragments, const CarvedTile& carved) {
  std::vector<Point> ends;
  for (std::uint32_t index = 0; index < fragments.size(); ++index) {
    const Fragment& fragment = fragments[index];
    if (fragment.kind != FloorKind::open) continue;
    for (std::size_t side = 0; side < fragment.corners.size(); ++side) {
      if (fragment.beyond[side] == kNoNeighbour)
        ends.insert(ends.end(),
                    {fragment.corners[side], fragment.corners[(side + 1) % fragment.corners.size()]});
    }
    for (const Portal& portal : carved.portals[index]) {
      if (portal.kind != FloorKind::open) ends.insert(ends.end(), {portal.a, portal.b});
    }
  }
  std::ranges::sort(ends);
  return {ends.begin(), std::ranges::unique(ends).begin()};
}

}  // namespace

CarvedTile::CarvedTile(std::shared_ptr<const DetailHeights> heights, std::vector<Cut> tile_cuts,
                       std::vector<std::uint64_t> added)
    : detail(std::move(heights)),
      cells(detail->cells()),
      cuts(std::move(tile_cuts)),
      additions(std::move(added)) {
  const std::vector<Fragment> fragments = carve(*detail, cuts);
  std::vector<CellBins::Entry> entries;
  for (const Fragment& fragment : fragments) {
    CellBins::enter(cells, fragment.corners, 0, static_cast<std::uint32_t>(polygons.size()), entries);
    const DetailHeights::PolygonHeights& range = detail->heights(fragment.baked);
    polygons.push_back({range.low, range.high, fragment.cost, fragment.baked, kNone, fragment.kind});
    outlines.items.insert(outlines.items.end(), fragment.corners.begin(), fragment.corners.end());
    outlines.end_list();
    has_missing = has_missing || fragment.kind == FloorKind::missing;
  }
  bins = CellBins(cells, entries);
  Joiner joiner(fragments, *this);
  for (std::uint32_t index = 0; index < fragments.size(); ++index) joiner.join(index);
  corners = wall_ends(fragments, *this);
  for (Portal& portal : portals.items) mark_corners(portal);
  number_regions(*this);
}

void CarvedTile::mark_corners(Portal& portal) const {
  portal.a_is_corner = portal.a_is_corner || std::ranges::binary_search(corners, portal.a);
  portal.b_is_corner = portal.b_is_corner || std::ranges::binary_search(corners, portal.b);
}

std::optional<Portal> CarvedTile::shared_stretch(const Side& own, const Side& other) const {
  const Point along = own.b - own.a;
  const Point back = other.b - other.a;
  if (dot(along, back) >= 0) return std::nullopt;
  // The longer side has the more accurate direction.
  const bool own_is_longer = dot(along, along) >= dot(back, back);
  const Side& longer = own_is_longer ? own : other;
  const Side& shorter = own_is_longer ? other : own;
  // Most sides are far out of line, which needs no square root to tell.
  const Point run = longer.b - longer.a;
  if (const double off = cross(run, shorter.a - longer.a); off * off > 4 * kInLine * kInLine * dot(run, run))
    return std::nullopt;
  const Point line = normalised(run);
  if (std::max(std::abs(cross(line, shorter.a - longer.a)), std::abs(cross(line, shorter.b - longer.a))) >
      kInLine)
    return std::nullopt;
  const Point a = dot(along, other.b - own.a) > 0 ? other.b : own.a;
  const Point b = dot(along, other.a - own.b) < 0 ? other.a : own.b;
  if (dot(normalised(along), b - a) <= kInLine) return std::nullopt;
  return Portal{a, b, rough_height(own.polygon, a), rough_height(own.polygon, b), other.polygon, own.number};
}

}  // namespace maniple::nav
