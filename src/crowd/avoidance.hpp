// Looking ahead: how far to step aside, and how fast a queue lets a body go. Bodies never brake for each
// other in the open, for then two armies never get through each other.
#pragma once

#include <cstdint>

#include "crowd/sorted_crowd.hpp"

namespace maniple {

struct AvoidanceQuery {
  std::uint32_t index = 0;
  Vec2 desired_velocity;  ///< m/s, not zero
  float range = 0;        ///< m
  bool queues =
      false;  ///< It follows those of its rank or higher, where otherwise it follows those who go its way.
  bool passes_left = false;
  bool in_formation = false;  ///< With only comrades about, it sees nothing.
};

struct AvoidanceResult {
  float sidestep = 0;           ///< m/s to the right
  float gap_ahead = 0;          ///< m to the back of the nearest body ahead that it follows
  bool in_counterflow = false;  ///< It is walking into a stream.
};

/// Sums the sidesteps that would clear each body met within the time horizon.
AvoidanceResult compute_avoidance(const SortedCrowd& crowd, const AvoidanceQuery& look);

}  // namespace maniple
