// Whether a disc can get from one point to another past some barriers, and where that is hardest.
//
// The disc cannot pass between two barriers that are too near each other. It is shut in exactly when a loop
// of such pairs parts the two points: that is, crosses the line between them an odd number of times. Pairs
// are joined from the narrowest up, so the one that first makes such a loop is the widest way through.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/vec.hpp"

namespace maniple {

/// A body, a shield or a point of a wall: all that is within `radius` of a segment.
struct Barrier {
  Vec2 centre;
  Vec2 half;  ///< From the centre to one end.
  float radius = 0;
  float clearance = 0;  ///< m from the segment, the nearest that the disc's centre can come
  bool is_wall = false;

  friend bool operator==(const Barrier&, const Barrier&) = default;
};

/// One of no thickness, in the ground plane.
constexpr Barrier segment(Vec3 from, Vec3 to) {
  return {flat(lerp(from, to, 0.5F)), between(from, to) * 0.5F};
}

/// The shortest line from one barrier to another.
struct BarrierGap {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  Vec2 from;  ///< On their segments.
  Vec2 to;
  float slack = 0;  ///< m more than the disc needs; negative if it cannot pass.
};

/// m between the surfaces of two barriers; negative if they overlap.
float room_between(const Barrier& a, const Barrier& b);

/// Holds memory only.
class Enclosure {
 public:
  /// Walls come last, in order of X. The same barriers as last time cost next to nothing.
  void set(std::span<const Barrier> barriers);

  /// The widest passage of the tightest loop that parts the points. Nothing if there is no loop at all.
  std::optional<BarrierGap> widest_gap(Vec2 inside, Vec2 outside);
  /// Whether a loop that cannot be passed parts them.
  bool separates(Vec2 inside, Vec2 outside);

  /// Those that the last search joined, the widest way included.
  std::span<const BarrierGap> joined() const { return joined_; }

 private:
  std::optional<BarrierGap> search(Vec2 inside, Vec2 outside, float most_spare);
  /// The root of a barrier's set, and whether the way there crosses the line an odd number of times.
  std::pair<std::uint32_t, bool> root_of(std::uint32_t barrier);

  std::vector<Barrier> barriers_;
  std::vector<BarrierGap> passages_;
  std::vector<BarrierGap> joined_;
  std::vector<std::pair<std::uint32_t, bool>> parents_;
};

}  // namespace maniple
