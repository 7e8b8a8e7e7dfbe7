#include "units/recovery.hpp"

#include "base/angle.hpp"
#include "base/random.hpp"
#include "units/course.hpp"
#include "units/detour.hpp"
#include "units/errands.hpp"
#include "units/following.hpp"

namespace maniple {
namespace {

// Seconds without progress.
constexpr float kYieldAfter = 1.5F;
constexpr float kDetourAfter = 3;
constexpr float kBlockedAtLast = 16;  // Even if it is moving, or in a jam that might yet loosen.
constexpr float kHeldInVain = 14;
constexpr float kIdleGivesUpAfter = 1.5F;

constexpr float kBackOffChance = 0.3F;  // each time that it is attended to
constexpr float kStopped = 0.05F;       // m/s
constexpr float kLookChance = 0.5F;     // that it looks at its goal, which means looking at every body
constexpr float kSweptBack = 3;         // m
constexpr float kFarFromGoal = 25;      // m
constexpr float kYieldTime = 0.5F;      // s
constexpr float kYieldSpeed = 1.2F;     // m/s

void yield(Units& units, Row row, float speed) {
  Walker& walker = own_walker(units, row);
  const Vec2 forward = direction(between(units.bodies.positions[row], walker.course.aim));
  walker.phase = Phase::yielding;
  walker.aside =
      direction(right_of(forward) * 0.5F - forward) * std::min(speed, units.bodies.rows[row].profile.speed);
  walker.until = units.clock.tick + units.clock.ticks(kYieldTime);
}

/// The one in its way is waiting for nobody else, and yet neither moves: however the queue behind them gets
/// on.
bool is_wedged(const Units& units, Row row, Row other) {
  const Id its_blocker = units.bodies.rows[other].blocker;
  const auto is_stopped = [&](Row one) {
    return units.walkers[one].phase == Phase::travelling &&
           length(flat(units.bodies.velocities[one])) < kStopped &&
           units.clock.seconds_since(units.walkers[one].progress.own_when) > kYieldAfter;
  };
  return (!its_blocker || its_blocker == units.bodies.ids[row]) && is_stopped(row) && is_stopped(other);
}

/// Walkers can wedge each other in a narrow place, as stones hold an arch. No rule says which must move, so
/// some back off at random, and those behind them make room.
void loosen_jam(Units& units, Row row, Row other) {
  Walker& walker = own_walker(units, row);
  const Walker& ahead = units.walkers[other];
  const float roll = chance(units.seed, units.bodies.ids[row].index, units.clock.tick);
  const Vec2 away = direction(between(units.bodies.positions[other], units.bodies.positions[row]));
  const bool makes_room = ahead.phase == Phase::yielding && dot(ahead.aside, away) > 0;
  if (!makes_room && roll >= kBackOffChance) return;
  yield(units, row, kYieldSpeed);
  const Vec2 turn = makes_room ? Vec2{1, 0} : rotation((roll / kBackOffChance - 0.5F) * 1.2F * kPi);
  walker.aside = turned(away, turn) * length(walker.aside);
}

void try_detour(Units& units, Row row, Surveyor& surveyor) {
  Walker& walker = own_walker(units, row);
  const std::optional<Detour> detour = walker.progress.obstacle && walker.progress.among_idle
                                           ? find_detour(units, row, surveyor)
                                           : std::nullopt;
  if (!detour) {
    request_plan(units, row);
    return;
  }
  walker.phase = Phase::detouring;
  walker.turn = 0;
  walker.course.aim = detour->aside;
  walker.waypoint = detour->onward;
  walker.until = walker.progress.when + units.clock.ticks(kBlockedAtLast);
}

void retry_if_clear(Units& units, Row row) {
  Walker& walker = own_walker(units, row);
  if (walker.on_duty) return;
  if (walker.progress.failure != Outcome::blocked || !walker.progress.obstacle) {
    halt(units, row);
    return;
  }
  if (const std::optional<Row> other = units.find_row(walker.progress.obstacle)) {
    const float touching = units.bodies.rows[row].profile.radius + units.bodies.rows[*other].profile.radius;
    const Vec3 here = units.bodies.positions[row];
    const Vec3 there = units.bodies.positions[*other];
    const bool is_in_the_way = length(to_segment(there, here, walker.goal)) < 0.9F * touching &&
                               distance(here, there) < 1.5F * touching;
    if (is_in_the_way) return;
  }
  redirect(units, row, walker.goal);
  walker.errand = Errand::homeward;
}

/// Behind one that is getting on, it is in a queue that moves. Only true times of progress are passed back,
/// so walkers that block each other in a ring cannot keep each other hopeful.
void heed_blocker(Units& units, Row row, Row other) {
  Walker& walker = own_walker(units, row);
  const Walker& ahead = units.walkers[other];
  const bool is_passing = under_way(ahead) && ahead.errand == Errand::outward;
  // A comrade who is held up too is not the cause, so the blame is passed back as well.
  const bool is_comrade = walker.squad && ahead.squad == walker.squad;
  if (!is_comrade || ahead.progress.obstacle)
    walker.progress.obstacle = is_comrade ? ahead.progress.obstacle : units.bodies.ids[other];
  walker.progress.among_idle = !is_passing;
  if (!is_passing) return;
  walker.stream_ends = std::max(walker.stream_ends, ahead.stream_ends);
  if (ahead.restarts == 0) walker.restarts = std::min(walker.restarts, 1U);
  walker.progress.hear(ahead.progress.news);
  if (walker.phase != Phase::travelling) return;
  // One who only wants this spot makes room for a stranger who wants to get past it.
  const float touching = units.bodies.rows[row].profile.radius + units.bodies.rows[other].profile.radius;
  const bool crosses_goal = !is_comrade && distance(units.bodies.positions[other], walker.goal) < touching &&
                            distance(units.bodies.positions[other], goal_of(units, other)) > 2 * touching;
  // It backs off only so far, or it could be herded down a corridor.
  const bool backs_off = stalled_for(units, other) > kYieldTime &&
                         distance(units.bodies.positions[row], walker.goal) < 1.5F * touching;
  if (walker.errand == Errand::homeward || crosses_goal) yield(units, row, backs_off ? kYieldSpeed : 0);
}

/// What holds it up, or holds up the comrades ahead of it, is going nowhere.
bool is_dammed(const Units& units, const Walker& walker) {
  const std::optional<Row> obstacle = units.find_row(walker.progress.obstacle);
  return obstacle && !under_way(units.walkers[*obstacle]);
}

/// The body that stands on the walker's goal, and means to stay.
Id occupant(const Units& units, Row row) {
  const Physique& own = units.bodies.rows[row].profile;
  const Walker& walker = units.walkers[row];
  for (Row other = 0; other < units.bodies.size(); ++other) {
    const Vec3 at = units.bodies.positions[other];
    const float room = own.radius + units.bodies.rows[other].profile.radius - walker.tolerance;
    if (other == row || length_squared(between(at, walker.goal)) >= square(room) ||
        std::abs(at.y - walker.goal.y) >= own.height)
      continue;
    if (!under_way(units.walkers[other]) || distance(goal_of(units, other), walker.goal) < room)
      return units.bodies.ids[other];
  }
  return {};
}

/// A crowd round a goal that is taken churns, and each of it inches nearer now and then. That is no moving
/// queue.
bool waits_in_vain(Units& units, Row row) {
  Progress& progress = own_walker(units, row).progress;
  const bool is_due = progress.taken_since != 0
                          ? units.clock.seconds_since(progress.taken_since) > kBlockedAfter
                          : units.clock.seconds_since(progress.own_when) > kYieldTime &&
                                chance(units.seed, row, units.clock.tick) < kLookChance;
  if (!is_due) return false;
  const Id other = occupant(units, row);
  if (other && progress.taken_since != 0) {
    progress.obstacle = other;
    return true;
  }
  progress.taken_since = other ? units.clock.tick : 0;
  return false;
}

/// Nothing is in its way, and it is walking at a fair pace.
bool is_free(const Units& units, Row row, std::optional<Row> blocker) {
  return !blocker && length(flat(units.bodies.velocities[row])) > units.walkers[row].speed / 4;
}

/// Whether it is time to give up. If so, it has noted whom to blame.
bool is_hopeless(Units& units, Row row, std::optional<Row> blocker) {
  Walker& walker = own_walker(units, row);
  const float stalled = stalled_for(units, row);
  const bool can_hope = is_free(units, row, blocker) || !is_dammed(units, walker);
  const bool is_overdue = stalled > (can_hope ? kBlockedAtLast : kBlockedAfter);
  if (!blocker) return is_overdue;

  const bool is_on_its_own = walker.on_duty && !walker.squad && walker.stand_off == 0;
  if (is_on_its_own && to_go(walker, units.bodies.footing(row)) < kFarFromGoal && waits_in_vain(units, row))
    return true;
  const bool is_idle = walker.errand == Errand::homeward && !walker.on_duty;
  // A follower that has come up to those who stand round its target has no reason to get past them.
  if (walker.stand_off > 0 && walker.progress.among_idle && stalled > kIdleGivesUpAfter &&
      is_held_by_own_company(units, row))
    return true;
  if (is_overdue || (is_idle && stalled > kIdleGivesUpAfter)) {
    if (is_idle || !walker.progress.obstacle) walker.progress.obstacle = units.bodies.ids[*blocker];
    return true;
  }
  const bool by_comrade = walker.squad && units.walkers[*blocker].squad == walker.squad;
  return walker.on_duty && walker.restarts > (by_comrade ? kMostRestartsByComrades : kMostRestarts);
}

void try_next_remedy(Units& units, Row row, std::optional<Row> blocker, Surveyor& surveyor) {
  Progress& progress = own_walker(units, row).progress;
  const float stalled = stalled_for(units, row);
  if (progress.tried == Remedy::none && stalled > kYieldAfter) {
    progress.tried = Remedy::yield;
    yield(units, row, kYieldSpeed);
  } else if (progress.tried == Remedy::yield && stalled > kDetourAfter) {
    progress.tried = Remedy::detour;
    try_detour(units, row, surveyor);
  } else if (blocker && !progress.among_idle && (stalled > kYieldAfter || is_wedged(units, row, *blocker))) {
    loosen_jam(units, row, *blocker);
  }
}

void keep_going(Units& units, Row row, Surveyor& surveyor) {
  Walker& walker = own_walker(units, row);
  const std::optional<Row> blocker = units.find_row(units.bodies.rows[row].blocker);
  if (blocker) heed_blocker(units, row, *blocker);

  const float left = to_go(walker, units.bodies.footing(row));
  const bool was_swept_back =
      left > walker.progress.best + kSweptBack && stalled_for(units, row) > kDetourAfter;
  const bool walks_freely = is_free(units, row, blocker);
  if (walker.phase == Phase::travelling && walks_freely && was_swept_back)
    accept_setback(walker.progress, left);

  if (is_hopeless(units, row, blocker)) {
    give_up(walker, Outcome::blocked);
  } else if (walker.phase == Phase::travelling && !walks_freely) {
    try_next_remedy(units, row, blocker, surveyor);
  }
}

}  // namespace

float stalled_for(const Units& units, Row row) {
  return units.clock.seconds_since(units.walkers[row].progress.when);
}

void recover(Units& units, Row row, Surveyor& surveyor) {
  const Walker& walker = units.walkers[row];
  // Those that it is held for are on a clock of their own, and will go on or give up first.
  const bool bides_its_time = walker.phase == Phase::held && stalled_for(units, row) < kHeldInVain;
  if (walker.phase == Phase::stuck) {
    retry_if_clear(units, row);
  } else if (walker.phase == Phase::waiting) {
    request_plan(units, row);
  } else if (under_way(walker) && !bides_its_time) {
    keep_going(units, row, surveyor);
  }
}

}  // namespace maniple
