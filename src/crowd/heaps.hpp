// Heaps: many bodies put on one spot, which must come apart at a cost that grows only with their number.
//
// A body that overlaps many others is **buried**. It gets no pairs, and scatters in a direction of its own.
// Once the heap has thinned, contacts finish the work. Bodies in it and round it are **crushed**, the less so
// the further out. Those in it hardly brake, and those on its rim walk outward, or they would hold the rest
// in.
#pragma once

#include "crowd/sorted_crowd.hpp"

namespace maniple {

/// The `Body::crush` of a buried body. Lower values count down, from body to body and from substep to
/// substep.
inline constexpr std::uint8_t kBuriedCrush = 255;
inline constexpr float kCrushedAcceleration = 32;  // m/s², over the crush

/// Whether the body overlaps so many that it is buried. In a heap, the search ends after a few bodies.
bool is_buried(const SortedCrowd& crowd, std::uint32_t index);

/// Gives a body in a heap a new velocity if it is against a wall, or is buried and at rest.
void scatter(const SolverInput& input, SortedCrowd& crowd, std::uint32_t index);

/// Keeps buried bodies out of those that are clear of all others. Holds only scratch
/// buffers.
class HeapBarrier {
 public:
  void stop_at_bystanders(SortedCrowd& crowd);

 private:
  std::vector<std::uint32_t> bystanders_;
  std::vector<Vec3> points_;
  ProximityGrid grid_;
};

/// Sets each body's `crush` from the pairs of this substep, and has the rim give way in the next.
void update_crush(const SolverInput& input, const SortedCrowd& crowd);

}  // namespace maniple
