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

/// The gap between two boxes along either axis, which is not positive if they meet. It takes no branch.
double separation(const Bounds& a, const Bounds& b) {
  const auto greater = [](double one, double other) { return one > other ? one : other; };
  return greater(greater(a.min.x - b.max.x, b.min.x - a.max.x),
                 greater(a.min.z - b.max.z, b.min.z - a.max.z));
}

/// Finds the portals between the fragments of a tile.
class Joiner {
 public:
  Joiner(std::span<const Fragment> fragments, CarvedTile& carved) : fragments_(fragments), carved_(carved) {
    sides_.items.reserve(carved.outlines.items.size());
    bounds_.reserve(fragments.size());
    for (std::uint32_t index = 0; index < fragments.size(); ++index) {
      const std::vector<Point>& corners = fragments[index].corners;
      firsts_.resize(fragments[index].baked + 1, index);
      bounds_.push_back(bounds_of(corners).grown(kInLine));
      for (std::size_t number = 0; number < corners.size(); ++number) {
        const Side side = {index, static_cast<std::uint16_t>(number), corners[number],
                           corners[number + 1 < corners.size() ? number + 1 : 0]};
        sides_.items.push_back(
            {side, bounds_of(std::array{side.a, side.b}), fragments[index].beyond[number]});
      }
      sides_.end_list();
    }
    firsts_.push_back(static_cast<std::uint32_t>(fragments.size()));
    near_.resize(fragments.size());
    facing_.resize(sides_.items.size());
  }

  void join(std::uint32_t index) {
    std::span<const std::uint32_t> near;
    std::uint32_t listed = kNoNeighbour;
    for (const FragmentSide& own : sides_[index]) {
      if (own.beyond == kNextTile) {
        carved_.border_sides[outward_dir(own.side)].push_back(own.side);
      } else if (own.beyond != kNoNeighbour) {
        if (std::exchange(listed, own.beyond) != own.beyond) near = fragments_near(index, own.beyond);
        for (const FragmentSide* other : sides_facing(own, near)) add_portal(own.side, other->side);
      }
    }
    carved_.portals.end_list();
  }

 private:
  struct FragmentSide {
    Side side;
    Bounds bounds;
    std::uint32_t beyond = 0;  ///< As in `Fragment`.
  };

  /// The other fragments of a baked polygon whose bounds meet this fragment's. Few pass, and a branch would
  /// often be mispredicted, so each candidate is written down and then kept or not.
  std::span<const std::uint32_t> fragments_near(std::uint32_t index, std::uint32_t baked) {
    std::size_t count = 0;
    for (std::uint32_t other = firsts_[baked]; other < firsts_[baked + 1]; ++other) {
      near_[count] = other;
      count += static_cast<std::size_t>(separation(bounds_[index], bounds_[other]) <= 0) &
               static_cast<std::size_t>(other != index);
    }
    return std::span(near_).first(count);
  }

  /// In the same way, the sides of those fragments that may share a stretch with this side.
  std::span<const FragmentSide* const> sides_facing(const FragmentSide& own,
                                                    std::span<const std::uint32_t> near) {
    const std::uint32_t baked = fragments_[own.side.polygon].baked;
    const Point along = own.side.b - own.side.a;
    std::size_t count = 0;
    for (const std::uint32_t fragment : near) {
      if (separation(own.bounds, bounds_[fragment]) > 0) continue;
      for (const FragmentSide& other : sides_[fragment]) {
        facing_[count] = &other;
        count += static_cast<std::size_t>(other.beyond == baked) &
                 static_cast<std::size_t>(dot(along, other.side.b - other.side.a) < 0) &
                 static_cast<std::size_t>(separation(own.bounds, other.bounds) <= 2 * kInLine);
      }
    }
    return std::span(facing_).first(count);
  }

  void add_portal(const Side& own, const Side& other) {
    if (std::optional<Portal> portal = carved_.shared_stretch(own, other)) {
      portal->kind = fragments_[other.polygon].kind;
      carved_.portals.items.push_back(*portal);
    }
  }

  std::span<const Fragment> fragments_;
  CarvedTile& carved_;
  std::vector<std::uint32_t> firsts_;  ///< The first fragment of each baked polygon.
  std::vector<Bounds> bounds_;
  JaggedArray<FragmentSide> sides_;  ///< By fragment.
  std::vector<std::uint32_t> near_;
  std::vector<const FragmentSide*> facing_;
};

/// The corners at which the open floor ends, some of them twice.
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
  return ends;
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
  corners = PointSet(wall_ends(fragments, *this));
  for (Portal& portal : portals.items) mark_corners(portal);
  number_regions(*this);
}

void CarvedTile::mark_corners(Portal& portal) const {
  portal.a_is_corner = portal.a_is_corner || corners.contains(portal.a);
  portal.b_is_corner = portal.b_is_corner || corners.contains(portal.b);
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
