// A baked tile with the scenery's cuts applied. It depends on nothing outside the tile.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "level/geometry/point_set.hpp"
#include "level/navmesh/detail_heights.hpp"
#include "level/navmesh/edits.hpp"

namespace maniple::nav {

/// The offsets to a tile's four neighbours, and then to itself. `dir ^ 1` is the opposite of a neighbour's
/// `dir`.
inline constexpr std::array<TileKey, 5> kDirections = {{{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {0, 0}}};
inline constexpr std::uint8_t kSelf = 4;
inline constexpr std::uint32_t kNone = ~0U;

/// The part of a polygon's side that leads into another polygon. Looking outward, `b` is on the left.
struct Portal {
  Point a;
  Point b;
  float a_height = 0;
  float b_height = 0;
  std::uint32_t polygon = 0;  ///< The polygon entered; `kNone` if its tile is wholly missing.
  std::uint16_t side = 0;
  FloorKind kind = FloorKind::open;  ///< Of the polygon entered.
  std::uint8_t dir : 3 = kSelf;
  bool a_is_corner : 1 = false;  ///< The tile's open floor ends there.
  bool b_is_corner : 1 = false;
  bool is_dead_end : 1 = false;  ///< No other portal leads out of the polygon entered.
};

/// Many lists, stored end to end.
template <class T>
struct JaggedArray {
  std::vector<T> items;
  std::vector<std::uint32_t> starts = {0};

  void end_list() { starts.push_back(static_cast<std::uint32_t>(items.size())); }
  std::span<const T> operator[](std::uint32_t list) const {
    return {items.data() + starts[list], starts[list + 1] - starts[list]};
  }
};

struct Polygon {
  float low = 0;  ///< The range of its baked polygon's heights.
  float high = 0;
  float cost = 1;
  std::uint32_t baked = 0;
  std::uint32_t region = kNone;  ///< `kNone` unless the polygon is open.
  FloorKind kind = FloorKind::open;
};

struct Side {
  std::uint32_t polygon = 0;
  std::uint16_t number = 0;
  Point a;
  Point b;
};

struct CarvedTile {
  CarvedTile(std::shared_ptr<const DetailHeights> heights, std::vector<Cut> tile_cuts,
             std::vector<std::uint64_t> added);

  float rough_height(std::uint32_t polygon, Point point) const {
    return detail->rough_height(polygons[polygon].baked, point);
  }
  /// The portal where a side of this tile overlaps a side that faces it, leading to the other side's polygon.
  /// The caller sets `dir` and `kind`.
  std::optional<Portal> shared_stretch(const Side& own, const Side& other) const;

  /// Notes which ends of a portal are among this tile's `corners`.
  void mark_corners(Portal& portal) const;

  std::shared_ptr<const DetailHeights> detail;
  CellGrid cells;
  std::vector<Cut> cuts;
  /// The digests of the additions near enough to change the tile's bake.
  std::vector<std::uint64_t> additions;
  std::vector<Polygon> polygons;
  JaggedArray<Point> outlines;
  JaggedArray<Portal> portals;                    ///< Only the portals within the tile.
  std::array<std::vector<Side>, 4> border_sides;  ///< The sides on the tile's border, by direction.
  PointSet corners;                               ///< The corners at which the open floor ends.
  CellBins bins;
  std::uint32_t regions = 0;
  bool has_missing = false;
};

}  // namespace maniple::nav
