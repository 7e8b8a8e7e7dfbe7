// Guarantees that bodies do not pass through each other, however badly the contact solver has converged.
//
// A pair may close along the line between its bodies by no more than its `hard_gap`. A body that uses at most
// half of the gap in each of its pairs is safe whatever the others do, so shortening steps always terminates.
#pragma once

#include <cstdint>
#include <vector>

#include "crowd/sorted_crowd.hpp"

namespace maniple {

class SeparationGuarantee {
 public:
  /// Shortens the steps of the `crowded` bodies, and of bodies that this crowds in turn. Never turns a step.
  void enforce(SortedCrowd& crowd);

 private:
  void shorten(SortedCrowd& crowd, std::uint32_t index);
  void enqueue(std::uint32_t index);

  std::vector<std::uint32_t> queue_;
  std::vector<std::uint8_t> queued_;
  std::vector<std::uint8_t> times_shortened_;
};

}  // namespace maniple
