#include "units/units.hpp"

#include "units/errands.hpp"

namespace maniple {

Walker& own_walker(Units& units, Row row) {
  Walker& walker = units.walkers.edit(row);
  if (!is_in_ranks(walker)) return walker;
  walker.goal = walker.course.aim = units.stations[row].goal;
  walker.tolerance = units.bodies.rows[row].profile.tolerance;
  walker.speed = units.bodies.rows[row].profile.speed;
  walker.post = units.bodies.footing(row);
  walker.progress = Progress::from(units.clock.tick, 0);
  if (walker.phase == Phase::posted) {
    walker.phase = Phase::standing;
    return walker;
  }
  walker.phase = Phase::planning;
  walker.progress.measure_afresh();
  request_plan(units, row);
  return walker;
}

}  // namespace maniple
