// Keeps one chunk of bodies on their surfaces through a substep. A body far from any edge costs nothing here.
#pragma once

#include <vector>

#include "crowd/bodies.hpp"
#include "crowd/sorted_crowd.hpp"
#include "geometry/edge_sliding.hpp"

namespace maniple {

/// m within which a body could meet an edge in this substep.
inline float wall_reach(float max_step) { return std::min(max_step, kMaxStep) + 2 * kSkin; }

class LocalBoundary {
 public:
  /// Also clears the walls of the bodies that were near one.
  void clear(SortedCrowd& crowd);
  /// Collects the edges that a body could meet. The nearest becomes a contact, so walls push back on a crowd.
  void find(const Bodies& bodies, Row row, SortedCrowd& crowd, std::uint32_t index);
  /// Slides the steps along the collected edges.
  void slide(const Bodies& bodies, SortedCrowd& crowd) const;

 private:
  struct NearWall {
    Row row = 0;
    std::uint32_t index = 0;
    std::uint32_t edges_end = 0;  ///< The body's edges start where the previous entry's edges end.
  };

  std::vector<NearWall> near_;
  std::vector<Edge> edges_;
  std::vector<Edge> found_;
};

}  // namespace maniple
