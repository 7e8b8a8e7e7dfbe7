// Moves the bodies that are on links or escaping, one at a time. The crowd solver treats them as obstacles
// that cannot be pushed, and they never step into another body, so neither kind of movement makes overlaps.
#pragma once

#include <optional>
#include <vector>

#include "crowd/neighbour_query.hpp"
#include "terrain/nav_query.hpp"
#include "terrain/terrain_adapter.hpp"
#include "units/context.hpp"

namespace maniple {

class LinkTraverser {
 public:
  /// Advances every such body by one substep.
  void move(const UnitContext& ctx, const SceneryView& scenery, NeighbourQuery& neighbours, NavQuery& nav);

 private:
  void advance(const UnitContext& ctx, const SceneryView& scenery, NeighbourQuery& neighbours, Row row);
  void await_game(const UnitContext& ctx, const SceneryView& scenery, NeighbourQuery& neighbours, Row row);
  std::optional<Row> first_in_the_way(const Bodies& bodies, NeighbourQuery& neighbours, Row row,
                                      Vec3 next) const;

  std::vector<Row> fast_movers_;  ///< Moved too far in this substep for `NeighbourQuery` to find them.
};

/// Pauses or resumes a body on a link, according to whether the world under it and at the exit is loaded.
void check_link(const AgentContext& ctx, Row row);

}  // namespace maniple
