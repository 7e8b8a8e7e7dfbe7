#include "units/traffic/dead_ends.hpp"

#include <algorithm>
#include <array>

#include "base/angle.hpp"
#include "units/errands.hpp"
#include "units/traffic/monitor.hpp"
#include "units/traffic/settings.hpp"

namespace maniple {
namespace {

constexpr float kLooksAhead = 4;     // radii
constexpr float kWalksOnFor = 0.6F;  // s after it has passed
constexpr float kCannotGetOut = 2;   // s
constexpr float kForATurn = 0.12F;   // of the look ahead, for each radian
constexpr float kForNearing = 0.05F;
constexpr int kLongestTube = 400;  // steps of half a radius
constexpr std::array kTurns = {0.0F, 0.35F, -0.35F, 0.8F, -0.8F, 1.2F, -1.2F, 1.57F, -1.57F};

void finish(Units& units, Row row) {
  Walker& walker = own_walker(units, row);
  if (walker.errand == Errand::outward) {
    walker.phase = Phase::travelling;
    walker.progress.best = kUnmeasured;
    request_plan(units, row);
    return;
  }
  // It goes back only when the other has had time to go in.
  walker.phase = Phase::standing;
  walker.manoeuvre.until = units.clock.tick + units.clock.ticks(traffic::kStaysAside);
  walker.progress.best = 0;
}

}  // namespace

Vec2 way_on(const Surface& surface, Vec3 here, Vec2 heading, Vec2 to_other, float reach, Surveyor& surveyor) {
  Vec2 best = heading;
  float most = -1;
  for (const float turn : kTurns) {
    const Vec2 way = turned(heading, rotation(turn));
    const float worth = surveyor.trace(surface, here, here + way * reach).fraction -
                        kForATurn * std::abs(turn) - kForNearing * dot(way, to_other);
    if (worth <= most) continue;
    most = worth;
    best = way;
  }
  return best;
}

bool is_wider_than(const Surface& surface, Vec3 at, Vec2 across, Surveyor& surveyor) {
  return surveyor.trace(surface, at, at + across).fraction +
             surveyor.trace(surface, at, at + -across).fraction >=
         1;
}

bool can_never_pass(const Units& units, Row row, Row other, Surveyor& surveyor) {
  const Surface& surface = units.bodies.surface(row);
  const float radius = units.bodies.rows[row].profile.radius;
  const float room = 2 * units.bodies.rows[other].profile.radius;
  const float stride = radius / 2;
  const auto has_way_on = [&](Vec3 at, Vec2 heading) {
    return std::ranges::any_of(kTurns, [&](float turn) {
      return surveyor.trace(surface, at, at + turned(heading, rotation(turn)) * (room * 0.75F)).fraction == 1;
    });
  };
  const auto is_shut_towards = [&](Vec2 heading) {
    Vec3 at = units.bodies.footing(row);
    for (int step = 0; step < kLongestTube; ++step) {
      heading = way_on(surface, at, heading, {}, kLooksAhead * radius, surveyor);
      const Trace walk = surveyor.trace(surface, at, at + heading * stride);
      at = raised(flat(at) + heading * (0.9F * walk.fraction * stride), walk.height);
      if (walk.clear == Answer::unknown || is_wider_than(surface, at, right_of(heading) * room, surveyor))
        return false;
      if (walk.fraction < 1) return !has_way_on(at, heading);
    }
    return false;
  };
  const Vec2 way = direction(between(units.bodies.positions[row], units.bodies.positions[other]), {1, 0});
  return is_shut_towards(-way) && is_shut_towards(way);
}

void walk_past(Units& units, Row row, Row other, bool is_urgent) {
  Walker& walker = own_walker(units, row);
  drop_routes(units, walker);
  if (!under_way(walker)) walker.errand = Errand::homeward;
  walker.phase = Phase::backing_out;
  walker.refuge = {};
  walker.progress.obstacle = units.bodies.ids[other];
  walker.progress.remedied = units.clock.tick;
  if (is_urgent) walker.right_of_way.return_level = level::kReturning;
  const Vec2 way = direction(between(units.bodies.positions[row], units.bodies.positions[other]), {1, 0});
  walker.manoeuvre = {.velocity = way * std::min(traffic::kAsideSpeed, units.bodies.rows[row].profile.speed),
                      .is_urgent = is_urgent,
                      .until = kNever};
}

bool let_out(Units& units, Row row, Row pusher) {
  const Walker& seen = units.walkers[row];
  const bool is_free = is_returning(seen) || is_placed(seen) || seen.phase == Phase::held ||
                       seen.phase == Phase::halting || seen.phase == Phase::stuck;
  if (!is_free || seen.phase == Phase::backing_out || is_pinned(units.bodies.rows[row])) return false;
  const Walker& its = units.walkers[pusher];
  own_walker(units, row).right_of_way.return_level = its.right_of_way.return_level;
  walk_past(units, row, pusher, !is_returning(its));
  return true;
}

bool let_on(Units& units, Row row) {
  Row last = row;
  for (int hops = 0; hops < traffic::kLongestChain; ++hops) {
    const std::optional<Row> next = units.find_row(units.bodies.rows[last].blocker);
    if (!next || units.bodies.rows[*next].push.by != units.bodies.ids[last]) break;
    last = *next;
  }
  if (last == row || units.clock.tick >= units.walkers[last].refuge.until) return false;
  Walker& walker = own_walker(units, last);
  walker.refuge.is_urgent = true;
  walker.refuge.until = units.clock.tick + units.clock.ticks(kWalksOnFor);
  // The pusher, who has stood aside for it, must have time to come on.
  if (is_placed(walker))
    walker.manoeuvre.until = walker.refuge.until + units.clock.ticks(2 * traffic::kStaysAside);
  return true;
}

void slip_out_of_squad(Units& units, Row row) {
  const std::optional<Row> pusher = units.find_row(units.bodies.rows[row].push.by);
  const std::optional<Row> ahead = units.find_row(units.bodies.rows[row].blocker);
  if (!pusher || !ahead || *ahead == *pusher || units.walkers[row].on_duty) return;
  const Walker& its = units.walkers[*pusher];
  if (its.on_duty && its.errand == Errand::homeward && its.squad && units.walkers[*ahead].squad == its.squad)
    let_out(units, row, *pusher);
}

void back_out(Units& units, Row row, Surveyor& surveyor) {
  Walker& walker = own_walker(units, row);
  Manoeuvre& manoeuvre = walker.manoeuvre;
  Progress& progress = walker.progress;
  const Vec3 here = units.bodies.footing(row);
  const float radius = units.bodies.rows[row].profile.radius;
  if (progress.has_moved(flat(here), radius / 2, radius)) progress.advance(units.clock.tick);
  const std::optional<Row> other = units.find_row(progress.obstacle);
  const bool has_rank = manoeuvre.is_urgent || walker.right_of_way.return_level > 0;
  if (!other || !has_rank || units.clock.tick >= manoeuvre.until ||
      units.clock.seconds_since(std::max(progress.own_when, progress.remedied)) > kCannotGetOut) {
    finish(units, row);
    return;
  }
  if (units.clock.seconds_since(std::max(progress.own_when, progress.remedied)) > traffic::kStalled)
    let_on(units, row);
  const Vec2 heading = direction(manoeuvre.velocity, {1, 0});
  const Vec2 offset = between(here, units.bodies.positions[*other]);
  const float reach = kLooksAhead * radius;
  const bool is_past =
      dot(heading, offset) < 0 || length(offset) > 2 * reach + units.bodies.rows[*other].profile.radius;
  if (is_past && manoeuvre.until == kNever)
    manoeuvre.until = units.clock.tick + units.clock.ticks(kWalksOnFor);
  manoeuvre.velocity = way_on(units.bodies.surface(row), here, heading, direction(offset), reach, surveyor) *
                       length(manoeuvre.velocity);
}

}  // namespace maniple
