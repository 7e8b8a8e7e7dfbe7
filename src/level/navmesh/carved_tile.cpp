#include "level/navmesh/carved_tile.hpp"

#include <algorithm>
#include <utility>

#include "level/navmesh/update/carve.hpp"
#include "level/navmesh/update/regions.hpp"

namespace maniple::nav {
namespace {

constexpr double kInLine = 1e-7;  // m; far above a double's rounding, and far below the thinnest piece

std::uint8_t way_out_of(const Side& side) {
  const Point outward = rightward(side.b - side.a);
  if (std::abs(outward.x) > std::abs(outward.z)) return outward.x < 0 ? 0 : 1;
  return outward.z < 0 ? 2 : 3;
}

/// Finds the portals between the pieces of a tile.
class Joiner {
 public:
  Joiner(std::span<const Piece> pieces, Patch& patch) : pieces_(pieces), patch_(patch) {
    for (std::uint32_t index = 0; index < pieces.size(); ++index) {
      firsts_.resize(pieces[index].baked + 1, index);
      bounds_.push_back(bounds_of(pieces[index].corners).grown(kInLine));
    }
    firsts_.push_back(static_cast<std::uint32_t>(pieces.size()));
  }

  void join(std::uint32_t index) {
    for (std::size_t number = 0; number < pieces_[index].corners.size(); ++number) {
      const Side side = side_of(index, number);
      const std::uint32_t beyond = pieces_[index].beyond[number];
      if (beyond == kNextTile) {
        patch_.rims[way_out_of(side)].push_back(side);
      } else if (beyond != kNoNeighbour) {
        const Bounds bounds = bounds_of(std::array{side.a, side.b});
        for (std::uint32_t other = firsts_[beyond]; other < firsts_[beyond + 1]; ++other) {
          if (bounds.meets(bounds_[other]) && other != index) join(side, other);
        }
      }
    }
    patch_.portals.end_list();
  }

 private:
  Side side_of(std::uint32_t index, std::size_t number) const {
    const std::vector<Point>& corners = pieces_[index].corners;
    return {index, static_cast<std::uint16_t>(number), corners[number],
            corners[(number + 1) % corners.size()]};
  }

  void join(const Side& side, std::uint32_t other) {
    for (std::size_t number = 0; number < pieces_[other].corners.size(); ++number) {
      if (pieces_[other].beyond[number] != pieces_[side.polygon].baked) continue;
      if (std::optional<Portal> portal = patch_.shared_stretch(side, side_of(other, number))) {
        portal->kind = pieces_[other].kind;
        patch_.portals.items.push_back(*portal);
      }
    }
  }

  std::span<const Piece> pieces_;
  Patch& patch_;
  std::vector<std::uint32_t> firsts_;  ///< The first piece of each baked polygon.
  std::vector<Bounds> bounds_;
};

/// The corners at which the open floor ends, in order.
std::vector<Point> wall_ends(std::span<const Piece> pieces, const Patch& patch) {
  std::vector<Point> ends;
  for (std::uint32_t index = 0; index < pieces.size(); ++index) {
    const Piece& piece = pieces[index];
    if (piece.kind != Kind::open) continue;
    for (std::size_t side = 0; side < piece.corners.size(); ++side) {
      if (piece.beyond[side] == kNoNeighbour)
        ends.insert(ends.end(), {piece.corners[side], piece.corners[(side + 1) % piece.corners.size()]});
    }
    for (const Portal& portal : patch.portals[index]) {
      if (portal.kind != Kind::open) ends.insert(ends.end(), {portal.a, portal.b});
    }
  }
  std::ranges::sort(ends);
  return {ends.begin(), std::ranges::unique(ends).begin()};
}

}  // namespace

Patch::Patch(std::shared_ptr<const Relief> heights, std::vector<Cut> tile_cuts,
             std::vector<std::uint64_t> added)
    : relief(std::move(heights)),
      cells(relief->cells()),
      cuts(std::move(tile_cuts)),
      additions(std::move(added)) {
  const std::vector<Piece> pieces = carve(*relief, cuts);
  std::vector<Bins::Entry> entries;
  for (const Piece& piece : pieces) {
    Bins::enter(cells, piece.corners, 0, static_cast<std::uint32_t>(polygons.size()), entries);
    const Relief::Sheet& sheet = relief->sheet(piece.baked);
    polygons.push_back({sheet.low, sheet.high, piece.cost, piece.baked, kNone, piece.kind});
    outlines.items.insert(outlines.items.end(), piece.corners.begin(), piece.corners.end());
    outlines.end_list();
    has_missing = has_missing || piece.kind == Kind::missing;
  }
  bins = Bins(cells, entries);
  Joiner joiner(pieces, *this);
  for (std::uint32_t index = 0; index < pieces.size(); ++index) joiner.join(index);
  corners = wall_ends(pieces, *this);
  for (Portal& portal : portals.items) mark_corners(portal);
  number_regions(*this);
}

void Patch::mark_corners(Portal& portal) const {
  portal.a_is_corner = portal.a_is_corner || std::ranges::binary_search(corners, portal.a);
  portal.b_is_corner = portal.b_is_corner || std::ranges::binary_search(corners, portal.b);
}

std::optional<Portal> Patch::shared_stretch(const Side& own, const Side& other) const {
  const Point along = own.b - own.a;
  const Point back = other.b - other.a;
  if (inner(along, back) >= 0) return std::nullopt;
  // The longer side has the surer direction.
  const bool own_is_longer = inner(along, along) >= inner(back, back);
  const Side& longer = own_is_longer ? own : other;
  const Side& shorter = own_is_longer ? other : own;
  const Point line = unit(longer.b - longer.a);
  if (std::max(std::abs(turn(line, shorter.a - longer.a)), std::abs(turn(line, shorter.b - longer.a))) >
      kInLine)
    return std::nullopt;
  const Point a = inner(along, other.b - own.a) > 0 ? other.b : own.a;
  const Point b = inner(along, other.a - own.b) < 0 ? other.a : own.b;
  if (inner(unit(along), b - a) <= kInLine) return std::nullopt;
  return Portal{a, b, rough_height(own.polygon, a), rough_height(own.polygon, b), other.polygon, own.number};
}

}  // namespace maniple::nav
