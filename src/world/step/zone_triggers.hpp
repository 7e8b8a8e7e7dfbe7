// Reports players who enter or leave zones.
#pragma once

#include <vector>

#include "geometry/r_tree.hpp"
#include "units/context.hpp"

namespace maniple {

/// Holds only scratch buffers, and no state.
class ZoneTriggers {
 public:
  /// Once a tick, after the bodies have moved.
  void update(const AgentContext& ctx);

 private:
  void update(const AgentContext& ctx, Zone& zone);

  RTree players_;  ///< By their places in `Agents::players`.
  std::vector<std::uint32_t> near_;
};

}  // namespace maniple
