// How much planning a tick may do. A tick's other work grows with the bodies, and so does this.
#pragma once

#include <cstddef>
#include <cstdint>

#include "units/agents/path_queue.hpp"

namespace maniple {

class PathBudget {
 public:
  /// `path_budget` is the one in `WorldDef`.
  PathBudget(std::uint32_t path_budget, std::size_t bodies);

  /// The most that any tick may do.
  std::uint64_t full() const { return full_; }
  std::uint64_t for_tick(const PathQueue& queue) const;
  /// After planning: raises the next tick's budget if work is left, and lowers it if none is.
  void adapt(PathQueue& queue) const;

 private:
  std::uint64_t full_;
  std::uint64_t least_;
};

}  // namespace maniple
