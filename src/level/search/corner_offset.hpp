// Moves a taut path's corners a little off their walls.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "level/search/funnel.hpp"

namespace maniple::nav {

/// It keeps only buffers between calls.
class Berth {
 public:
  /// Replaces `corners` with the turns of a corridor from `from` to `to`. Every leg between them is clear.
  /// The berth is smaller on a short or winding path, so that it never adds more than about a hundredth to
  /// its length. Returns the work done, in the units of `Search::work`.
  std::uint32_t give(const NavMesh& mesh, const Corridor& corridor, std::span<const Turn> turns, Vec3 from,
                     Vec3 to, std::vector<Vec3>& corners);

 private:
  /// A corner, or an end of the path.
  struct Choice {
    Vec3 close;  ///< A taut leg grazes its walls, so even this is a hair off the turn.
    Vec3 at;
    PolygonRef polygon;  ///< Under `at`, once the leg to it is known to be clear.
    float cost = 1;      ///< Of the ground after it.
    Vec2 outward;
    std::uint32_t passed =
        kNone;  ///< How many of the corridor's steps lead to `polygon`, if it is one of those.
    std::uint32_t next_step = 0;  ///< The first of the corridor's after it.
  };

  void choose(const NavMesh& mesh, const Corridor& corridor, std::span<const Turn> turns, Vec3 from, Vec3 to);
  void widen(std::span<const Step> steps, std::span<const Turn> turns, float length, float turned);
  bool round_grazed_corner(std::span<const Step> steps, std::size_t leg);
  bool keeps_to_corridor(const NavMesh& mesh, const Corridor& corridor, std::size_t leg);
  bool walks(const NavMesh& mesh, std::size_t leg);
  void nudge(const NavMesh& mesh, std::size_t leg);

  std::vector<Choice> choices_;
  std::uint32_t work_ = 0;
};

}  // namespace maniple::nav
