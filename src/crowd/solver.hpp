// Moves all bodies through one beat, from their intents.
#pragma once

#include <span>
#include <vector>

#include "base/clock.hpp"
#include "base/parallel.hpp"
#include "crowd/bodies.hpp"
#include "crowd/solidity.hpp"
#include "crowd/sorted_crowd.hpp"

namespace maniple {

/// How many beats a tick needs, so that no body steps far in one.
int beats_in_tick(const Bodies& bodies, int tick_rate);

struct Beat {
  Bodies& bodies;
  std::span<const Intent> intents;
  const Clock& clock;
};

/// Holds memory only: its results depend on nothing but its arguments.
class Solver {
 public:
  void move(const Beat& beat, const ParallelFor& parallel_for);

 private:
  /// A body that may meet an edge in this beat, and where its edges end in the chunk's list.
  struct NearWall {
    std::uint32_t place = 0;
    std::uint32_t edges_end = 0;
  };
  struct ChunkWalls {
    std::vector<NearWall> bodies;
    std::vector<Edge> edges;
    std::vector<Edge> answer;
  };

  void sort(const Beat& beat);
  void copy_in(const Beat& beat, const Chunk& chunk);
  void choose_steps(const Beat& beat, const Chunk& chunk);
  void find_walls(const Beat& beat, std::uint32_t place, ChunkWalls& walls);
  void slide_along_walls(const Beat& beat, const Chunk& chunk);
  void take_steps(const Beat& beat, const Chunk& chunk);

  SortedCrowd crowd_;
  Solidity solidity_;
  std::vector<ChunkWalls> walls_;
};

}  // namespace maniple
