#include "units/traffic/refuges.hpp"

#include <array>

#include "base/angle.hpp"
#include "units/course.hpp"
#include "units/traffic/dead_ends.hpp"
#include "units/traffic/making_way.hpp"
#include "units/traffic/monitor.hpp"
#include "units/traffic/settings.hpp"

namespace maniple {
namespace {

// In radii.
constexpr float kLooksForRoom = 10;
constexpr float kShortDoor = 5;
constexpr float kLongestFile = 50;
constexpr float kNearTheFile = 6;
constexpr float kLevelWith = 3;
constexpr float kOnItsRoute = 2.5F;
constexpr float kRetreatsBy = 3.5F;
constexpr float kStep = 0.5F;

constexpr float kSideRoom = 1.25F;    // of two radii, from the pusher's line
constexpr float kTurnsIn = 1.25F;     // of that room
constexpr float kMakesForIt = 0.9F;   // s
constexpr float kWedgedAfter = 0.3F;  // s
constexpr float kSlightBend = 0.8F;   // cosine
constexpr float kNoBend = 0.95F;      // cosine
constexpr float kSlowestRetreat = 1;  // m/s
constexpr float kBerth = 1.05F;       // of two radii
constexpr std::size_t kWaypoints = 16;
constexpr std::array kWaysAside = {1.57F, -1.57F, 1.2F, -1.2F, 1.95F, -1.95F, 0.6F, -0.6F, 0.0F};

struct SideOpening {
  float ahead = 0;  ///< m
  Vec3 aside;
};

/// A straight stretch of a passage, for a body that walks along it.
struct File {
  const Surface& surface;
  float radius;
  Surveyor& surveyor;

  /// Whether there is no room for one of its size to be passed, for so many metres.
  bool is_single(Vec3 from, Vec2 heading, float reach) const {
    const Trace walk = surveyor.trace(surface, from, from + heading * std::max(reach, radius / 2));
    const float size = std::max(walk.fraction * std::max(reach, radius / 2), kTiny);
    const Vec3 end = raised(flat(from) + heading * size, walk.height);
    for (int step = 0; step <= floor_to_int(size / radius); ++step) {
      const Vec3 at = lerp(from, end, radius * static_cast<float>(step) / size);
      for (const float side : {2 * radius, -2 * radius}) {
        if (surveyor.trace(surface, at, at + right_of(heading) * side).fraction == 1) return false;
      }
    }
    return true;
  }
};

/// Whether `other` has been put out of its place, which lies past this body's in the same straight passage.
bool goes_further_in(const Units& units, Row row, Row other, Vec2 inward, Surveyor& surveyor) {
  const Walker& its = units.walkers[other];
  const Vec3 goal = units.walkers[row].goal;
  const Vec3 its_goal = goal_of(units, other);
  const float radius = units.bodies.rows[row].profile.radius;
  const bool is_out = (its.phase == Phase::standing || is_returning(its)) && its.phase != Phase::stuck;
  if (other == row || its.on_duty || !is_out || its.right_of_way.return_level == 0) return false;
  const Vec2 beyond = direction(between(goal, its_goal));
  const Vec2 to_goal = between(units.bodies.footing(row), goal);
  const float its_to_go = dot(between(units.bodies.footing(other), goal), beyond);
  return dot(inward, beyond) > kSlightBend && its_to_go > dot(to_goal, beyond) - kLevelWith * radius &&
         distance(goal, its_goal) < kLongestFile * radius &&
         std::abs(cross(beyond, to_goal)) < kNearTheFile * radius &&
         surveyor.trace(units.bodies.surface(row), goal, its_goal).clear == Answer::yes;
}

/// The body near it, if any, that should go into the passage first.
std::optional<Row> first_to_go_in(const Units& units, Row row, Vec2 inward, Neighbours& neighbours,
                                  Surveyor& surveyor) {
  const Vec3 here = units.bodies.footing(row);
  const float reach = kLooksForRoom * units.bodies.rows[row].profile.radius;
  std::optional<Row> first;
  neighbours.for_each_within(units.bodies, here, reach, [&](Row other) {
    if (distance(here, units.bodies.positions[other]) < reach &&
        goes_further_in(units, row, other, inward, surveyor))
      first = std::min(first.value_or(other), other);
  });
  return first;
}

/// An idle body that it has driven past its own place, and whose place is behind it. The two are in the wrong
/// order.
std::optional<Row> driven_too_far(const Units& units, Row row, Vec2 inward, Neighbours& neighbours,
                                  Surveyor& surveyor) {
  const Vec3 here = units.bodies.footing(row);
  const Vec3 goal = units.walkers[row].goal;
  const float reach = kShortDoor * units.bodies.rows[row].profile.radius;
  std::optional<Row> found;
  neighbours.for_each_within(units.bodies, here, reach, [&](Row other) {
    const Walker& its = units.walkers[other];
    const Vec3 there = units.bodies.footing(other);
    const bool is_displaced =
        !its.on_duty && its.phase == Phase::standing && its.right_of_way.return_level > 0;
    if (is_displaced && distance(here, there) < reach && dot(between(here, there), inward) > 0 &&
        dot(between(its.goal, goal), inward) > 0 &&
        surveyor.trace(units.bodies.surface(row), here, there).clear == Answer::yes)
      found = std::min(found.value_or(other), other);
  });
  return found;
}

/// The body at the back of the push, which goes its own way.
Row driver_of(const Units& units, Row pusher) {
  for (int hops = 0; hops < traffic::kLongestChain && is_driven(units, pusher); ++hops)
    pusher = units.find_row(units.bodies.rows[pusher].push.by).value_or(pusher);
  return pusher;
}

/// The line along which a body is being driven, from behind it.
class Drive {
 public:
  struct Point {
    Vec3 at;
    Vec2 heading;
    bool is_end = false;
  };

  /// False unless the driver has a course, which passes within `reach` metres of the body.
  bool follow_course(const Units& units, Row driver, Vec3 here, float reach) {
    if (units.walkers[driver].phase != Phase::travelling) return false;
    points_[0] = units.bodies.footing(driver);
    legs_ = waypoints_of(units, units.walkers[driver], std::span(points_).subspan(1)).size();
    bool is_near = false;
    float gone = 0;
    for (std::size_t leg = 0; leg < legs_; ++leg) {
      const Vec2 offset = to_segment(here, points_[leg], points_[leg + 1]);
      if (length(offset) < reach) {
        is_near = true;
        reach = length(offset);
        start_ = gone + length(flat(here) + offset - flat(points_[leg]));
      }
      gone += distance(points_[leg], points_[leg + 1]);
    }
    return is_near;
  }

  void follow_line(Vec3 pusher, Vec3 here, Vec3 end) {
    points_ = {pusher, here, end};
    legs_ = 2;
    start_ = distance(pusher, here);
  }

  /// So many metres on from the body, or else the end of the line.
  Point ahead(float metres) const {
    metres += start_;
    Vec2 heading;
    for (std::size_t leg = 0; leg < legs_; ++leg) {
      const float size = distance(points_[leg], points_[leg + 1]);
      heading = direction(between(points_[leg], points_[leg + 1]), heading);
      if (metres <= size && size > kTiny)
        return {lerp(points_[leg], points_[leg + 1], metres / size), heading};
      metres -= size;
    }
    return {points_[legs_], heading, true};
  }

  bool is_clear_of(Vec3 point, float berth) const {
    for (std::size_t leg = 0; leg < legs_; ++leg) {
      if (length_squared(to_segment(point, points_[leg], points_[leg + 1])) < square(berth)) return false;
    }
    return true;
  }

 private:
  std::array<Vec3, kWaypoints> points_;
  std::size_t legs_ = 0;
  float start_ = 0;  ///< m along it, where the body is
};

/// The first place from which a body can step clear of the drive.
std::optional<SideOpening> next_opening(const Drive& drive, const File& file, float touching) {
  const int steps = floor_to_int(kLooksForRoom / kStep);
  for (int step = 0; step <= steps; ++step) {
    const float ahead = kStep * file.radius * static_cast<float>(step);
    const Drive::Point point = drive.ahead(ahead);
    for (const float turn : kWaysAside) {
      const Vec3 aside = point.at + turned(point.heading, rotation(turn)) * (kSideRoom * touching);
      if (drive.is_clear_of(aside, kBerth * touching) &&
          file.surveyor.trace(file.surface, point.at, aside).fraction == 1)
        return SideOpening{ahead, aside};
    }
    if (point.is_end) break;
  }
  return std::nullopt;
}

}  // namespace

void seek_refuge(Units& units, Row row, Surveyor& surveyor) {
  const Body& body = units.bodies.rows[row];
  const File file = {units.bodies.surface(row), body.profile.radius, surveyor};
  const std::optional<Row> pusher = units.find_row(body.push.by);
  if (!pusher || !is_driven(units, row) || !is_walled_within(body, file.radius) ||
      units.walkers[row].phase == Phase::backing_out)
    return;
  Walker& walker = own_walker(units, row);
  const bool has_refuge = units.clock.tick < walker.refuge.until;
  if (has_refuge && walker.refuge.is_urgent) return;
  const Vec3 here = units.bodies.footing(row);
  const Vec3 there = units.bodies.footing(*pusher);
  const Vec2 heading =
      way_on(file.surface, here, direction(between(there, here)), {}, kLooksForRoom * file.radius, surveyor);
  const float touching = file.radius + units.bodies.rows[*pusher].profile.radius;
  const bool is_retreating = has_refuge && walker.refuge.turns_from == 0;
  // In a corner the other leg makes the passage seem wide.
  const bool is_wedged =
      units.bodies.rows[*pusher].blocker == units.bodies.ids[row] &&
      stalled_for(units, *pusher) > kWedgedAfter &&
      units.clock.seconds_since(walker.progress.own_when) > kWedgedAfter &&
      !is_wider_than(file.surface, here, right_of(direction(between(there, here))) * file.radius, surveyor);
  if (!is_retreating && !is_wedged &&
      is_wider_than(file.surface, here, right_of(heading) * touching, surveyor))
    return;

  const Row driver = driver_of(units, *pusher);
  Drive drive;
  if (!drive.follow_course(units, driver, here, kOnItsRoute * file.radius)) {
    const Trace walk = surveyor.trace(file.surface, here, here + heading * (kLooksForRoom * file.radius));
    drive.follow_line(
        there, here,
        raised(flat(here) + heading * (walk.fraction * kLooksForRoom * file.radius), walk.height));
  }
  const Drive::Point onward = drive.ahead(kRetreatsBy * file.radius);
  const bool bends = dot(onward.heading, drive.ahead(0).heading) < kNoBend;
  const std::optional<SideOpening> opening = next_opening(drive, file, touching);
  // In a short door, one with a move does better to be pushed only as far as it must.
  const bool is_in_door =
      opening && walker.on_duty && opening->ahead <= kShortDoor * file.radius && !has_refuge;
  if (opening && !is_in_door && (opening->ahead <= kRetreatsBy * file.radius || !bends)) {
    walker.refuge = {.at = flat(opening->aside),
                     .speed = body.profile.speed,
                     .turns_from = kTurnsIn * kSideRoom * touching,
                     .until = units.clock.tick + units.clock.ticks(kMakesForIt)};
  } else if (is_wedged || (bends && !is_in_door)) {
    // Left to itself it would go straight on, and be wedged in the outer corner.
    const float speed = std::max(length(flat(units.bodies.velocities[driver])), kSlowestRetreat);
    walker.refuge = {.at = flat(onward.at),
                     .speed = speed,
                     .until = units.clock.tick + units.clock.ticks(kMakesForIt / 2)};
  } else if (is_retreating) {
    walker.refuge = {};
  }
}

void return_in_order(Units& units, Row row, Neighbours& neighbours, Surveyor& surveyor) {
  Walker& walker = own_walker(units, row);
  if (walker.phase != Phase::travelling || !is_returning(walker) || walker.right_of_way.return_level == 0)
    return;
  const Body& body = units.bodies.rows[row];
  const File file = {units.bodies.surface(row), body.profile.radius, surveyor};
  const Vec3 here = units.bodies.footing(row);
  const float left = to_go(walker, here);
  const bool is_last_leg = walker.course.last_leg;
  const Vec2 inward = direction(between(is_last_leg ? here : walker.course.aim, walker.goal));
  if (left > kLongestFile * file.radius || left < kStep * file.radius ||
      !file.is_single(walker.goal, inward, 0))
    return;

  const bool is_inside = left < 2 * file.radius || (is_last_leg && file.is_single(here, inward, 0));
  if (const std::optional<Row> first =
          is_inside ? std::nullopt : first_to_go_in(units, row, inward, neighbours, surveyor)) {
    walker.phase = Phase::held;
    walker.manoeuvre.velocity = {};
    walker.progress.obstacle = units.bodies.ids[*first];
    return;
  }
  if (!is_last_leg || !file.is_single(here, inward, left)) return;
  if (const std::optional<Row> other = driven_too_far(units, row, inward, neighbours, surveyor))
    walk_past(units, row, *other, false);
}

}  // namespace maniple
