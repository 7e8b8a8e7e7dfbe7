// Keeps one chunk of rows on their surfaces through a beat. A body far from any edge costs nothing here.
#pragma once

#include <vector>

#include "base/parallel.hpp"
#include "crowd/bodies.hpp"
#include "crowd/sorted_crowd.hpp"

namespace maniple {

class Walls {
 public:
  /// Asks for the edges that each body could meet, and tells the contacts of the nearest, so that a wall
  /// pushes back on a crowd.
  void find(const Bodies& bodies, SortedCrowd& crowd, const Chunk& chunk);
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
