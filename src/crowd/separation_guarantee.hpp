// The guarantee that bodies do not pass through each other, however little the contacts have converged.
//
// A pair may close along the line between them by its room and no more. A body that takes no more than half
// of the room in each of its pairs is safe whatever the others do, so shortening steps always comes to an
// end.
#pragma once

#include <cstdint>
#include <vector>

#include "crowd/sorted_crowd.hpp"

namespace maniple {

class SeparationGuarantee {
 public:
  /// Shortens the steps of the `crowded` places, and of those that this in turn crowds. Never turns a step.
  void enforce(SortedCrowd& crowd);

 private:
  void shorten(SortedCrowd& crowd, std::uint32_t place);
  void enqueue(std::uint32_t place);

  std::vector<std::uint32_t> queue_;
  std::vector<std::uint8_t> queued_;
  std::vector<std::uint8_t> times_shortened_;
};

}  // namespace maniple
