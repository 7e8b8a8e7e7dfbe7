// Moves the bodies that are on rails, one at a time. The solver takes them for posts, and a rider never steps
// into anybody, so the two kinds of movement keep each other solid.
#pragma once

#include <optional>
#include <vector>

#include "crowd/neighbours.hpp"
#include "terrain/scenery.hpp"
#include "units/units.hpp"

namespace maniple {

class Riding {
 public:
  /// Takes every rider through one beat.
  void move(Units& units, const Scenery& scenery, Neighbours& neighbours, Surveyor& surveyor);

 private:
  void advance(Units& units, const Scenery& scenery, Neighbours& neighbours, Row row);
  std::optional<Row> first_in_the_way(const Units& units, Neighbours& neighbours, Row row, Vec3 next) const;

  std::vector<Row> leapers_;  ///< Those that have gone too far in this beat for `Neighbours` to find.
};

/// Stops a body on a link, or lets it go on, as the world under it and at the link's end is loaded or not.
void check_link(Units& units, Row row);

}  // namespace maniple
