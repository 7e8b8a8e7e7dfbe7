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

/// m above and below a floor, within which other floors can bear on how near a body comes to its edge.
float reach_of(const Recipe& recipe) { return recipe.build.step + 2 * recipe.margin(); }

/// m that the voxels add to the heights of a band's floors.
float padding_of(const Recipe& recipe) { return 2 * reach_of(recipe) + recipe.build.height + 1; }

float layer_of(const Recipe& recipe) {
  // Two spans are joined only if the body's height is left of the lower one's headroom after the step.
  const float headroom = recipe.build.height + std::max(recipe.build.step, kMostRise);
  const float least =
      std::max({kFinestLayer, headroom / kMostHeadroom, 2 * padding_of(recipe) / kMostLayers});
  // Round heights and steps are whole numbers of layers.
  return least < kRound ? kRound / static_cast<float>(floor_to_int(kRound / least + 0.001F)) : least;
}

}  // namespace

Voxels::Voxels(TileKey tile, Heights floors, const Recipe& recipe) : key(tile), layer(layer_of(recipe)) {
  const Build& build = recipe.build;
  // A floor is rounded up and a ceiling down, which loses one layer on average.
  headroom = std::max(3, ceil_to_int(build.height / layer - 0.01F) - 1);
  // A slope is a staircase of voxels, so even a body that climbs no step must climb those.
  const Vec2 slope = rotation(radians(build.slope));
  const float rise = std::min(2 * recipe.cell() * slope.z / slope.x + 2 * layer, kMostRise);
  climb = floor_to_int(std::max(build.step, rise) / layer + 0.01F);
  // Floors at round heights lie well inside a layer, where rounding cannot move them.
  const float base =
      (static_cast<float>(floor_to_int((floors.low - reach_of(recipe)) / layer)) - 1.75F) * layer;
  low = {-recipe.margin(), base, -recipe.margin()};
  high = {kTileSide + recipe.margin(), floors.high + (padding_of(recipe) - reach_of(recipe)),
          kTileSide + recipe.margin()};
}

float tallest_band(const Recipe& recipe) {
  const float padding = padding_of(recipe);
  return std::max(std::min(kMostLayers * layer_of(recipe), kMostStoreys * recipe.build.height) - padding,
                  padding);
}

bool rasterise(rcContext& context, const Surroundings& round, const Recipe& recipe, const Voxels& voxels,
               rcCompactHeightfield& open) {
  rcHeightfield field;
  const int side = recipe.cells + 2 * recipe.border;
  if (!rcCreateHeightfield(&context, field, side, side, voxels.low.data(), voxels.high.data(), recipe.cell(),
                           voxels.layer)) {
    return false;
  }
  for (std::size_t face = 0; face < round.faces.size(); ++face) {
    const Triangle& triangle = round.faces[face].corners;
    const unsigned char area = round.is_walkable[face] ? RC_WALKABLE_AREA : RC_NULL_AREA;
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
