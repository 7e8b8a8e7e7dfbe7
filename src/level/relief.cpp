#include "level/relief.hpp"

#include <algorithm>
#include <limits>
#include <ranges>

namespace maniple::nav {
namespace {

/// Nothing for a triangle that has no area from above.
std::optional<Floor> floor_of(const Triangle& triangle) {
  const auto& [a, b, c] = triangle;
  const Vec2 u = between(a, b);
  const Vec2 v = between(a, c);
  if (std::abs(cross(u, v)) < square(kTiny)) return std::nullopt;
  const float scale = 1 / cross(u, v);
  const Vec2 to_u = right_of(v) * -scale;
  const Vec2 to_v = right_of(u) * scale;
  return Floor{a, to_u, to_v, to_u * (b.y - a.y) + to_v * (c.y - a.y)};
}

template <class Indices>
std::optional<float> level_of(std::span<const Floor> floors, const Indices& indices) {
  if (indices.empty()) return std::nullopt;
  const float height = floors[indices.front()].origin.y;
  for (const auto index : indices) {
    if (floors[index].origin.y != height || floors[index].gradient != Vec2{}) return std::nullopt;
  }
  return height;
}

}  // namespace

Relief::Relief(std::shared_ptr<const Tile> tile, TileKey key, int cells, float storey)
    : tile_(std::move(tile)), cells_(key.corner(), kTileSide, cells), storey_(storey) {
  for (const TilePolygon& polygon : tile_->polygons) add_sheet(polygon);
  std::vector<Bins::Entry> entries;
  for (const Triangle& triangle : tile_->floors) {
    const std::optional<Floor> floor = floor_of(triangle);
    if (!floor) continue;
    std::array outline = {point_of(triangle[0]), point_of(triangle[1]), point_of(triangle[2])};
    if (turn(outline[1] - outline[0], outline[2] - outline[0]) > 0) std::swap(outline[1], outline[2]);
    Bins::enter(cells_, outline, 0, static_cast<std::uint32_t>(floors_.size()), entries);
    floors_.push_back(*floor);
  }
  bins_ = Bins(cells_, entries);
  level_ = level_of(floors_, std::views::iota(std::size_t{0}, floors_.size()));
  measure_flats();
}

void Relief::add_sheet(const TilePolygon& polygon) {
  const auto& corners = polygon.vertices;
  Sheet sheet{corners[0].y, corners[0].y, static_cast<std::uint32_t>(details_.size())};
  const auto add = [&](const Triangle& triangle) {
    sheet.low = std::min({sheet.low, triangle[0].y, triangle[1].y, triangle[2].y});
    sheet.high = std::max({sheet.high, triangle[0].y, triangle[1].y, triangle[2].y});
    if (const std::optional<Floor> floor = floor_of(triangle)) details_.push_back(*floor);
  };
  for (std::uint32_t i = 0; i < polygon.detail_count; ++i) add(tile_->details[polygon.first_detail + i]);
  for (std::uint32_t i = 2; polygon.detail_count == 0 && i < polygon.vertex_count; ++i)
    add({corners[0], corners[i - 1], corners[i]});
  if (sheet.low == sheet.high) details_.resize(sheet.begin);
  sheet.end = static_cast<std::uint32_t>(details_.size());
  sheets_.push_back(sheet);
}

void Relief::measure_flats() {
  std::vector<std::optional<float>> levels(cells_.total());
  for (std::uint32_t cell = 0; cell < cells_.total(); ++cell) levels[cell] = level_of(floors_, bins_[cell]);
  flats_.resize(cells_.total());
  cells_.for_all([&](std::uint32_t cell, Vec2 centre) {
    const std::optional<float> level = levels[cell];
    if (!level) return;
    const Vec2 within = centre - cells_.corner();
    float reach = std::min({within.x, within.z, kTileSide - within.x, kTileSide - within.z});
    const Bounds round = Bounds{point_of(centre), point_of(centre)}.grown(reach);
    cells_.for_each(round, [&](std::uint32_t other, Vec2 other_centre) {
      if (levels[other] == level) return;
      const Vec2 apart = other_centre - centre;
      reach = std::min(reach, std::max(std::abs(apart.x), std::abs(apart.z)) - cells_.size() / 2);
    });
    flats_[cell] = {reach, *level};
  });
}

float Relief::rough_height(std::uint32_t baked, Point point) const {
  const Sheet& sheet = sheets_[baked];
  const Vec3 at = at_height(point, 0);
  float height = sheet.low;
  float least = std::numeric_limits<float>::max();
  for (std::uint32_t i = sheet.begin; i < sheet.end && least > 0; ++i) {
    if (const float outside = details_[i].outside(at); outside < least) {
      least = outside;
      height = details_[i].plane_at(at);
    }
  }
  return std::clamp(height, sheet.low, sheet.high);
}

float Relief::true_height(std::uint32_t baked, Point point) const {
  const Sheet& sheet = sheets_[baked];
  const Vec3 rough = at_height(point, rough_height(baked, point));
  std::optional<float> best;
  for (const std::uint32_t floor : bins_[cells_.at(flat(rough))]) {
    const std::optional<float> height = floors_[floor].height_at(rough);
    if (!height || *height < sheet.low - storey_ || *height > sheet.high + storey_) continue;
    if (!best || std::abs(*height - rough.y) < std::abs(*best - rough.y)) best = height;
  }
  return best.value_or(rough.y);
}

std::optional<float> Relief::floor_under(Vec3 point, float below, float above) const {
  std::optional<float> highest;
  for (const std::uint32_t floor : bins_[cells_.at(flat(point))]) {
    const std::optional<float> height = floors_[floor].height_at(point);
    if (height && *height >= point.y - below && *height <= point.y + above)
      highest = std::max(highest, height);
  }
  return highest;
}

}  // namespace maniple::nav
