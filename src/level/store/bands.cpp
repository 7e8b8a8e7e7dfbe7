#include "level/store/bands.hpp"

#include <algorithm>
#include <cmath>

namespace maniple::store {
namespace {

/// A long ramp climbs only a little of its way over one tile.
Heights heights_over(TileKey key, float margin, const Triangle& floor) {
  constexpr double kSlack = 1;  // m
  const auto [x, y, z] = normal_of(floor);
  const Vec2 centre = key.corner() + Vec2{kTileSide / 2, kTileSide / 2};
  const double middle = floor[0].y - (x * (centre.x - floor[0].x) + z * (centre.z - floor[0].z)) / y;
  const double rise = (std::abs(x) + std::abs(z)) / y * (kTileSide / 2 + margin) + kSlack;
  const Region bounds = bounds_of(floor);
  const auto within = [&](double height) {
    return static_cast<float>(std::clamp<double>(height, bounds.min.y, bounds.max.y));
  };
  return {within(middle - rise), within(middle + rise)};
}

}  // namespace

std::vector<Heights> bands_of(TileKey key, std::span<const Triangle> triangles, const Recipe& recipe) {
  std::vector<Heights> floors;
  for (const Triangle& triangle : triangles) {
    if (recipe.is_floor(triangle)) floors.push_back(heights_over(key, recipe.margin(), triangle));
  }
  std::ranges::sort(floors, {}, &Heights::low);
  // Wide enough that there are never many bands, and that the tallest body's headroom lies within one.
  const float gap = 100 + recipe.build.height;
  std::vector<Heights> bands;
  for (const Heights& floor : floors) {
    if (bands.empty() || floor.low > bands.back().high + gap) bands.push_back(floor);
    bands.back().high = std::max(bands.back().high, floor.high);
  }
  return bands;
}

}  // namespace maniple::store
