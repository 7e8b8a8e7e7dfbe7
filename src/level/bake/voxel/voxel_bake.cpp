#include "level/bake/voxel/voxel_bake.hpp"

#include <Recast.h>

#include <algorithm>
#include <memory>
#include <string>
#include <utility>

#include "level/bake/solid_interiors.hpp"
#include "level/bake/voxel/band_joints.hpp"
#include "level/bake/voxel/bands.hpp"
#include "level/bake/voxel/erode.hpp"
#include "level/bake/voxel/polygons.hpp"

namespace maniple::store {
namespace {

constexpr float kErosionSlack = 0.035F;  // m; voxels only ever thicken a wall, and this gives a little back
constexpr int kSmallestIsland = 4;       // cells
constexpr float kRegionSide = 4;         // m; smaller regions are merged into their neighbours

struct Method {
  bool is_monotone = false;
  bool straightens = false;
};

/// From the fewest polygons to the surest. Monotone regions have no holes and never overlap, and outlines
/// that follow the voxels, though jagged, never cross.
constexpr std::array<Method, 3> kMethods = {{{false, true}, {true, true}, {true, false}}};

/// Recast reports most of its failures only to its log, and goes on without the floor in question.
class RecastLog final : public rcContext {
 public:
  RecastLog() { enableTimer(false); }

  const std::string& complaint() const { return complaint_; }

 private:
  void doLog(rcLogCategory category, const char* message, int length) override {
    if (category != RC_LOG_PROGRESS && complaint_.empty())
      complaint_.assign(message, static_cast<std::size_t>(length));
  }

  std::string complaint_;
};

class Bake {
 public:
  Bake(TileKey key, const Surroundings& round, const Recipe& recipe, Method method)
      : key_(key), round_(round), recipe_(recipe), method_(method) {}

  /// Only two bands are held at a time. Each is traced once it knows the regions of the next.
  bool trace(std::span<const Heights> bands, Tile& tile) {
    std::unique_ptr<Band> below;
    for (std::size_t i = 0; i < bands.size(); ++i) {
      auto band = std::make_unique<Band>(Voxels(key_, bands[i], recipe_));
      if (!find_floor(*band)) return false;
      if (below) band->leave_to(*below);
      if (i + 1 < bands.size()) band->leave_above(bands[i].high);
      if (!find_regions(band->open)) return false;
      band->take_back();
      if (below) share_regions(*below, *band);
      if (below && !trace(*below, tile)) return false;
      below = std::move(band);
    }
    if (!trace(*below, tile)) return false;
    if (bands.size() > 1) join_bands(tile, recipe_.build.height / 2);
    return true;
  }

  Error failure() const {
    const std::string cause = log_.complaint().empty() ? "" : " (" + log_.complaint() + ")";
    return {ErrorCode::bad_level, "the level is too intricate to bake near " + place_of(key_) + cause +
                                      "; simplify it there, or use a larger cell"};
  }

 private:
  bool find_floor(Band& band) {
    if (!rasterise(log_, round_, recipe_, band.voxels, band.open)) return false;
    fill_boxes(log_, round_.boxes, recipe_.build, band.voxels, band.open);
    fill_shells(round_.faces, recipe_.build, band.voxels, band.open);
    erode(band.open, (recipe_.build.radius - kErosionSlack) / recipe_.cell());
    return log_.complaint().empty();
  }

  bool find_regions(rcCompactHeightfield& open) {
    if (open.spanCount == 0) return true;
    const int merged = ceil_to_int(square(kRegionSide / recipe_.cell()));
    const bool is_done = method_.is_monotone
                             ? rcBuildRegionsMonotone(&log_, open, recipe_.border, kSmallestIsland, merged)
                             : rcBuildDistanceField(&log_, open) &&
                                   rcBuildRegions(&log_, open, recipe_.border, kSmallestIsland, merged);
    return is_done && log_.complaint().empty();
  }

  bool trace(Band& band, Tile& tile) {
    if (band.open.spanCount == 0) return true;
    return trace_polygons(log_, band.open, key_, recipe_, method_.straightens, tile) &&
           log_.complaint().empty();
  }

  TileKey key_;
  const Surroundings& round_;
  const Recipe& recipe_;
  Method method_;
  RecastLog log_;
};

}  // namespace

Result<Tile> bake_from_voxels(TileKey key, const Surroundings& round, const Recipe& recipe) {
  Tile tile{.cell = recipe.cell()};
  for (const Face& face : round.faces) {
    if (bears_feet(face) && Footprint(key).touches(face.corners)) tile.floors.push_back(face.corners);
  }
  const std::vector<Heights> bands = bands_of(key, round, recipe);
  if (bands.empty() || tile.floors.empty()) return tile;
  Error failure;
  for (const Method method : kMethods) {
    Bake bake(key, round, recipe, method);
    if (bake.trace(bands, tile)) return tile;
    failure = bake.failure();
    tile.polygons.clear();
    tile.details.clear();
  }
  return failure;
}

}  // namespace maniple::store
