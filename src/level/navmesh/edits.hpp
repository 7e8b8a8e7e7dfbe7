// What a world's scenery means for one build of body, in an order that depends on no list's.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "level/geometry/outline.hpp"
#include "level/geometry/tile.hpp"
#include "terrain/scenery.hpp"

namespace maniple::nav {

/// What has become of a piece of baked floor. Where cuts overlap, the earlier kind wins.
enum class Kind : std::uint8_t { missing, carved, open };

/// m by which a floor may lie under a whole metre and count as on it.
inline constexpr float kHeightSlack = 0.01F;

/// Changes the floor that lies in a rectangle with rounded corners, and in a range of heights.
struct Cut {
  Kind kind = Kind::open;
  float cost = 1;
  Point centre;
  Point facing = {1, 0};
  double half_length = 0;
  double half_width = 0;
  double radius = 0;  ///< m by which the rectangle is inflated
  float low = 0;
  float high = 0;

  bool spans(float floor) const { return floor >= low && floor < high; }
  /// The rectangle's four come first. Those at its corners lie outside the true arcs.
  std::vector<HalfPlane> sides() const;
  Bounds bounds() const;
  /// m from the rectangle.
  double distance_to(Point point) const;

  friend auto operator<=>(const Cut&, const Cut&) = default;
};

/// Additions in the order of their digests. They are large, so each list is shared.
using Additions = std::shared_ptr<const std::vector<Addition>>;

bool same_mesh(const Addition& a, const Addition& b);

/// `known` itself if it holds the same meshes.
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

/// `additions` stands for the scenery's own list.
Edits edits_for(const Build& build, const Scenery& scenery, Additions additions);

/// For a rectangle of level floor.
Cut cost_cut(const Region& floor, float cost);

/// Whether a point is in one of the missing cuts, which come first.
bool in_missing(std::span<const Cut> cuts, Vec3 point);

inline Bounds square_of(TileKey key) {
  const Point corner = point_of(key.corner());
  return {corner, corner + Point{kTileSide, kTileSide}};
}

/// The cut as a tile sees it, if it does. A missing box is cropped, so that it stays the same when its far
/// end changes.
std::optional<Cut> cut_in_tile(const Cut& cut, TileKey key);

/// Whether a tile's missing cuts take all of it between two heights.
bool wholly_missing(std::span<const Cut> cuts, TileKey key, float low, float high);

}  // namespace maniple::nav
