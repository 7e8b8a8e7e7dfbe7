// A world's scenery as cuts, links and additions for one build of body, sorted so that the order in which it
// was added does not matter.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "level/geometry/outline.hpp"
#include "level/geometry/tile.hpp"
#include "level/store/tile_store.hpp"
#include "terrain/scenery.hpp"

namespace maniple::nav {

/// The state of a part of the baked floor. Where cuts overlap, the earlier kind wins.
enum class FloorKind : std::uint8_t { missing, carved, open };

/// m by which a floor may lie under a whole metre and count as on it.
inline constexpr float kHeightSlack = 0.01F;

/// Changes the floor that lies in a rectangle with rounded corners, and in a range of heights.
struct Cut {
  FloorKind kind = FloorKind::open;
  float cost = 1;
  Point centre;
  Point facing = {1, 0};
  double half_length = 0;
  double half_width = 0;
  double radius = 0;  ///< m by which the rectangle is inflated
  float low = 0;
  float high = 0;

  bool spans(float floor) const { return floor >= low && floor < high; }
  /// The rectangle's four sides come first. The sides that round its corners lie outside the true arcs.
  std::vector<HalfPlane> sides() const;
  Bounds bounds() const;
  /// m from the rectangle.
  double distance_to(Point point) const;

  friend auto operator<=>(const Cut&, const Cut&) = default;
};

/// Added meshes, in the order of their digests.
using Additions = std::shared_ptr<const std::vector<AddedMesh>>;

/// Sorts the additions into a list, and copies only the meshes that `known` lacks.
Additions share_additions(const std::vector<Addition>& additions, const Additions& known);

struct Edits {
  std::vector<Cut> cuts;
  std::vector<Link> links;
  Additions additions;

  bool is_missing(Vec3 point) const;
  bool same_additions(const Edits& other) const;
  friend bool operator==(const Edits& a, const Edits& b) {
    return a.cuts == b.cuts && a.links == b.links && a.same_additions(b);
  }
};

/// What turns one scenery's unloaded regions, obstacles and areas into another's.
struct CutChanges {
  Scenery removed;
  Scenery added;
};

CutChanges cut_changes(const Scenery& from, const Scenery& to);

/// The edits that have `cuts` with those changes, the `links` that the build may take, and `additions`.
Edits edits_for(const Build& build, std::span<const Cut> cuts, const CutChanges& changes,
                std::span<const Link> links, Additions additions);

/// A cut that gives a cost to a rectangle of level floor.
Cut cost_cut(const Region& floor, float cost);

/// Whether a point is in one of the missing cuts, which come first.
bool in_missing(std::span<const Cut> cuts, Vec3 point);

inline Bounds square_of(TileKey key) {
  const Point corner = point_of(key.corner());
  return {corner, corner + Point{kTileSide, kTileSide}};
}

/// The cut as it affects a tile, or nothing if it is too far away. A missing box is cropped, so that the
/// result stays the same when the box's far end changes.
std::optional<Cut> cut_in_tile(const Cut& cut, TileKey key);

/// Whether a tile's missing cuts cover the whole tile between two heights.
bool wholly_missing(std::span<const Cut> cuts, TileKey key, float low, float high);

}  // namespace maniple::nav
