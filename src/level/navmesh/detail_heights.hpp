// The heights of a tile's floor. No cut changes them.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "level/geometry/bins.hpp"
#include "level/geometry/tile.hpp"
#include "maniple/terrain.hpp"

namespace maniple::nav {

/// m of height within which a floor counts as the one that the feet are on.
inline float storey_of(const Build& build) {
  return std::min(std::max(build.step + 0.35F, build.height / 2), 0.9F * build.height);
}

/// A triangle that faces up.
struct FloorTriangle {
  Vec3 origin;
  Vec2 to_u;  ///< An offset from the origin, dotted with these, gives barycentric coordinates.
  Vec2 to_v;
  Vec2 gradient;

  /// In barycentric units; not positive inside.
  float outside(Vec3 point) const {
    const Vec2 offset = offset_xz(origin, point);
    const float u = dot(offset, to_u);
    const float v = dot(offset, to_v);
    return std::max({-u, -v, u + v - 1});
  }
  float plane_at(Vec3 point) const { return origin.y + dot(offset_xz(origin, point), gradient); }
  std::optional<float> height_at(Vec3 point) const {
    constexpr float kSeam = 1e-3F;
    return outside(point) > kSeam ? std::nullopt : std::optional(plane_at(point));
  }
};

/// The height of all a tile's floors, if they are level and at one height.
std::optional<float> level_height_of(const Tile& tile);

class DetailHeights {
 public:
  /// The rough heights of a baked polygon.
  struct PolygonHeights {
    float low = 0;
    float high = 0;
    /// The polygon's triangles if it is not level: in `details_`, or for an exact tile in `floors_`.
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
  };

  struct FlatArea {
    float reach = 0;   ///< m from a cell's centre, within the tile, in which every floor is level at `height`
    float height = 0;  ///< m
  };

  DetailHeights(std::shared_ptr<const Tile> tile, TileKey key, int cells, const Build& build);

  const std::shared_ptr<const Tile>& tile() const { return tile_; }
  const CellGrid& cells() const { return cells_; }
  const PolygonHeights& heights(std::uint32_t baked) const { return polygons_[baked]; }
  const FlatArea& flat_area_at(std::uint32_t cell) const { return flats_[cell]; }

  /// The navmesh's own height, which in a voxel tile can be a metre out on hills.
  float rough_height(std::uint32_t baked, Point point) const;
  /// The height of the level's own triangle nearest to the rough height.
  float true_height(std::uint32_t baked, Point point) const;
  /// The height of the highest of the level's own floors from `below` under the point to `above` over it.
  /// Over a crack that the bake has filled, the height of the floor beside the crack.
  std::optional<float> floor_under(Vec3 point, float below, float above) const;

  /// Whether there are floors above or below a point, and each one's height passes a test.
  template <class Test>
  bool all_floors_at(Vec2 point, const Test& test) const {
    bool any = false;
    for (const std::uint32_t floor : bins_[cells_.at(point)]) {
      const std::optional<float> height = floors_[floor].height_at(with_y(point));
      if (height && !test(*height)) return false;
      any = any || height.has_value();
    }
    return any;
  }

 private:
  void add_voxel_polygon(const TilePolygon& polygon);
  void add_exact_polygon(const TilePolygon& polygon);
  void measure_flats();
  /// The height of the highest floor of an exact tile's polygon at a point.
  float top_of(const PolygonHeights& heights, Vec3 point) const;
  /// No body stands right beside a floor that is more than a step above it. So if a floor in `near` is that
  /// high and that close, the point is in a crack, and that floor's height replaces `found`.
  float over_crack(std::span<const std::uint32_t> near, Vec3 point, float found, float highest) const;

  std::shared_ptr<const Tile> tile_;
  CellGrid cells_;
  float storey_;
  float climb_;        ///< m
  float crack_reach_;  ///< m
  std::vector<PolygonHeights> polygons_;
  std::vector<FloorTriangle> details_;
  std::vector<FloorTriangle> floors_;
  CellBins bins_;
  std::vector<FlatArea> flats_;
};

}  // namespace maniple::nav
