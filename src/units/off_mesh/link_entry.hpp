// Entering an off-mesh link, or stopping to open the door that stands for one.
#pragma once

#include <vector>

#include "crowd/neighbour_query.hpp"
#include "geometry/r_tree.hpp"
#include "terrain/terrain_adapter.hpp"
#include "units/agents/steering.hpp"
#include "units/context.hpp"

namespace maniple {

/// Radii from a link's entrance within which an agent enters it.
inline constexpr float kLinkEntryRange = 2.5F;

/// Holds only an index of the bodies that are on links, and no state.
class LinkEntry {
 public:
  /// Call when bodies have moved along their links.
  void invalidate() { is_indexed_ = false; }

  /// Puts an agent on the link that it has reached, unless the agent awaits its turn or the way is not clear.
  /// At a door it opens that instead.
  void try_enter(const UnitContext& ctx, const SceneryView& scenery, NeighbourQuery& neighbours,
                 LinkApproach approach);

 private:
  struct Traverser {
    Id link;
    Id off_mesh;
  };

  void try_traverse(const TrafficContext& ctx, const Scenery& scenery, NeighbourQuery& neighbours, Row row,
                    const Crossing& crossing);
  void index_traversers(const AgentView& ctx);
  Id oncoming_body(const AgentView& ctx, Row row, const Crossing& crossing) const;
  Id body_on_drop(const Agents& agents, const Scenery& scenery, const Crossing& crossing) const;

  bool is_indexed_ = false;
  std::vector<Traverser> traversers_;
  RTree ways_;               ///< The box round each traverser's way, by its index.
  std::size_t in_tree_ = 0;  ///< The later traversers have entered since the tree was built.
};

}  // namespace maniple
