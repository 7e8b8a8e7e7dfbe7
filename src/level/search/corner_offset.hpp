// Moves a taut path's corners a little off their walls.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "level/search/funnel.hpp"

namespace maniple::nav {

/// Keeps only buffers between calls.
class CornerOffsetter {
 public:
  /// Replaces `corners` with the offset turns of a corridor from `from` to `to`. Every leg between them is
  /// clear. The offset is smaller on a short or winding path, so that it adds at most about 1% to the length.
  /// Returns the work done, in the units of `Search::work`.
  std::uint32_t offset_corners(const NavMesh& mesh, const Corridor& corridor, std::span<const Turn> turns,
                               Vec3 from, Vec3 to, std::vector<Vec3>& corners);

 private:
  /// A corner, or an end of the path.
  struct PathCorner {
    /// The corner with the least offset. A taut leg grazes its walls, so even this is 1 cm off the turn.
    Vec3 close;
    Vec3 at;
    PolygonRef polygon;  ///< The polygon under `at`, once the leg to it is known to be clear.
    float cost = 1;      ///< The cost of the ground after the corner.
    Vec2 outward;
    std::uint32_t passed =
        kNone;  ///< How many of the corridor's steps lead to `polygon`; `kNone` if it is off the corridor.
    std::uint32_t next_step = 0;  ///< The corridor's first step after the corner.
  };

  void place_corners(const NavMesh& mesh, const Corridor& corridor, std::span<const Turn> turns, Vec3 from,
                     Vec3 to);
  void widen(std::span<const Step> steps, std::span<const Turn> turns, float length, float turned);
  bool round_grazed_corner(std::span<const Step> steps, std::size_t leg);
  bool keeps_to_corridor(const NavMesh& mesh, const Corridor& corridor, std::size_t leg);
  bool is_leg_clear(const NavMesh& mesh, std::size_t leg);
  void nudge(const NavMesh& mesh, std::size_t leg);

  std::vector<PathCorner> corners_;
  std::uint32_t work_ = 0;
};

}  // namespace maniple::nav
