#include "units/traffic/taken_goals.hpp"

#include <algorithm>

#include "base/angle.hpp"
#include "units/course.hpp"
#include "units/errands.hpp"
#include "units/moves.hpp"
#include "units/traffic/monitor.hpp"
#include "units/traffic/settings.hpp"

namespace maniple {
namespace {

constexpr float kLooksFrom = 30;     // radii from its goal
constexpr float kPushedOffBy = 6;    // radii from a place, within which its holder is looked for
constexpr float kElbowRoom = 1.15F;  // of two radii, between free spots
constexpr float kRingStep = 0.6F;    // radii
constexpr int kRings = 120;
constexpr int kMostSpokes = 48;

bool clashes(const Bodies& bodies, Row row, Vec3 spot, Row other, Vec3 at, float room) {
  return other != row && length_squared(between(at, spot)) < square(room) &&
         std::abs(at.y - spot.y) < bodies.rows[row].profile.height;
}

/// Whether it stands on its place, or has only been pushed off that.
bool has_a_place(const Units& units, Row row) {
  const Walker& walker = units.walkers[row];
  const Body& body = units.bodies.rows[row];
  if (walker.is_player || is_pinned(body)) return !under_way(walker) && walker.phase != Phase::pushing;
  return is_placed(walker) || walker.phase == Phase::halting ||
         (walker.errand == Errand::homeward && walker.phase != Phase::stuck);
}

/// m that two places must be apart, for the body in `row` to come within its tolerance of its own.
float room_for(const Units& units, Row row, Row other) {
  return units.bodies.rows[row].profile.radius + units.bodies.rows[other].profile.radius -
         units.walkers[row].tolerance / 2;
}

/// The body whose place leaves no room to stand on `goal`.
Id occupant_of(const Units& units, Row row, Vec3 goal, Neighbours& neighbours) {
  const Bodies& bodies = units.bodies;
  const Walker& own = units.walkers[row];
  const float off = distance(bodies.positions[row], goal);
  std::optional<Row> found;
  neighbours.for_each_within(bodies, goal, kPushedOffBy * bodies.rows[row].profile.radius, [&](Row other) {
    const Vec3 place = is_pinned(bodies.rows[other]) ? bodies.footing(other) : goal_of(units, other);
    if (!clashes(bodies, row, goal, other, place, room_for(units, row, other)) || !has_a_place(units, other))
      return;
    // Of two who have both been there, it is the nearer one's.
    if (own.errand == Errand::outward || distance(bodies.positions[other], place) <= off)
      found = std::min(found.value_or(other), other);
  });
  return found ? bodies.ids[*found] : Id{};
}

}  // namespace

void TakenGoals::attend(Units& units, Row row, Neighbours& neighbours, Surveyor& surveyor) {
  Walker& walker = own_walker(units, row);
  if (walker.taken.by) {
    wait_beside(units, row, neighbours);
    if (!walker.taken.by) return;
  }
  const Body& body = units.bodies.rows[row];
  if (walker.phase != Phase::travelling || walker.stand_off > 0 ||
      (is_unhindered(body) && walker.errand == Errand::outward) ||
      to_go(walker, units.bodies.footing(row)) > kLooksFrom * body.profile.radius)
    return;
  const Id occupant = occupant_of(units, row, walker.goal, neighbours);
  if (!occupant) return;
  const TakenGoal taken = walker.taken.by ? walker.taken : TakenGoal{occupant, walker.goal, units.clock.tick};
  // Whatever gives a unit any other kind of move has its own remedy for this.
  const Move* move = walker.on_duty ? move_of(units, owner_of(units, row)) : nullptr;
  const bool goes_beside = move != nullptr && (walker.squad || move->purpose == Purpose::order);
  if (const std::optional<Vec3> spot = goes_beside ? free_spot(units, row, surveyor) : std::nullopt) {
    redirect(units, row, *spot);
    moved_.push_back(row);
    if (!walker.squad) walker.taken = taken;
  } else if (walker.on_duty) {
    walker.taken = {occupant, taken.goal, taken.since};
  } else if (body.blocker) {
    give_up(units, row, occupant);
  }
}

void TakenGoals::wait_beside(Units& units, Row row, Neighbours& neighbours) {
  Walker& walker = own_walker(units, row);
  const TakenGoal taken = walker.taken;
  const Id occupant = occupant_of(units, row, taken.goal, neighbours);
  const std::optional<Row> last = units.find_row(taken.by);
  // One that has only made way for a moment will be back.
  const bool is_kept = last && !is_pinned(units.bodies.rows[*last]) && !units.walkers[*last].is_player &&
                       distance(goal_of(units, *last), taken.goal) < room_for(units, row, *last);
  const bool is_free = !occupant && !is_kept;
  if (units.bodies.surface(row).locate(taken.goal, walker.tolerance).found == Answer::no ||
      (is_free && walker.goal != taken.goal)) {
    redirect(units, row, taken.goal);
  } else if (occupant) {
    walker.taken.by = occupant;
  } else if (is_free) {
    walker.taken = {};
  }
  const bool is_beside =
      walker.phase == Phase::standing &&
      distance(units.bodies.positions[row], walker.goal) < 2 * units.bodies.rows[row].profile.radius;
  if (walker.taken.by && is_beside && units.clock.seconds_since(taken.since) > traffic::kBlockedAfter)
    give_up(units, row, walker.taken.by);
}

void TakenGoals::sort(const Units& units) {
  is_sorted_ = true;
  moved_.clear();
  places_.clear();
  reach_ = 0;
  for (Row row = 0; row < units.bodies.size(); ++row) {
    places_.push_back(is_pinned(units.bodies.rows[row]) ? units.bodies.footing(row) : goal_of(units, row));
    reach_ = std::max(reach_, 2 * kElbowRoom * units.bodies.rows[row].profile.radius);
  }
  bounds_ = bounds_of(places_);
  grid_.sort(places_, reach_);
}

bool TakenGoals::is_free(const Units& units, Row row, Vec3 spot) const {
  const Bodies& bodies = units.bodies;
  const auto is_in_the_way = [&](Row other, Vec3 place) {
    return clashes(bodies, row, spot, other, place,
                   kElbowRoom * (bodies.rows[row].profile.radius + bodies.rows[other].profile.radius));
  };
  if (std::ranges::any_of(moved_, [&](Row other) { return is_in_the_way(other, goal_of(units, other)); }))
    return false;
  if (gap_to(bounds_, spot) > reach_) return true;
  Grid::Runs runs(grid_, flat(spot), reach_);
  for (std::uint32_t begin = 0, end = 0; runs.next(begin, end);) {
    for (const Row other : grid_.order().subspan(begin, end - begin)) {
      if (is_in_the_way(other, places_[other])) return false;
    }
  }
  return true;
}

/// In rings round the goal; in each, from the walker's own side, and then to left and right in turn.
std::optional<Vec3> TakenGoals::free_spot(const Units& units, Row row, Surveyor& surveyor) {
  if (!is_sorted_) sort(units);
  const Walker& walker = units.walkers[row];
  const Surface& surface = units.bodies.surface(row);
  const float radius = units.bodies.rows[row].profile.radius;
  const Vec3 goal = true_goal(walker);
  const Vec3 here = units.bodies.footing(row);
  const Vec2 near_side = direction(between(goal, here), {1, 0});
  for (int ring = 1; ring <= kRings; ++ring) {
    const int spokes = std::min(8 + 2 * ring, kMostSpokes);
    // It does not walk round a crowd to its far side.
    const int tried = kRingStep * static_cast<float>(ring) > 2 * traffic::kMouth ? 2 * spokes / 3 : spokes;
    for (int spoke = 0; spoke < tried; ++spoke) {
      const int notch = (spoke + 1) / 2 * (spoke % 2 == 0 ? 1 : -1);
      const Vec2 turn = rotation(2 * kPi * static_cast<float>(notch) / static_cast<float>(spokes));
      const Vec3 spot = goal + turned(near_side, turn) * (kRingStep * radius * static_cast<float>(ring));
      if (!is_free(units, row, spot)) continue;
      Trace walk = surveyor.trace(surface, goal, spot);
      if (walk.clear != Answer::yes && distance(here, spot) < kLooksFrom * radius / 4)
        walk = surveyor.trace(surface, here, spot);
      if (walk.clear != Answer::yes) continue;
      if (const Place place = surface.locate(raised(flat(spot), walk.height), radius);
          place.found == Answer::yes)
        return place.at;
    }
  }
  return std::nullopt;
}

}  // namespace maniple
