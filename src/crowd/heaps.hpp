// Heaps: many bodies put on one spot, which must come apart at a cost that grows only with their number.
//
// A body that overlaps many others is **buried**. It gets no pairs, and scatters in a direction of its own.
// Once the heap has thinned, contacts finish the work. Bodies in it and round it are **crushed**: they hardly
// brake, since a rim that stood still would hold the rest in.
#pragma once

#include "crowd/sorted_crowd.hpp"

namespace maniple {

/// The `Body::crush` of a buried body. Lower values count down, from body to body and from substep to
/// substep.
inline constexpr std::uint8_t kBuriedCrush = 255;
inline constexpr float kCrushedAcceleration = 32;  // m/s², over the crush

/// Whether the body overlaps so many that it is buried. In a heap, the search ends after a few bodies.
bool is_buried(const SortedCrowd& crowd, std::uint32_t index);

/// The velocity of a buried body: the one that it has, unless it is at rest or at a wall.
Vec2 scatter_velocity(const SolverInput& input, Row row);

/// Keeps buried bodies out of those that they do not overlap and that are not buried. Holds only scratch
/// buffers.
class HeapBarrier {
 public:
  void stop_at_bystanders(SortedCrowd& crowd);

 private:
  std::vector<std::uint32_t> bystanders_;
  std::vector<Vec3> points_;
  ProximityGrid grid_;
};

/// Sets each body's `crush` from the pairs of this substep.
void update_crush(Bodies& bodies, const SortedCrowd& crowd);

}  // namespace maniple
