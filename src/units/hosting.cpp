#include "units/hosting.hpp"

#include <utility>

#include "base/angle.hpp"
#include "crowd/locomotion.hpp"
#include "units/errands.hpp"
#include "units/moves.hpp"
#include "units/path_requests.hpp"
#include "units/readiness.hpp"
#include "units/traffic/settings.hpp"

namespace maniple {
namespace {

constexpr float kSlack = 0.75F;       // radii that a host's own collision may let a body off the surface
constexpr float kLeap = 0.5F;         // m more than twice its speed accounts for
constexpr float kAtTheExit = 0.15F;   // m
constexpr float kOffSurface = 0.02F;  // m, beyond which the host is asked to bring it back
constexpr float kReturnTime = 0.2F;   // s that this should take

Stock stock_of(const Units& units, const Scenery& scenery, Row row, const Hosted& hosted) {
  const Body& body = units.bodies.rows[row];
  const bool is_near = body.readiness == Readiness::ready && distance(hosted.feet, hosted.seat) < kLeap;
  return take_stock(units, scenery, row, hosted.feet, kSlack * body.profile.radius, is_near);
}

float seconds_between_reports(const Clock& clock, const Hosted& hosted) {
  return static_cast<float>(std::max<Tick>(hosted.heard - hosted.taken_at, 1)) /
         static_cast<float>(clock.rate);
}

bool has_leapt(const Units& units, Row row, const Hosted& hosted) {
  const Body& body = units.bodies.rows[row];
  const float speed = body.readiness == Readiness::on_link
                          ? std::max(units.lapses[units.walkers[row].lapse].rail.speed, body.profile.speed)
                          : body.profile.speed;
  const float furthest = kLeap + 2 * speed * seconds_between_reports(units.clock, hosted);
  return distance(hosted.feet, hosted.taken) > furthest ||
         std::abs(hosted.feet.y - hosted.taken.y) > furthest + body.profile.height / 2;
}

/// An errand goes on from the new place, and an idle body stays there.
void heed_leap(Units& units, Row row) {
  Walker& walker = own_walker(units, row);
  if (walker.phase == Phase::pushing || walker.phase == Phase::stuck) return;
  if (walker.on_duty || (under_way(walker) && walker.errand == Errand::outward)) {
    if (walker.phase == Phase::detouring) walker.phase = Phase::travelling;
    walker.course.trunk = {};
    redirect(units, row, true_goal(walker));
    ++units.hosted[walker.hosted].restarts;
  } else if (walker.phase != Phase::planning && walker.phase != Phase::waiting) {
    halt(units, row);
  }
}

bool is_at_exit(const Units& units, Row row, Vec3 feet) {
  const Rail& rail = units.lapses[units.walkers[row].lapse].rail;
  const float step = units.bodies.rows[row].profile.step;
  return distance(feet, rail.exit) < kAtTheExit &&
         std::abs(feet.y - rail.exit.y) < std::max(kAtTheExit, step / 2);
}

/// The solver takes a body that the host navigates for a post, and a post wakes nobody.
void wake_those_touched(Bodies& bodies, Neighbours& neighbours, Row row) {
  const Vec3 at = bodies.positions[row];
  neighbours.for_each_near(bodies, at, [&](Row other) {
    Body& body = bodies.rows[other];
    if (distance(bodies.positions[other], at) < body.profile.radius + bodies.rows[row].profile.radius)
      body.asleep = false;
  });
}

void seat(Units& units, const Scenery& scenery, Hosted& hosted) {
  const Row row = units.row(hosted.who);
  Body& body = units.bodies.rows[row];
  const bool leapt = has_leapt(units, row, hosted);
  if (body.readiness == Readiness::on_link && (leapt || is_at_exit(units, row, hosted.feet)))
    leave_link(units, row, hosted.feet);
  Stock stock{.readiness = Readiness::on_link};
  if (body.readiness != Readiness::on_link) stock = stock_of(units, scenery, row, hosted);

  const Vec3 was =
      std::exchange(hosted.seat, stock.readiness == Readiness::ready ? stock.place : hosted.feet);
  units.bodies.positions[row] = hosted.seat;
  body.floor = hosted.seat.y;
  if (stock.readiness != Readiness::on_link) act_on(units, row, stock, was);
  if (hosted.feet != hosted.taken) body.asleep = false;
  if (body.mover == Mover::host_navigates) {
    const float rate = 1 / seconds_between_reports(units.clock, hosted);
    units.bodies.velocities[row] =
        raised(between(hosted.taken, hosted.feet) * rate, (hosted.feet.y - hosted.taken.y) * rate);
  } else if (leapt && stock.readiness == Readiness::ready) {
    heed_leap(units, row);
  }
}

/// Its walker may think it there, or have no floor to walk it on, while the host has it elsewhere or says
/// nothing. That must not go on for ever.
void give_up_if_unvouched(Units& units, Row row, Hosted& hosted) {
  Walker& walker = units.walkers.edit(row);
  const Body& body = units.bodies.rows[row];
  const bool is_adrift = body.readiness == Readiness::adrift && body.mover == Mover::host_collides;
  const bool is_settling = walker.phase == Phase::standing && walker.stand_off == 0 && !body.push.by;
  const bool is_there = is_on_goal(units, row) && hosted.heard == units.clock.tick;
  if (!walker.on_duty || (!is_adrift && (!is_settling || is_there))) hosted.vouched = units.clock.tick;
  if (units.clock.seconds_since(hosted.vouched) <= traffic::kBlockedAfter) return;
  give_up(walker, is_adrift ? Outcome::trapped : Outcome::blocked);
  walker.progress.obstacle = {};
  hosted.vouched = units.clock.tick;
}

/// A host that keeps putting it back would else keep its move open for ever.
void give_up_if_never_left_alone(Walker& walker, const Hosted& hosted) {
  if (walker.on_duty && walker.stand_off == 0 && under_way(walker) && hosted.restarts > Hosted::kMostRestarts)
    give_up(walker, Outcome::blocked);
}

/// The solver leaves a navigated body alone, and a request has no facing, so nothing else would turn a
/// reserved one to face as its slot does. Where any other looks is left to the host.
void turn_on_the_spot(Units& units, Row row) {
  const Walker& walker = units.walkers[row];
  if (!walker.group || walker.phase != Phase::standing || walker.final_facing == Vec2{}) return;
  const Vec2 limit = rotation(std::min(kTurnRate / static_cast<float>(units.clock.rate), kPi / 2));
  units.bodies.facings[row] =
      raised(turn_towards(flat(units.bodies.facings[row]), walker.final_facing, limit));
}

Vec3 wanted_velocity(const Units& units, Row row, const Hosted& hosted) {
  const Body& body = units.bodies.rows[row];
  const auto rate = static_cast<float>(units.clock.rate);
  const Vec3 end = units.bodies.positions[row];
  Vec2 velocity = between(hosted.seat, end) * rate;
  const Vec2 strayed = between(hosted.feet, hosted.seat);
  if (length(strayed) > kOffSurface && !units.walkers[row].is_player)
    velocity = at_most(velocity + strayed * std::min(1 / kReturnTime, rate / 3), body.profile.speed);
  return raised(velocity, (end.y - hosted.seat.y) * rate);
}

}  // namespace

void hand_over(Units& units, const Scenery& scenery, Row row, Mover mover) {
  Body& body = units.bodies.rows[row];
  if (body.mover == mover) return;
  Walker& walker = own_walker(units, row);
  if (walker.hosted) withdraw_request(units, units.hosted[walker.hosted]);
  const Vec3 feet = units.bodies.positions[row];
  if (mover == Mover::host_navigates) leave_link(units, row, feet);
  const bool was_navigated = body.mover == Mover::host_navigates;
  if (mover == Mover::simulated && body.readiness != Readiness::on_link) {
    const Stock stock = stock_of(units, scenery, row, units.hosted[walker.hosted]);
    const Vec3 place = stock.readiness == Readiness::ready ? stock.place : feet;
    units.bodies.positions[row] = raised(flat(place), std::max(place.y, feet.y));
    body.floor = place.y;
  }
  body.mover = mover;
  body.asleep = false;
  if (mover == Mover::simulated) {
    units.hosted.remove(std::exchange(walker.hosted, {}));
    units.bodies.velocities[row] = raised(at_most(flat(units.bodies.velocities[row]), body.profile.speed));
    if (body.readiness != Readiness::on_link) check_footing(units, scenery, row);
  } else if (!walker.hosted) {
    walker.hosted = units.hosted.add({.who = units.bodies.ids[row]});
    forget_reports(units, row);
  }
  if (walker.phase == Phase::pushing && mover == Mover::host_navigates) halt(units, row);
  if (under_way(walker) && (was_navigated || mover == Mover::host_navigates)) {
    drop_routes(units, walker);
    walker.phase = Phase::planning;
    walker.progress.measure_afresh();
    request_plan(units, row);
  }
}

void take_report(Units& units, Row row, Vec3 feet, Vec2 facing) {
  Hosted& hosted = units.hosted[units.walkers[row].hosted];
  // The solver turns the other bodies. One that never turned would see only where it first looked.
  constexpr float kStride = 0.01F;  // m
  if (facing == Vec2{} && units.bodies.rows[row].mover == Mover::host_navigates &&
      under_way(units.walkers[row]) && distance(hosted.feet, feet) > kStride)
    facing =
        units.walkers[row].sidles ? units.walkers[row].final_facing : direction(between(hosted.feet, feet));
  hosted.feet = units.bodies.positions[row] = feet;
  hosted.heard = units.clock.tick;
  if (facing != Vec2{}) units.bodies.facings[row] = raised(facing);
}

void forget_reports(Units& units, Row row) {
  Hosted* hosted = units.hosted.find(units.walkers[row].hosted);
  if (hosted == nullptr) return;
  hosted->feet = hosted->taken = units.bodies.positions[row];
  hosted->seat = units.bodies.footing(row);
  hosted->heard = hosted->taken_at = hosted->vouched = units.clock.tick;
}

void seat_hosted(Units& units, const Scenery& scenery, Neighbours& neighbours) {
  units.hosted.for_each([&](Id id) { seat(units, scenery, units.hosted[id]); });
  neighbours.forget();
  units.hosted.for_each([&](Id id) {
    Hosted& hosted = units.hosted[id];
    const Row row = units.row(hosted.who);
    if (is_pinned(units.bodies.rows[row]) && hosted.feet != hosted.taken)
      wake_those_touched(units.bodies, neighbours, row);
    hosted.taken = hosted.feet;
    hosted.taken_at = hosted.heard;
  });
}

void unseat_hosted(Units& units) {
  units.hosted.for_each([&](Id id) {
    Hosted& hosted = units.hosted[id];
    const Row row = units.row(hosted.who);
    Body& body = units.bodies.rows[row];
    if (body.mover == Mover::host_collides) {
      units.bodies.velocities[row] = wanted_velocity(units, row, hosted);
      give_up_if_never_left_alone(units.walkers.edit(row), hosted);
    } else {
      turn_on_the_spot(units, row);
    }
    units.bodies.positions[row] = hosted.feet;
    body.floor = hosted.seat.y;
    give_up_if_unvouched(units, row, hosted);
  });
}

}  // namespace maniple
