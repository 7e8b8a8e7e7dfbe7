#include "level/bake/voxel/bands.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "level/bake/voxel/voxels.hpp"

namespace maniple::store {
namespace {

/// The heights of a triangle within the tile and its margin. A long ramp climbs only a little over one tile.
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

/// Where to split bands: a height in the upper half of `range` that few floors come near, and only steep
/// ones, so that the joint is short.
float best_cut(std::span<const Heights> floors, Heights range) {
  constexpr int kTries = 64;
  constexpr float kNear = 0.1F;  // m
  std::pair best(std::numeric_limits<float>::max(), range.high);
  for (int i = 0; i < kTries; ++i) {
    const float cut = range.high - (range.high - range.low) * static_cast<float>(i) / (2 * kTries);
    float cost = 0;
    for (const Heights& floor : floors) {
      if (floor.low < cut + kNear && floor.high > cut - kNear) cost += 1 / (floor.high - floor.low + kNear);
    }
    if (cost < best.first) best = {cost, cut};
    if (cost == 0) break;
  }
  return best.second;
}

}  // namespace

std::vector<Heights> bands_of(TileKey key, const BakeInput& input, const BakeSettings& settings) {
  std::vector<Heights> floors;
  for (std::size_t face = 0; face < input.faces.size(); ++face) {
    if (input.is_walkable[face])
      floors.push_back(heights_over(key, settings.margin(), input.faces[face].corners));
  }
  const float tallest = tallest_band(settings);
  std::vector<Heights> bands;
  while (!floors.empty()) {
    Heights band = {std::ranges::min(floors, {}, &Heights::low).low,
                    std::ranges::max(floors, {}, &Heights::high).high};
    if (!bands.empty()) band.low = std::max(band.low, bands.back().high);
    if (band.high - band.low > tallest) band.high = best_cut(floors, {band.low, band.low + tallest});
    std::erase_if(floors, [&](const Heights& floor) { return floor.high <= band.high; });
    bands.push_back(band);
  }
  return bands;
}

}  // namespace maniple::store
