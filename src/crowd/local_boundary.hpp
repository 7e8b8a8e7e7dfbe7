// Keeps one chunk of places on their surfaces through a beat. A body far from any edge costs nothing here.
#pragma once

#include <vector>

#include "crowd/bodies.hpp"
#include "crowd/sorted_crowd.hpp"
#include "geometry/edge_sliding.hpp"

namespace maniple {

/// m within which a body could meet an edge in this beat.
inline float wall_reach(float stride) { return stride + 2 * kSkin; }

class LocalBoundary {
 public:
  void clear();
  /// Asks for the edges that a body could meet, and tells the contacts of the nearest, so that a wall pushes
  /// back on a crowd.
  void find(const Bodies& bodies, Row row, SortedCrowd& crowd, std::uint32_t place);
  /// Turns the steps along those edges.
  void slide(const Bodies& bodies, SortedCrowd& crowd) const;

 private:
  struct NearWall {
    Row row = 0;
    std::uint32_t edges_end = 0;  ///< Its edges start where those of the one before end.
  };

  std::vector<NearWall> near_;
  std::vector<Edge> edges_;
  std::vector<Edge> answer_;
};

}  // namespace maniple
