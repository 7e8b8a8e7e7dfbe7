#include "units/riding.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/angle.hpp"
#include "crowd/locomotion.hpp"
#include "units/errands.hpp"
#include "units/readiness.hpp"
#include "units/traffic/admission.hpp"
#include "units/traffic/monitor.hpp"
#include "units/traffic/plugs.hpp"
#include "units/traffic/settings.hpp"

namespace maniple {
namespace {

constexpr float kBerth = 0.99F;     // of two radii
constexpr float kElbowRoom = 1.1F;  // of two radii
constexpr float kCrushed = 0.9F;
constexpr float kRailProgress = 0.01F;  // m
constexpr float kBoardingSpeed = 2;     // m/s, at the least, to a link's entrance
constexpr float kTurnsBackAfter = 1;    // s head to head with another rider
constexpr float kVainRides = 3;         // that stall, before it gives up
constexpr float kUnderfoot = 0.1F;      // m

Rail& rail_of(Units& units, Row row) { return units.lapses[units.walkers[row].lapse].rail; }

/// Where `reach` metres more take it. The rail's leg is brought up to date.
Vec3 further(Rail& rail, Vec3 from, float reach) {
  while (true) {
    const float left = span_of(from, rail.target());
    if (left > reach) return lerp(from, rail.target(), reach / left);
    from = rail.target();
    if (rail.leg == Rail::kLastLeg) return from;
    reach = rail.leg == 0 ? 0 : reach - left;  // The link has another speed than the way to it.
    ++rail.leg;
    rail.left = kUnmeasured;
  }
}

void turn_round(Rail& rail, Vec3 here) {
  rail.turned_back = true;
  std::swap(rail.entrance, rail.exit);
  if (rail.leg == 0) rail.exit = here;
  rail.leg = rail.leg == Rail::kLastLeg ? 1 : Rail::kLastLeg;
  rail.left = kUnmeasured;
}

/// Links that cross, or share a line, can bring riders head to head.
void settle_deadlock(Units& units, Row row, Row other) {
  Rail& rail = rail_of(units, row);
  const Rail& theirs = rail_of(units, other);
  const bool is_mutual = units.bodies.rows[other].blocker == units.bodies.ids[row];
  const bool gives_way = theirs.turned_back || !theirs.link || row > other;
  if (!is_mutual || !gives_way || !rail.link || rail.turned_back ||
      units.clock.seconds_since(rail.progress) < kTurnsBackAfter)
    return;
  turn_round(rail, units.bodies.positions[row]);
  // Each ride counts as progress, so one that comes to nothing is time walked in vain.
  own_walker(units, row).progress.in_vain += traffic::kVainReturn;
}

/// The side of a rider's line to which the other body should step: the nearer, unless a wall is in the way.
Vec2 side_with_room(const Bodies& bodies, Row row, Row other, Vec2 heading) {
  const Vec3 at = bodies.footing(other);
  const float right = cross(heading, between(bodies.positions[row], at));
  const Vec2 nearer = right_of(heading) * (right >= 0 ? 1.0F : -1.0F);
  const float clear = bodies.rows[row].profile.radius + bodies.rows[other].profile.radius;
  const auto has_room = [&](float step) {
    return std::ranges::any_of(std::array{0.0F, 1.0F, -1.0F}, [&](float slant) {
      return bodies.surface(other).trace(at, at + (nearer + heading * slant) * step).fraction == 1;
    });
  };
  return has_room(clear - std::abs(right)) || !has_room(-clear - std::abs(right)) ? nearer : -nearer;
}

void push_aside(Units& units, Row row, Row other, Vec3 next) {
  Bodies& bodies = units.bodies;
  const Rail& rail = rail_of(units, row);
  const Vec2 heading = direction(between(bodies.positions[row], rail.exit), flat(bodies.facings[row]));
  const Vec2 offset = between(next, bodies.positions[other]);
  if (units.walkers[other].is_player || is_pinned(bodies.rows[other])) return;
  const Vec2 side = side_with_room(bodies, row, other, heading);
  // The solver sees no push from above or below, so the rider gives it.
  Body& body = bodies.rows[other];
  const Vec2 way = direction(direction(offset, heading) + side * 0.7F, side);
  body.push = {bodies.ids[row], lent(rank_at(level::kRider)),
               way * std::min(traffic::kAsideSpeed, body.profile.speed)};
  body.gives_way = true;
  body.asleep = false;
}

void wait_behind(Units& units, Row row, Row other, Vec3 next) {
  Bodies& bodies = units.bodies;
  bodies.rows[row].blocker = bodies.ids[other];
  if (is_on_rail(bodies.rows[other])) {
    settle_deadlock(units, row, other);
    return;
  }
  push_aside(units, row, other, next);
}

/// Those who queue for a link would otherwise close in on its entrance, and be met one by one.
void clear_entrance(Units& units, Row row, Neighbours& neighbours) {
  const Bodies& bodies = units.bodies;
  const Vec3 entrance = rail_of(units, row).entrance;
  neighbours.for_each_near(bodies, entrance, [&](Row other) {
    const Body& body = bodies.rows[other];
    if (!is_on_rail(body) && units.walkers[other].course.at_link &&
        span_of(bodies.footing(other), entrance) <
            kElbowRoom * (bodies.rows[row].profile.radius + body.profile.radius))
      push_aside(units, row, other, entrance);
  });
}

/// Whether its feet are on a floor that joins one end of its link.
bool can_step_off(const Bodies& bodies, Row row, const Rail& rail) {
  const Surface& surface = bodies.surface(row);
  const Vec3 feet = bodies.positions[row];
  const Ground ground = surface.ground(feet);
  return ground.found == Answer::yes && std::abs(ground.height - feet.y) < kUnderfoot &&
         (surface.trace(feet, rail.exit).clear == Answer::yes ||
          surface.trace(feet, rail.entrance).clear == Answer::yes);
}

/// Behind a rider who is held up by somebody else, and will turn first. A ring of such waits only so long.
bool is_in_queue(Units& units, Row row) {
  const std::optional<Row> other = units.find_row(units.bodies.rows[row].blocker);
  return other && units.bodies.rows[*other].readiness == Readiness::on_link &&
         units.bodies.rows[*other].blocker != units.bodies.ids[row] &&
         units.clock.seconds_since(rail_of(units, row).progress) < 3 * traffic::kBlockedAfter;
}

void step_off(Units& units, const Scenery& scenery, Row row) {
  const Body& body = units.bodies.rows[row];
  if (body.mover == Mover::simulated) {
    leave_link(units, row, units.bodies.positions[row]);
    check_footing(units, scenery, row);
    return;
  }
  const Vec3 feet = units.hosted[units.walkers[row].hosted].feet;
  leave_link(units, row, feet);
  act_on(units, row, take_stock(units, scenery, row, feet, body.profile.radius, false), feet);
}

/// Its move goes on if friends are all that is in the way, or if there is another route.
void end_ride(Units& units, Row row, Neighbours& neighbours, Surveyor& surveyor) {
  Walker& walker = own_walker(units, row);
  const HoldUp hold_up = find_hold_up(units, row, units.bodies.rows[row].blocker);
  walker.progress.in_vain += traffic::kLongestInVain / kVainRides;
  bool has_hope = walker.on_duty && hold_up.cause && walker.progress.in_vain < traffic::kLongestInVain;
  if (has_hope && hold_up.is_immovable) {
    note_plug(units, row, units.row(hold_up.cause), neighbours);
    Route route;
    has_hope = plan_round_plugs(units, row, {.from = rail_of(units, row).entrance, .to = walker.goal},
                                surveyor, route) &&
               route.crossing.link != rail_of(units, row).link;
  }
  if (has_hope) {
    walker.progress.wait_on(units.clock.tick);
    return;
  }
  give_up(walker, Outcome::blocked);
  // One without a move would wait for that body to go, and try the link again.
  walker.progress.obstacle = walker.on_duty ? hold_up.cause : Id{};
}

void give_up_if_stalled(Units& units, const Scenery& scenery, Row row, Neighbours& neighbours,
                        Surveyor& surveyor) {
  Walker& walker = own_walker(units, row);
  const Body& body = units.bodies.rows[row];
  const Tick since = rail_of(units, row).progress;
  if (units.clock.seconds_since(since) <= traffic::kBlockedAfter) return;
  // A new order is given its own time.
  const bool is_overdue = units.clock.seconds_since(walker.progress.when) > traffic::kBlockedAfter;
  if (body.readiness == Readiness::escaping) {
    if (is_overdue || !units.lapses[walker.lapse].told) declare_trapped(units, row);
    return;
  }
  const bool gives_up = is_overdue || !walker.on_duty;
  if (gives_up && (walker.on_duty || under_way(walker))) end_ride(units, row, neighbours, surveyor);
  // A host that does not carry the body along has it wherever it reports it.
  if (!body.blocker) {
    if (body.mover != Mover::simulated) step_off(units, scenery, row);
    return;
  }
  // The body in its way may never move, and nobody is left hanging on a link.
  if (!gives_up) return;
  Rail& rail = rail_of(units, row);
  if (can_step_off(units.bodies, row, rail)) {
    step_off(units, scenery, row);
  } else if (!is_in_queue(units, row)) {
    turn_round(rail, units.bodies.positions[row]);
    rail.progress = units.clock.tick;
  }
}

}  // namespace

void Riding::move(Units& units, const Scenery& scenery, Neighbours& neighbours, Surveyor& surveyor) {
  leapers_.clear();
  neighbours.forget();
  units.lapses.for_each([&](Id lapse) {
    const Row row = units.row(units.lapses[lapse].who);
    if (!is_on_rail(units.bodies.rows[row])) return;
    units.bodies.velocities[row] = {};
    Rail& rail = units.lapses[lapse].rail;
    if (rail.link) hold_link(units, row, rail, neighbours);
    if (rail.paused) {
      rail.progress = units.clock.tick;
      if (units.walkers[row].on_duty) wait_for_world(units, row);
      return;
    }
    advance(units, scenery, neighbours, row);
    if (is_on_rail(units.bodies.rows[row])) give_up_if_stalled(units, scenery, row, neighbours, surveyor);
  });
}

std::optional<Row> Riding::first_in_the_way(const Units& units, Neighbours& neighbours, Row row,
                                            Vec3 next) const {
  const Bodies& bodies = units.bodies;
  const BodyParams& own = bodies.rows[row].profile;
  const Vec3 here = bodies.positions[row];
  const bool is_hosted = bodies.rows[row].mover != Mover::simulated;
  std::optional<Row> found;
  const auto consider = [&](Row other) {
    const Vec3 at = bodies.footing(other);
    const BodyParams& its = bodies.rows[other].profile;
    const auto is_level = [&](Vec3 feet) { return at.y < feet.y + own.height && feet.y < at.y + its.height; };
    const float apart = distance(at, next);
    if (other == row || !is_level(next) || apart >= kBerth * (own.radius + its.radius)) return;
    const bool is_parting =
        is_level(here) &&
        (apart > distance(at, here) ||
         (apart == distance(at, here) && std::abs(next.y - at.y) >= std::abs(here.y - at.y)));
    // A host may have carried two riders into each other, or its own off the line to which it must return.
    // Then up or down is a way apart too.
    const bool slips_free = (is_hosted || distance(at, here) < kCrushed * (own.radius + its.radius)) &&
                            is_level(here) && span_of(at, next) > span_of(at, here);
    const bool climbs_past = is_hosted && is_level(here) && apart >= kCrushed * (own.radius + its.radius) &&
                             2 * distance(here, next) < std::abs(next.y - here.y);
    if (!is_parting && !slips_free && !climbs_past) found = std::min(found.value_or(other), other);
  };
  neighbours.for_each_near(bodies, next, consider);
  for (const Row other : leapers_) consider(other);
  return found;
}

void Riding::advance(Units& units, const Scenery& scenery, Neighbours& neighbours, Row row) {
  Bodies& bodies = units.bodies;
  Body& body = bodies.rows[row];
  const float dt = units.clock.beat_length;
  const Vec3 here = bodies.positions[row];
  Rail rail = rail_of(units, row);
  const float speed =
      rail.leg == 0 ? std::min(body.profile.speed, std::max(rail.speed, kBoardingSpeed)) : rail.speed;
  if (rail.link && rail.leg == 0) clear_entrance(units, row, neighbours);
  const Vec3 next = further(rail, here, speed * dt);
  if (const std::optional<Row> other = first_in_the_way(units, neighbours, row, next)) {
    wait_behind(units, row, *other, next);
    return;
  }
  if (rail.link && next != here && bodies.surface(row).ground(next).found == Answer::unknown) {
    rail_of(units, row).paused = true;
    return;
  }

  if (const float left = span_of(next, rail.target()); left < rail.left - kRailProgress) {
    rail.left = left;
    rail.progress = units.clock.tick;
    own_walker(units, row).progress.wait_on(units.clock.tick);
  }
  rail_of(units, row) = rail;
  if (distance(here, next) > Neighbours::kSlack) leapers_.push_back(row);
  body.blocker = {};
  body.floor = next.y;
  bodies.positions[row] = next;
  bodies.velocities[row] = raised(between(here, next) * (1 / dt), (next.y - here.y) * (1 / dt));
  // On a ladder it faces the rungs; one that escapes only steps out of the way.
  const Vec2 facing = flat(bodies.facings[row]);
  if (rail.link && !rail.turned_back) {
    bodies.facings[row] = raised(
        turn_towards(facing, direction(between(rail.entrance, rail.exit), facing), rotation(kTurnRate * dt)));
  }
  if (next != rail.exit || rail.leg != Rail::kLastLeg || body.mover != Mover::simulated) return;

  leave_link(units, row, next);
  bodies.velocities[row] = raised(at_most(flat(bodies.velocities[row]), body.profile.speed));
  check_footing(units, scenery, row);
}

void check_link(Units& units, Row row) {
  Rail& rail = rail_of(units, row);
  const Surface& surface = units.bodies.surface(row);
  rail.paused = surface.ground(rail.exit).found == Answer::unknown ||
                surface.ground(units.bodies.positions[row]).found == Answer::unknown;
  Walker& walker = own_walker(units, row);
  if (!rail.paused && walker.phase == Phase::waiting) walker.phase = Phase::travelling;
}

}  // namespace maniple
