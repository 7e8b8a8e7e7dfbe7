#include "squads/reshuffle.hpp"

#include <algorithm>
#include <utility>

#include "base/angle.hpp"
#include "units/course.hpp"
#include "units/errands.hpp"
#include "units/recovery.hpp"

namespace maniple {
namespace {

constexpr float kWorthSwapping = 0.2F;  // m² saved
constexpr float kTakenAfter = 1;        // s
constexpr float kNearSlot = 12;         // radii
constexpr std::uint32_t kJostles = 4;   // times shoved off a slot by strangers who have no more room than it
constexpr std::uint16_t kMostSwaps = 100;
constexpr int kRings = 20;
constexpr int kSpokes = 16;

void swap_slots(Units& units, Row a, Row b) {
  const Vec3 goal = goal_of(units, a);
  std::swap(units.stations[a].slot, units.stations[b].slot);
  redirect(units, a, goal_of(units, b));
  redirect(units, b, goal);
  ++own_walker(units, a).swaps;
}

/// Round a corner straight lines tell nothing, but one who cannot get past a comrade may as well send it on.
bool is_behind_in_passage(const Units& units, const Walker& walker) {
  return !walker.course.last_leg && trunk_of(units, walker) == nullptr &&
         units.clock.seconds_since(walker.progress.own_when) > kTakenAfter / 2;
}

bool clashes(const Bodies& bodies, Row row, Vec3 spot, Row other, Vec3 at, float margin) {
  const float room = margin * (bodies.rows[row].profile.radius + bodies.rows[other].profile.radius);
  return other != row && length_squared(between(at, spot)) < square(room) &&
         std::abs(at.y - spot.y) < bodies.rows[row].profile.height;
}

/// Whether the soldier's slot is the place of a stranger who got there first.
bool is_taken(const Units& units, Row row) {
  const Walker& soldier = units.walkers[row];
  for (Row other = 0; other < units.bodies.size(); ++other) {
    const Walker& walker = units.walkers[other];
    const bool is_far_off = distance(units.bodies.positions[other], goal_of(units, other)) >
                            kNearSlot / 4 * units.bodies.rows[other].profile.radius;
    if (walker.squad == soldier.squad ||
        (under_way(walker) && walker.errand == Errand::outward && is_far_off))
      continue;
    const Vec3 place = under_way(walker) ? goal_of(units, other) : units.bodies.positions[other];
    if (clashes(units.bodies, row, soldier.goal, other, place, 1)) return true;
  }
  return false;
}

bool is_free(const Units& units, Row row, Vec3 spot) {
  for (Row other = 0; other < units.bodies.size(); ++other) {
    const Walker& walker = units.walkers[other];
    const bool stands_there =
        !under_way(walker) && clashes(units.bodies, row, spot, other, units.bodies.positions[other], 1.15F);
    if (stands_there || clashes(units.bodies, row, spot, other, goal_of(units, other), 1.15F)) return false;
  }
  return true;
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
    const bool is_to_come =
        under_way(walker) && walker.errand == Errand::outward && walker.turn != 0 && !walker.has_picked;
    if (!is_to_come || walk <= longest) continue;
    furthest = other;
    longest = walk;
  }
  if (furthest != row) swap_slots(units, row, furthest);
}

void swap_with_blocker(Units& units, Row row, Surveyor& surveyor) {
  const Walker& walker = units.walkers[row];
  const std::optional<Row> other = units.find_row(units.bodies.rows[row].blocker);
  if (!other || walker.phase != Phase::travelling || walker.swaps >= kMostSwaps) return;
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
  if (!walker.course.last_leg || !is_near_home || (walker.turn != 0 && !is_home)) return;

  const Vec3 here = units.bodies.footing(row);
  const Vec3 there = units.bodies.footing(*other);
  if (2 * dot(between(here, there), between(goal_of(units, *other), walker.goal)) < kWorthSwapping) return;
  if (surveyor.trace(units.bodies.surface(row), here, goal_of(units, *other)).clear == Answer::yes &&
      surveyor.trace(units.bodies.surface(*other), there, walker.goal).clear == Answer::yes) {
    swap_slots(units, row, *other);
  }
}

void move_taken_slot(Units& units, const Squad& squad, Row row, Surveyor& surveyor) {
  const Walker& walker = units.walkers[row];
  const float radius = units.bodies.rows[row].profile.radius;
  const Vec3 slot = walker.goal;
  const std::optional<Row> other = units.find_row(units.bodies.rows[row].blocker);
  const bool is_jostled = other && units.walkers[*other].squad != walker.squad &&
                          walker.progress.among_idle && walker.errand == Errand::homeward &&
                          walker.restarts >= kJostles;
  if (!under_way(walker) || walker.restarts > 3 * kJostles ||
      distance(units.bodies.positions[row], slot) > kNearSlot * radius) {
    return;
  }
  if (!is_jostled && (stalled_for(units, row) < kTakenAfter || !is_taken(units, row))) return;

  const Surface& widest = units.bodies.surface(widest_of(units, squad));
  const Vec2 near_side = direction(between(slot, units.bodies.positions[row]), {1, 0});
  for (int ring = 1; ring <= kRings; ++ring) {
    for (int spoke = 0; spoke < kSpokes; ++spoke) {
      // From the soldier's own side, and then to left and right in turn.
      const int notch = (spoke + 1) / 2 * (spoke % 2 == 0 ? 1 : -1);
      const Vec2 turn = rotation(2 * kPi * static_cast<float>(notch) / kSpokes);
      const Vec3 spot = slot + turned(near_side, turn) * (0.6F * radius * static_cast<float>(ring));
      const Trace walk = surveyor.trace(widest, slot, spot);
      if (walk.clear != Answer::yes || !is_free(units, row, spot)) continue;
      const Place place = units.bodies.surface(row).locate(raised(flat(spot), walk.height), radius);
      if (place.found != Answer::yes) continue;
      redirect(units, row, place.at);
      ++own_walker(units, row).restarts;
      return;
    }
  }
}

}  // namespace maniple
