#include "level/bake/voxel/voxels.hpp"

#include <Recast.h>

#include <algorithm>

#include "base/angle.hpp"

namespace maniple::store {
namespace {

constexpr float kFinestLayer = 0.01F;  // m
constexpr float kRound = 0.05F;        // m
constexpr float kMostRise = 0.25F;     // m from one voxel of a slope to the next
constexpr float kMostLayers = 8000;    // Recast keeps a span's height in 13 bits, ...
constexpr float kMostHeadroom = 250;   // ... its headroom in 8, ...
constexpr float kMostStoreys = 61;     // ... its place in its column in 6, ...
constexpr int kMostSpans = 1 << 24;    // ... and its number in 24.

/// m above and below a floor within which other floors affect how near a body can come to its edge.
float reach_of(const BakeSettings& settings) { return settings.build.step + 2 * settings.margin(); }

/// m that the voxels add to the heights of a band's floors.
float padding_of(const BakeSettings& settings) { return 2 * reach_of(settings) + settings.build.height + 1; }

float layer_of(const BakeSettings& settings) {
  // Recast joins two spans only if the lower span's headroom is at least the step plus the body's height.
  const float headroom = settings.build.height + std::max(settings.build.step, kMostRise);
  const float least =
      std::max({kFinestLayer, headroom / kMostHeadroom, 2 * padding_of(settings) / kMostLayers});
  // Round heights and steps are whole numbers of layers.
  return least < kRound ? kRound / static_cast<float>(floor_to_int(kRound / least + 0.001F)) : least;
}

}  // namespace

Voxels::Voxels(TileKey tile, Heights floors, const BakeSettings& settings)
    : key(tile), layer(layer_of(settings)) {
  const Build& build = settings.build;
  // A floor is rounded up and a ceiling down, which loses one layer on average.
  headroom = std::max(3, ceil_to_int(build.height / layer - 0.01F) - 1);
  // A voxelised slope is a staircase, so even a body with no step must be able to climb one of its stairs.
  const Vec2 slope = rotation(radians(build.slope));
  const float rise = std::min(2 * settings.cell() * slope.z / slope.x + 2 * layer, kMostRise);
  climb = floor_to_int(std::max(build.step, rise) / layer + 0.01F);
  // Floors at round heights lie well inside a layer, where rounding cannot move them.
  const float base =
      (static_cast<float>(floor_to_int((floors.low - reach_of(settings)) / layer)) - 1.75F) * layer;
  low = {-settings.margin(), base, -settings.margin()};
  high = {kTileSide + settings.margin(), floors.high + (padding_of(settings) - reach_of(settings)),
          kTileSide + settings.margin()};
}

float tallest_band(const BakeSettings& settings) {
  const float padding = padding_of(settings);
  return std::max(std::min(kMostLayers * layer_of(settings), kMostStoreys * settings.build.height) - padding,
                  padding);
}

bool rasterise(rcContext& context, const BakeInput& input, const BakeSettings& settings, const Voxels& voxels,
               rcCompactHeightfield& open) {
  rcHeightfield field;
  const int side = settings.cells + 2 * settings.border;
  if (!rcCreateHeightfield(&context, field, side, side, voxels.low.data(), voxels.high.data(),
                           settings.cell(), voxels.layer)) {
    return false;
  }
  for (std::size_t face = 0; face < input.faces.size(); ++face) {
    const Triangle& triangle = input.faces[face].corners;
    const unsigned char area = input.is_walkable[face] ? RC_WALKABLE_AREA : RC_NULL_AREA;
    if (!rcRasterizeTriangle(&context, voxels.local(triangle[0]).data(), voxels.local(triangle[1]).data(),
                             voxels.local(triangle[2]).data(), area, field, voxels.climb)) {
      return false;
    }
  }
  rcFilterLowHangingWalkableObstacles(&context, voxels.climb, field);
  rcFilterLedgeSpans(&context, voxels.headroom, voxels.climb, field);
  rcFilterWalkableLowHeightSpans(&context, voxels.headroom, field);
  return rcBuildCompactHeightfield(&context, voxels.headroom, voxels.climb, field, open) &&
         open.spanCount < kMostSpans;
}

}  // namespace maniple::store
