// The floors round a tile, sorted into sheets: surfaces that a body walks all over without taking a step.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "level/bake/exact/clipper_shapes.hpp"
#include "level/bake/voxel/voxel_bake.hpp"
#include "level/geometry/bins.hpp"

namespace maniple::exact {

inline constexpr std::uint32_t kNoSheet = ~0U;

/// One of the level's triangles, measured from the tile's corner.
struct Facet {
  std::array<Point, 3> corners;
  std::array<double, 3> heights{};
  nav::Bounds bounds;
  double low = 0;
  double high = 0;
  Point gradient;  ///< If it bears feet.
  bool bears_feet = false;
  std::uint32_t sheet = kNoSheet;  ///< If the build can walk on it.

  double height_at(Point point) const { return heights[0] + inner(gradient, point - corners[0]); }
};

/// Floors that share sides, or are level at one height.
struct Sheet {
  std::vector<std::uint32_t> facets;
  /// The sides that no two of them share, end to end. These loops wind round a place once for each floor
  /// there.
  Shape rim;
  /// Those of them that are within the recipe's margin of the tile: a facet, and the corner at which the side
  /// starts.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> near_sides;
  nav::Bounds bounds;
  double low = 0;
  double high = 0;

  bool is_level() const { return low == high; }
};

class Sheets {
 public:
  Sheets(TileKey key, const store::Surroundings& round, const store::Recipe& recipe);

  std::span<const Sheet> all() const { return sheets_; }
  /// In the order of the faces.
  std::span<const Facet> facets() const { return facets_; }
  /// The tile and the recipe's margin.
  const nav::Bounds& bounds() const { return bounds_; }

  /// Of the highest floor of some sheets, which are in order, at a point or else near it.
  double height_at(std::span<const std::uint32_t> sheets, Point point) const;

  /// The walkable facets that may lie over a point.
  std::span<const std::uint32_t> floors_at(Point point) const;
  /// The same for some bounds, each once.
  void floors_in(const nav::Bounds& bounds, std::vector<std::uint32_t>& floors) const;

 private:
  void sort_into_bins();

  nav::Bounds bounds_;
  std::vector<Facet> facets_;
  std::vector<Sheet> sheets_;
  nav::Cells cells_;
  nav::Bins bins_;
};

}  // namespace maniple::exact
