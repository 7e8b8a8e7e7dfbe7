// Moves the bodies that are on rails, one at a time. The solver takes them for posts, and a rider never steps
// into anybody, so the two kinds of movement keep each other solid.
#pragma once

#include <optional>
#include <vector>

#include "crowd/neighbour_query.hpp"
#include "terrain/nav_query.hpp"
#include "terrain/scenery.hpp"
#include "units/context.hpp"

namespace maniple {

class LinkTraverser {
 public:
  /// Takes every rider through one beat.
  void move(const UnitContext& ctx, const Scenery& scenery, NeighbourQuery& neighbours, NavQuery& nav);

 private:
  void advance(const UnitContext& ctx, const Scenery& scenery, NeighbourQuery& neighbours, Row row);
  std::optional<Row> first_in_the_way(const Bodies& bodies, NeighbourQuery& neighbours, Row row,
                                      Vec3 next) const;

  std::vector<Row> fast_movers_;  ///< Those that have gone too far in this beat for `Neighbours` to find.
};

/// Stops a body on a link, or lets it go on, as the world under it and at the link's end is loaded or not.
void check_link(const AgentContext& ctx, Row row);

}  // namespace maniple
