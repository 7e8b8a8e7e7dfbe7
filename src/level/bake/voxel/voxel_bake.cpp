#include "level/bake/voxel/voxel_bake.hpp"

#include <Recast.h>

#include <algorithm>
#include <memory>
#include <string>
#include <utility>

#include "level/bake/join_sides.hpp"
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

/// Tried in order, from the fewest polygons to the most robust. Monotone regions have no holes and never
/// overlap, and outlines that follow the voxels, though jagged, never cross.
constexpr std::array<Method, 3> kMethods = {{{false, true}, {true, true}, {true, false}}};

/// Recast reports most of its failures only to its log, and goes on without the floor in question.
class RecastLog final : public rcContext {
 public:
  RecastLog() { enableTimer(false); }

  const std::string& first_error() const { return first_error_; }

 private:
  void doLog(rcLogCategory category, const char* message, int length) override {
    if (category != RC_LOG_PROGRESS && first_error_.empty())
      first_error_.assign(message, static_cast<std::size_t>(length));
  }

  std::string first_error_;
};

class Bake {
 public:
  Bake(TileKey key, const BakeInput& input, const BakeSettings& settings, Method method)
      : key_(key), input_(input), settings_(settings), method_(method) {}

  /// Only two bands are held at a time. Each is traced once it knows the regions of the next.
  bool trace(std::span<const Heights> bands, Tile& tile) {
    std::unique_ptr<Band> below;
    for (std::size_t i = 0; i < bands.size(); ++i) {
      auto band = std::make_unique<Band>(Voxels(key_, bands[i], settings_));
      if (!find_floor(*band)) return false;
      if (below) band->hide_spans_of(*below);
      if (i + 1 < bands.size()) band->hide_above(bands[i].high);
      if (!find_regions(band->open)) return false;
      band->unhide();
      if (below) share_regions(*below, *band);
      if (below && !trace(*below, tile)) return false;
      below = std::move(band);
    }
    if (!trace(*below, tile)) return false;
    if (bands.size() > 1) join_sides(tile, settings_.build.height / 2);
    return true;
  }

  Error failure() const {
    const std::string cause = log_.first_error().empty() ? "" : " (" + log_.first_error() + ")";
    return {ErrorCode::bad_level,
            "the level is too intricate to bake near " + place_of(key_) + cause +
                "; simplify it there, or use a larger cell",
            Cause::unspecified, "cell"};
  }

 private:
  bool find_floor(Band& band) {
    if (!rasterise(log_, input_, settings_, band.voxels, band.open)) return false;
    clear_inside_boxes(log_, input_.boxes, settings_.build, band.voxels, band.open);
    clear_inside_closed_meshes(input_.faces, settings_.build, band.voxels, band.open);
    erode(band.open, (settings_.build.radius - kErosionSlack) / settings_.cell());
    return log_.first_error().empty();
  }

  bool find_regions(rcCompactHeightfield& open) {
    if (open.spanCount == 0) return true;
    const int merged = ceil_to_int(square(kRegionSide / settings_.cell()));
    const bool is_done = method_.is_monotone
                             ? rcBuildRegionsMonotone(&log_, open, settings_.border, kSmallestIsland, merged)
                             : rcBuildDistanceField(&log_, open) &&
                                   rcBuildRegions(&log_, open, settings_.border, kSmallestIsland, merged);
    return is_done && log_.first_error().empty();
  }

  bool trace(Band& band, Tile& tile) {
    if (band.open.spanCount == 0) return true;
    return trace_polygons(log_, band.open, key_, settings_, method_.straightens, tile) &&
           log_.first_error().empty();
  }

  TileKey key_;
  const BakeInput& input_;
  const BakeSettings& settings_;
  Method method_;
  RecastLog log_;
};

}  // namespace

Result<Tile> bake_from_voxels(TileKey key, const BakeInput& input, const BakeSettings& settings) {
  Tile tile{.cell = settings.cell()};
  for (const Face& face : input.faces) {
    if (can_be_floor(face) && Footprint(key).touches(face.corners)) tile.floors.push_back(face.corners);
  }
  const std::vector<Heights> bands = bands_of(key, input, settings);
  if (bands.empty() || tile.floors.empty()) return tile;
  Error failure;
  for (const Method method : kMethods) {
    Bake bake(key, input, settings, method);
    if (bake.trace(bands, tile)) return tile;
    failure = bake.failure();
    tile.polygons.clear();
    tile.details.clear();
  }
  return failure;
}

}  // namespace maniple::store
