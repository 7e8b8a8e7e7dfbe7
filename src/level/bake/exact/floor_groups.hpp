// Sorts the floor triangles near a tile into groups: surfaces that a body walks all over without a step.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "level/bake/bake_input.hpp"
#include "level/bake/bake_settings.hpp"
#include "level/bake/exact/clipper_shapes.hpp"
#include "level/geometry/bins.hpp"

namespace maniple::exact {

inline constexpr std::uint32_t kNoGroup = ~0U;

/// One of the level's triangles, measured from the tile's corner.
struct Facet {
  std::array<Point, 3> corners;
  std::array<double, 3> heights{};
  nav::Bounds bounds;
  double low = 0;
  double high = 0;
  Point gradient;  ///< Set only if `can_be_floor`.
  bool can_be_floor = false;
  std::uint32_t group = kNoGroup;  ///< `kNoGroup` unless the build can walk on the facet.

  double height_at(Point point) const { return heights[0] + dot(gradient, point - corners[0]); }
};

/// Floor triangles that share sides, or are level at one height.
struct FloorGroup {
  std::vector<std::uint32_t> facets;
  /// The sides that no two facets share, as loops. The winding number at a point is the number of facets over
  /// it.
  Shape boundary;
  /// The boundary's sides within the bake's margin of the tile, each as a facet and its first corner.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> near_sides;
  nav::Bounds bounds;
  double low = 0;
  double high = 0;

  bool is_level() const { return low == high; }
};

class FloorGroups {
 public:
  /// `window` is the part of the tile that is being baked.
  FloorGroups(TileKey key, const nav::Bounds& window, const store::BakeInput& input,
              const store::BakeSettings& settings);

  std::span<const FloorGroup> all() const { return groups_; }
  /// In the order of the faces.
  std::span<const Facet> facets() const { return facets_; }
  /// The window and the bake's margin.
  const nav::Bounds& bounds() const { return bounds_; }

  /// The height of the highest floor of `groups` at a point, or else of the nearest. `groups` is sorted.
  double height_at(std::span<const std::uint32_t> groups, Point point) const;

  /// The walkable facets that may lie over a point.
  std::span<const std::uint32_t> floors_at(Point point) const;
  /// The walkable facets that meet `bounds`, each once.
  void floors_in(const nav::Bounds& bounds, std::vector<std::uint32_t>& floors) const;

 private:
  void sort_into_bins();

  nav::Bounds bounds_;
  std::vector<Facet> facets_;
  std::vector<FloorGroup> groups_;
  nav::CellGrid cells_;
  nav::CellBins bins_;
};

}  // namespace maniple::exact
