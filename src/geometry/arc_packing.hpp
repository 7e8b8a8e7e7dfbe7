// Stands discs along arcs of open floor, as evenly as possible, so that no gap is wide enough to pass.
//
// For a given gap, the fewest discs are found greedily: each goes as far along as that gap allows. Bisection
// then finds the least gap for a given number of discs, and further discs go to the arc whose gap is widest.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/vec.hpp"

namespace maniple {

/// A place for a disc's centre.
struct ArcPoint {
  Vec3 at;
  float wall_gap = 0;       ///< m between a disc here and the nearest wall
  bool is_free = true;      ///< A disc may stand here.
  bool is_on_edge = false;  ///< The floor ends here with no wall, so the chain must not pass outside.
};

/// Closely spaced points, which go round to the right about the inside. An arc runs from one wall to another.
/// A loop ends beside its first point.
struct Arc {
  std::vector<ArcPoint> points;
  bool is_loop = false;
};

/// All in metres. Gaps are between the discs' rims.
struct PackingLimits {
  float radius = 0;
  float widest_gap = 0;
  float widest_wall_gap = 0;
  float least_gap = 0;  ///< Discs that are not needed are added only while the gaps stay this wide.
  Vec3 inside;          ///< The chain must pass outside this point.
};

/// The discs' centres on each arc, `most` at most in all. Nothing if so many cannot close the arcs.
std::optional<std::vector<std::vector<Vec3>>> pack_arcs(std::span<const Arc> arcs, std::size_t most,
                                                        const PackingLimits& limits);

}  // namespace maniple
