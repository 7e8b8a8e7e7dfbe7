#include "level/navmesh/detail_heights.hpp"

#include <algorithm>
#include <limits>

#include "level/geometry/faces.hpp"

namespace maniple::nav {
namespace {

constexpr float kLeastClimb = 0.25F;  // m; voxels may take this much for a slope
constexpr float kClimbSlack = 0.02F;  // m

/// Nothing for a triangle that has no area from above.
std::optional<FloorTriangle> floor_of(const Triangle& triangle) {
  const auto& [a, b, c] = triangle;
  const Vec2 u = offset_xz(a, b);
  const Vec2 v = offset_xz(a, c);
  if (std::abs(cross(u, v)) < square(kTiny)) return std::nullopt;
  const float scale = 1 / cross(u, v);
  const Vec2 to_u = right_of(v) * -scale;
  const Vec2 to_v = right_of(u) * scale;
  return FloorTriangle{a, to_u, to_v, to_u * (b.y - a.y) + to_v * (c.y - a.y)};
}

std::optional<float> level_of(std::span<const FloorTriangle> floors, std::span<const std::uint32_t> indices) {
  if (indices.empty()) return std::nullopt;
  const float height = floors[indices.front()].origin.y;
  for (const auto index : indices) {
    if (floors[index].origin.y != height || floors[index].gradient != Vec2{}) return std::nullopt;
  }
  return height;
}

}  // namespace

std::optional<float> level_height_of(const Tile& tile) {
  if (tile.floors.empty()) return std::nullopt;
  const float height = tile.floors[0][0].y;
  const auto is_level = [&](const Triangle& floor) {
    return std::ranges::count(floor, height, &Vec3::y) == 3;
  };
  return std::ranges::all_of(tile.floors, is_level) ? std::optional(height) : std::nullopt;
}

DetailHeights::DetailHeights(std::shared_ptr<const Tile> tile, TileKey key, int cells, const Build& build)
    : tile_(std::move(tile)),
      cells_(key.corner(), kTileSide, cells),
      storey_(storey_of(build)),
      climb_(std::max(build.step, kLeastClimb) + kClimbSlack),
      crack_reach_(std::min(std::max(2 * tile_->cell, static_cast<float>(kWidestCrack)), build.radius / 2)) {
  std::vector<CellBins::Entry> entries;
  floors_.reserve(tile_->floors.size());
  for (const Triangle& triangle : tile_->floors) {
    const std::optional<FloorTriangle> floor = floor_of(triangle);
    floors_.push_back(floor.value_or(FloorTriangle{.origin = triangle[0]}));
    if (!floor) continue;
    std::array outline = {point_of(triangle[0]), point_of(triangle[1]), point_of(triangle[2])};
    if (cross(outline[1] - outline[0], outline[2] - outline[0]) > 0) std::swap(outline[1], outline[2]);
    CellBins::enter(cells_, outline, 0, static_cast<std::uint32_t>(floors_.size() - 1), entries);
  }
  bins_ = CellBins(cells_, entries);
  for (const TilePolygon& polygon : tile_->polygons) {
    if (tile_->is_exact()) {
      add_exact_polygon(polygon);
    } else {
      add_voxel_polygon(polygon);
    }
  }
  measure_flats();
}

void DetailHeights::add_voxel_polygon(const TilePolygon& polygon) {
  const auto& corners = polygon.vertices;
  PolygonHeights range{corners[0].y, corners[0].y, static_cast<std::uint32_t>(details_.size())};
  const auto add = [&](const Triangle& triangle) {
    range.low = std::min({range.low, triangle[0].y, triangle[1].y, triangle[2].y});
    range.high = std::max({range.high, triangle[0].y, triangle[1].y, triangle[2].y});
    if (const std::optional<FloorTriangle> floor = floor_of(triangle)) details_.push_back(*floor);
  };
  for (std::uint32_t i = 0; i < polygon.detail_count; ++i) add(tile_->details[polygon.first_detail + i]);
  for (std::uint32_t i = 2; polygon.detail_count == 0 && i < polygon.vertex_count; ++i)
    add({corners[0], corners[i - 1], corners[i]});
  if (range.low == range.high) details_.resize(range.begin);
  range.end = static_cast<std::uint32_t>(details_.size());
  polygons_.push_back(range);
}

void DetailHeights::add_exact_polygon(const TilePolygon& polygon) {
  const auto vertices = std::span(polygon.vertices).first(polygon.vertex_count);
  PolygonHeights range{vertices[0].y, vertices[0].y, polygon.first_detail,
                       polygon.first_detail + polygon.detail_count};
  std::array<Point, TilePolygon{}.vertices.size()> corners;
  std::ranges::transform(vertices, corners.begin(), [](Vec3 vertex) { return point_of(vertex); });
  const Bounds bounds = bounds_of(std::span(corners).first(vertices.size()));
  for (std::uint32_t floor = range.begin; floor < range.end; ++floor) {
    const Region box = store::bounds_of(tile_->floors[floor]);
    const Bounds own = {point_of(box.min), point_of(box.max)};
    if (!own.meets(bounds)) continue;
    // A long ramp climbs only a little of its way over one polygon.
    const auto [min, max] = common(own, bounds);
    for (const Point corner : {min, max, Point{min.x, max.z}, Point{max.x, min.z}}) {
      const float height = std::clamp(floors_[floor].plane_at(at_height(corner, 0)), box.min.y, box.max.y);
      range.low = std::min(range.low, height);
      range.high = std::max(range.high, height);
    }
  }
  if (range.low == range.high) range.end = range.begin;
  polygons_.push_back(range);
}

// The chessboard distance to the nearest cell of another height, by Rosenfeld and Pfaltz's two passes.
void DetailHeights::measure_flats() {
  const int side = cells_.count();
  std::vector<std::optional<float>> levels(cells_.total());
  for (std::uint32_t cell = 0; cell < cells_.total(); ++cell) levels[cell] = level_of(floors_, bins_[cell]);
  std::vector<int> steps(cells_.total());
  const std::array offsets = {1, side - 1, side, side + 1};
  for (int z = 1; z + 1 < side; ++z) {
    for (int cell = z * side + 1; cell + 1 < (z + 1) * side; ++cell) {
      int least = side;
      for (const int offset : offsets) {
        const bool is_even = levels[cell - offset] == levels[cell] && levels[cell + offset] == levels[cell];
        least = std::min(least, is_even ? steps[cell - offset] + 1 : 0);
      }
      steps[cell] = least;
    }
  }
  for (int cell = side * (side - 1) - 2; cell > side; --cell) {
    for (const int offset : offsets) steps[cell] = std::min(steps[cell], steps[cell + offset] + 1);
  }
  flats_.resize(cells_.total());
  for (std::uint32_t cell = 0; cell < cells_.total(); ++cell) {
    if (const std::optional<float> level = levels[cell])
      flats_[cell] = {(static_cast<float>(steps[cell]) + 0.5F) * cells_.size(), *level};
  }
}

float DetailHeights::top_of(const PolygonHeights& heights, Vec3 point) const {
  const std::span<const std::uint32_t> near = bins_[cells_.at(flat(point))];
  const std::span own(std::ranges::lower_bound(near, heights.begin),
                      std::ranges::lower_bound(near, heights.end));
  // The nearest triangle wins, and of equally near ones the highest.
  std::pair best(std::numeric_limits<float>::lowest(), heights.low);
  for (const std::uint32_t floor : own)
    best = std::max(
        best, std::pair(-std::max(floors_[floor].outside(point), 0.0F), floors_[floor].plane_at(point)));
  return over_crack(own, point, best.second, heights.high);
}

float DetailHeights::rough_height(std::uint32_t baked, Point point) const {
  const PolygonHeights& range = polygons_[baked];
  const Vec3 at = at_height(point, 0);
  if (range.begin == range.end) return range.low;
  if (tile_->is_exact()) return std::clamp(top_of(range, at), range.low, range.high);
  float height = range.low;
  float least = std::numeric_limits<float>::max();
  for (std::uint32_t i = range.begin; i < range.end && least > 0; ++i) {
    if (const float outside = details_[i].outside(at); outside < least) {
      least = outside;
      height = details_[i].plane_at(at);
    }
  }
  return std::clamp(height, range.low, range.high);
}

float DetailHeights::true_height(std::uint32_t baked, Point point) const {
  const PolygonHeights& range = polygons_[baked];
  const Vec3 rough = at_height(point, rough_height(baked, point));
  if (tile_->is_exact()) return rough.y;
  std::optional<float> best;
  for (const std::uint32_t floor : bins_[cells_.at(flat(rough))]) {
    const std::optional<float> height = floors_[floor].height_at(rough);
    if (!height || *height < range.low - storey_ || *height > range.high + storey_) continue;
    if (!best || std::abs(*height - rough.y) < std::abs(*best - rough.y)) best = height;
  }
  return best ? over_crack(bins_[cells_.at(flat(rough))], rough, *best, rough.y + storey_) : rough.y;
}

std::optional<float> DetailHeights::floor_under(Vec3 point, float below, float above) const {
  const std::span<const std::uint32_t> near = bins_[cells_.at(flat(point))];
  std::optional<float> highest;
  for (const std::uint32_t floor : near) {
    const std::optional<float> height = floors_[floor].height_at(point);
    if (height && *height >= point.y - below && *height <= point.y + above)
      highest = std::max(highest, height);
  }
  return highest ? std::optional(over_crack(near, point, *highest, point.y + above)) : highest;
}

float DetailHeights::over_crack(std::span<const std::uint32_t> near, Vec3 point, float found,
                                float highest) const {
  float height = found;
  for (const std::uint32_t floor : near) {
    const float plane = floors_[floor].plane_at(point);
    if (plane <= found + climb_ || plane > highest) continue;
    const auto& [a, b, c] = tile_->floors[floor];
    const Point on = nearest_in(std::array{point_of(a), point_of(b), point_of(c)}, point_of(point));
    const float beside = floors_[floor].plane_at(at_height(on, 0));
    if (beside > found + climb_ && beside <= highest && norm(on - point_of(point)) <= crack_reach_)
      height = std::max(height, beside);
  }
  return height;
}

}  // namespace maniple::nav
