#include "units/placing.hpp"

#include "units/errands.hpp"
#include "units/hosting.hpp"
#include "units/mind/minds.hpp"
#include "units/readiness.hpp"

namespace maniple {

void put(Units& units, Row row, Vec3 place, float above) {
  // Having been shifted, or being on a slot, it may have another floor between it and that height.
  const auto falls_freely = [&] {
    const Place landing = units.bodies.surface(row).locate(
        {place.x, place.y + above, place.z}, units.bodies.rows[row].profile.radius * 2 + kPlacingReach);
    return landing.found == Answer::yes && std::abs(landing.at.y - place.y) < kOnTheFloor;
  };
  forget_lapse(units, row, place);
  units.bodies.put(row, place, above > kOnTheFloor && falls_freely() ? above : 0);
  forget_reports(units, row);
  drop_pastime(units, row, Outcome::cancelled);
  if (Mind* mind = mind_of(units, row)) mind->home = place;
  halt(units, row);
}

}  // namespace maniple
