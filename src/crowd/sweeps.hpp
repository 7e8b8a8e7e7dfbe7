// The long steps of the few bodies that are too fast for the substep. The solver turns and shortens the first
// `kMaxStep` metres of such a step. The body then goes straight on for the rest, as far as the way is clear.
#pragma once

#include "crowd/sorted_crowd.hpp"

namespace maniple {

/// Holds only scratch buffers.
class Sweeper {
 public:
  /// Call this once the solver's steps are taken. Moves the bodies one at a time.
  void finish_steps(const SolverInput& input, const SortedCrowd& crowd);

 private:
  float share_before_bodies(const Bodies& bodies, const SortedCrowd& crowd, Row row, Vec2 rest) const;

  /// The bodies that sweep or are large, which a search of the crowd's own grid could miss.
  std::vector<Row> rows_;
  std::vector<Vec3> points_;
  ProximityGrid grid_;
  float longest_ = 0;  ///< m, of the sweeps
};

}  // namespace maniple
