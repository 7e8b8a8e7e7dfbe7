// Tests whether barriers enclose a disc, and finds the widest gap through which it could escape.
//
// The disc cannot pass between two barriers that are too close together. It is enclosed exactly when a loop
// of such pairs separates the inside point from the outside point: that is, crosses the line between them an
// odd number of times. Pairs are joined by union-find from the narrowest up, as in Kruskal's algorithm, so
// the pair that first closes such a loop is the widest gap.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/vec.hpp"

namespace maniple {

/// A capsule: all points within `radius` of a segment. It models a body, a shield or a point of a wall.
struct Barrier {
  Vec2 centre;
  Vec2 half;  ///< From the centre to one end.
  float radius = 0;
  float clearance = 0;  ///< m; the nearest that the disc's centre can come to the segment
  bool is_wall = false;

  friend bool operator==(const Barrier&, const Barrier&) = default;
};

/// A barrier with no thickness, in the ground plane.
constexpr Barrier segment(Vec3 from, Vec3 to) {
  return {flat(lerp(from, to, 0.5F)), offset_xz(from, to) * 0.5F};
}

/// The shortest line from one barrier to another.
struct BarrierGap {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  Vec2 from;  ///< `from` and `to` are on the two segments.
  Vec2 to;
  float slack = 0;  ///< m more than the disc needs; negative if it cannot pass.
};

/// m between the surfaces of two barriers; negative if they overlap.
float room_between(const Barrier& a, const Barrier& b);

/// Holds only scratch buffers, and no state.
class Enclosure {
 public:
  /// Walls must come last, sorted by X. Setting the same barriers again costs almost nothing.
  void set(std::span<const Barrier> barriers);

  /// The widest gap of the tightest loop that separates the points. Nothing if there is no loop at all.
  std::optional<BarrierGap> widest_gap(Vec2 inside, Vec2 outside);
  /// Whether an impassable loop separates the points.
  bool separates(Vec2 inside, Vec2 outside);

  /// The gaps that the last search joined, including the widest.
  std::span<const BarrierGap> joined() const { return joined_; }

 private:
  /// Appends either the passable gaps or the others, from the narrowest up.
  void add_gaps(bool passable);
  std::optional<BarrierGap> search(Vec2 inside, Vec2 outside, float max_slack);
  /// The root of a barrier's set, and whether the path to the root crosses the line an odd number of times.
  std::pair<std::uint32_t, bool> root_of(std::uint32_t barrier);

  std::vector<Barrier> barriers_;
  std::vector<BarrierGap> gaps_;
  bool has_passable_ = false;  ///< Those gaps are many, and are listed only once a search needs them.
  std::vector<BarrierGap> joined_;
  std::vector<std::pair<std::uint32_t, bool>> parents_;
};

}  // namespace maniple
