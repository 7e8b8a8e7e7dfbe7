#include "squads/reshuffle.hpp"

#include <algorithm>
#include <utility>

#include "units/course.hpp"
#include "units/errands.hpp"

namespace maniple {
namespace {

constexpr float kWorthSwapping = 0.2F;  // m² saved
constexpr float kTakenAfter = 1;        // s

void swap_slots(Units& units, Row a, Row b) {
  const Vec3 goal = goal_of(units, a);
  std::swap(units.stations[a].slot, units.stations[b].slot);
  redirect(units, a, goal_of(units, b));
  redirect(units, b, goal);
}

/// Round a corner straight lines tell nothing, but one who cannot get past a comrade may as well send it on.
bool is_behind_in_passage(const Units& units, const Walker& walker) {
  return !walker.course.last_leg && trunk_of(units, walker) == nullptr &&
         units.clock.seconds_since(walker.progress.own_when) > kTakenAfter / 2;
}

}  // namespace

void take_furthest_slot(Units& units, const Squad& squad, Row row) {
  const Vec3 here = units.bodies.positions[row];
  if (std::exchange(own_walker(units, row).has_picked, true)) return;
  Row furthest = row;
  float longest = distance(here, units.walkers[row].goal) + units.bodies.rows[row].profile.radius;
  for (const Id soldier : squad.soldiers) {
    const Row other = units.row(soldier);
    const Walker& walker = units.walkers[other];
    const float walk = distance(here, walker.goal);
    const bool is_to_come = under_way(walker) && walker.errand == Errand::outward &&
                            walker.right_of_way.platoon != 0 && !walker.has_picked;
    if (!is_to_come || walk <= longest) continue;
    furthest = other;
    longest = walk;
  }
  if (furthest != row) swap_slots(units, row, furthest);
}

void swap_with_blocker(Units& units, Row row, Surveyor& surveyor) {
  const Walker& walker = units.walkers[row];
  const std::optional<Row> other = units.find_row(units.bodies.rows[row].blocker);
  if (!other || walker.phase != Phase::travelling) return;
  const Walker& comrade = units.walkers[*other];
  if (comrade.squad != walker.squad || units.fighters[*other].state == SoldierState::engage ||
      units.bodies.rows[*other].readiness != Readiness::ready)
    return;
  const bool is_home = is_placed(comrade) || comrade.errand == Errand::homeward;
  if (is_home && is_behind_in_passage(units, walker)) {
    swap_slots(units, row, *other);
    return;
  }
  const bool is_near_home = is_home || (comrade.phase == Phase::travelling && comrade.course.last_leg);
  if (!walker.course.last_leg || !is_near_home || (walker.right_of_way.platoon != 0 && !is_home)) return;

  const Vec3 here = units.bodies.footing(row);
  const Vec3 there = units.bodies.footing(*other);
  if (2 * dot(between(here, there), between(goal_of(units, *other), walker.goal)) < kWorthSwapping) return;
  if (surveyor.trace(units.bodies.surface(row), here, goal_of(units, *other)).clear == Answer::yes &&
      surveyor.trace(units.bodies.surface(*other), there, walker.goal).clear == Answer::yes) {
    swap_slots(units, row, *other);
  }
}

}  // namespace maniple
