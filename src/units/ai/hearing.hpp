// Who hears a noise. Sound goes the way that the listener would walk if no obstacle were there.
#pragma once

#include <vector>

#include "geometry/r_tree.hpp"
#include "terrain/nav_query.hpp"
#include "terrain/terrain_adapter.hpp"
#include "units/context.hpp"

namespace maniple {

/// s for which a noise is kept: to be drawn, and to wait for its turn to be heard.
inline constexpr float kNoiseLifetime = 2;

/// Keeps only buffers between calls.
class Hearing {
 public:
  /// Has the waiting noises heard, until a share of the path budget is spent. The work is left in `nav`.
  void update(const UnitContext& ctx, const SceneryView& scenery, std::uint32_t path_budget, NavQuery& nav,
              Route& scratch);

 private:
  class Round;

  RTree tree_;  ///< Of `listeners_`, by their places.
  std::vector<Row> listeners_;
  std::vector<Row> found_;
  std::vector<Id> crossed_;  ///< The obstacles on one way.
};

}  // namespace maniple
