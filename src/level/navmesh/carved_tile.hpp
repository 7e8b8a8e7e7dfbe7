// A tile with its cuts made. It depends on nothing outside the tile.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "level/navmesh/detail_heights.hpp"
#include "level/navmesh/edits.hpp"

namespace maniple::nav {

/// The ways to the four next tiles, so that `way ^ 1` is the way back, and then to the tile itself.
inline constexpr std::array<TileKey, 5> kWays = {{{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {0, 0}}};
inline constexpr std::uint8_t kHere = 4;
inline constexpr std::uint32_t kNone = ~0U;

/// The stretch of a polygon's side through which another is entered. Going out, `b` is on the left.
struct Portal {
  Point a;
  Point b;
  float a_height = 0;
  float b_height = 0;
  std::uint32_t polygon = 0;  ///< `kNone` if its tile is wholly missing.
  std::uint16_t side = 0;
  Kind kind = Kind::open;  ///< Of the polygon entered.
  std::uint8_t way : 3 = kHere;
  bool a_is_corner : 1 = false;  ///< The tile's open floor ends there.
  bool b_is_corner : 1 = false;
  bool is_dead_end : 1 = false;  ///< No other portal leads out of the polygon entered.
};

/// Lists, laid end to end.
template <class T>
struct Lists {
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
  std::uint32_t region = kNone;  ///< Of an open polygon.
  Kind kind = Kind::open;
};

struct Side {
  std::uint32_t polygon = 0;
  std::uint16_t number = 0;
  Point a;
  Point b;
};

struct Patch {
  Patch(std::shared_ptr<const Relief> heights, std::vector<Cut> tile_cuts, std::vector<std::uint64_t> added);

  float rough_height(std::uint32_t polygon, Point point) const {
    return relief->rough_height(polygons[polygon].baked, point);
  }
  /// The stretch that a side of this patch has in common with one that faces it. It leads to the other's
  /// polygon, whose way and kind are left for the caller.
  std::optional<Portal> shared_stretch(const Side& own, const Side& other) const;

  /// Notes which ends of a portal are among its `corners`.
  void mark_corners(Portal& portal) const;

  std::shared_ptr<const Relief> relief;
  Cells cells;
  std::vector<Cut> cuts;
  std::vector<std::uint64_t> additions;  ///< The digests of those near enough to change its bake.
  std::vector<Polygon> polygons;
  Lists<Point> outlines;
  Lists<Portal> portals;                  ///< Those within the tile.
  std::array<std::vector<Side>, 4> rims;  ///< The sides that may lead each way.
  std::vector<Point> corners;             ///< At which its open floor ends, in order.
  Bins bins;
  std::uint32_t regions = 0;
  bool has_missing = false;
};

}  // namespace maniple::nav
