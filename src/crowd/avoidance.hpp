// Local avoidance by time to collision: how fast to sidestep, and how much room a queue leaves. Bodies never
// brake for each other in the open, or two armies would never get through each other.
#pragma once

#include <cstdint>

#include "crowd/sorted_crowd.hpp"

namespace maniple {

struct AvoidanceQuery {
  std::uint32_t index = 0;  ///< In the sorted crowd.
  float speed = 0;          ///< m/s along its heading
  float range = 0;          ///< m
  /// Also follow bodies of equal or higher priority, and not only bodies that go the same way.
  bool queues = false;
  bool keeps_distance = false;  ///< Without this, `gap_ahead` is not measured.
  bool flows = false;           ///< As in `SteeringOutput`.
  bool passes_left = false;
  bool in_formation = false;  ///< Skip avoidance if only squadmates are near.
};

struct AvoidanceResult {
  float sidestep = 0;           ///< m/s to the right
  float gap_ahead = 0;          ///< m to the back of the nearest body that this body follows
  bool in_counterflow = false;  ///< The body is walking into an oncoming stream.
};

/// The most queries in one call.
inline constexpr std::size_t kAvoidanceBatch = 32;

/// For each query, sums the sidesteps that would clear each body that is met within the time horizon.
void compute_avoidance(const SortedCrowd& crowd, std::span<const AvoidanceQuery> queries,
                       std::span<AvoidanceResult> results);

}  // namespace maniple
