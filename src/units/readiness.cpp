#include "units/readiness.hpp"

#include <algorithm>
#include <utility>

#include "units/course.hpp"
#include "units/errands.hpp"

namespace maniple {
namespace {

constexpr float kCarvingMargin =
    0.1F;                           // m by which a surface may keep further from an obstacle than the radius
constexpr float kInPlace = 0.02F;   // m
constexpr float kEscapeSpeed = 3;   // m/s
constexpr float kOtherExit = 0.3F;  // m

Id obstacle_over(const Scenery& scenery, const BodyParams& profile, Vec3 feet) {
  Id nearest;
  float least = profile.radius + kCarvingMargin;
  for (const Obstacle& obstacle : scenery.obstacles) {
    const Prism& prism = obstacle.prism;
    const bool is_level =
        prism.base.y < feet.y + profile.height && prism.base.y + prism.height > feet.y + profile.step;
    if (!is_level || !obstacle.stops({.ignores = profile.ignores}) || gap_to(prism, feet) >= least) continue;
    nearest = obstacle.id;
    least = gap_to(prism, feet);
  }
  return nearest;
}

bool has_errand(const Walker& walker) {
  return under_way(walker) || walker.phase == Phase::planning || walker.phase == Phase::waiting;
}

/// The errand goes on from wherever the body now is.
void resume(Units& units, Row row, bool has_moved) {
  Walker& walker = own_walker(units, row);
  if (has_errand(walker) || (walker.on_duty && walker.phase == Phase::standing)) {
    units.routes.remove(std::exchange(walker.course.branch, {}));
    take_aim(units, row, walker);
    walker.right_of_way.leave_passage();
    walker.progress.measure_afresh();
    walker.progress.advance(units.clock.tick);
    if (walker.phase != Phase::waiting) walker.phase = Phase::planning;
    request_plan(units, row);
  } else if (has_moved && !walker.on_duty && walker.phase != Phase::pushing) {
    halt(units, row);
  }
}

void begin_escape(Units& units, Row row, const Stock& stock, Vec3 safe) {
  const Body& body = units.bodies.rows[row];
  const bool was_escaping = body.readiness == Readiness::escaping;
  Lapse& lapse = begin_lapse(units, row, Readiness::escaping, safe);
  Rail& rail = lapse.rail;
  if (!was_escaping || distance(rail.exit, stock.place) > kOtherExit) rail = {.progress = units.clock.tick};
  rail.entrance = rail.knee = rail.exit = stock.place;
  rail.leg = Rail::kLastLeg;
  rail.speed = std::min(body.profile.speed, kEscapeSpeed);
  lapse.obstacle = stock.obstacle;
  Walker& walker = own_walker(units, row);
  if (walker.phase == Phase::waiting) walker.phase = Phase::planning;
}

}  // namespace

Stock take_stock(const Units& units, const Scenery& scenery, Row row, Vec3 feet, float slack,
                 bool is_near_footing) {
  const Surface& surface = units.bodies.surface(row);
  const Body& body = units.bodies.rows[row];
  if (is_near_footing) {
    const Ground ground = surface.ground(feet);
    if (ground.found == Answer::unknown) return {Readiness::floor_missing};
    if (ground.found == Answer::yes)
      return {Readiness::ready, raised(flat(feet), ground.height), {}, ground.flat, ground.open};
  }
  // From under an obstacle, the nearest place may be on its far side.
  const Id obstacle = obstacle_over(scenery, body.profile, feet);
  Place place = surface.locate(feet, obstacle ? 0 : slack);
  if (place.found == Answer::yes) return {Readiness::ready, place.at};
  // Off the surface, as beside a wall, its own floor may be missing though the nearest place is not.
  const auto has_it = [&](const Region& region) { return meets(region, feet, feet); };
  if (std::ranges::any_of(scenery.missing, has_it)) return {Readiness::floor_missing};
  if (place.found == Answer::no) place = surface.way_out(feet);
  if (place.found == Answer::unknown) return {Readiness::floor_missing};

  const bool is_hosted = body.mover != Mover::simulated;
  if (place.found == Answer::yes && is_hosted && distance(place.at, feet) <= slack)
    return {Readiness::ready, place.at};
  const bool can_be_led =
      body.mover == Mover::simulated || (body.mover == Mover::host_collides && !units.walkers[row].is_player);
  if (place.found == Answer::yes && can_be_led) return {Readiness::escaping, place.at, obstacle};
  return {can_be_led && (obstacle || !is_hosted) ? Readiness::trapped : Readiness::adrift, {}, obstacle};
}

void act_on(Units& units, Row row, const Stock& stock, Vec3 safe) {
  Body& body = units.bodies.rows[row];
  const Readiness was = body.readiness;
  body.flat = stock.flat;
  body.open = stock.open;
  if (stock.readiness == Readiness::escaping) {
    begin_escape(units, row, stock, safe);
  } else if (stock.readiness != Readiness::ready) {
    begin_lapse(units, row, stock.readiness, safe).obstacle = stock.obstacle;
    if (stock.readiness == Readiness::trapped) declare_trapped(units, row);
    const Walker& walker = units.walkers[row];
    if (stock.readiness == Readiness::floor_missing && (walker.on_duty || has_errand(walker)))
      wait_for_world(units, row);
  } else {
    body.floor = stock.place.y;
    if (was == Readiness::ready) return;
    forget_lapse(units, row, stock.place);
    // A host that navigates has gone on by its own map.
    if (was != Readiness::adrift || body.mover != Mover::host_navigates)
      resume(units, row, was != Readiness::floor_missing);
  }
}

void check_footing(Units& units, const Scenery& scenery, Row row) {
  const Vec3 footing = units.bodies.footing(row);
  const Stock stock = take_stock(units, scenery, row, footing, kInPlace, true);
  act_on(units, row, stock, footing);
  Vec3& position = units.bodies.positions[row];
  if (stock.readiness != Readiness::ready || stock.place == footing) return;
  position = raised(flat(stock.place), std::max(position.y, stock.place.y));
  units.bodies.rows[row].asleep = false;
}

Lapse& begin_lapse(Units& units, Row row, Readiness readiness, Vec3 safe) {
  Id& lapse = own_walker(units, row).lapse;
  if (!lapse) lapse = units.lapses.add({units.bodies.ids[row], safe, flat(units.bodies.facings[row])});
  Body& body = units.bodies.rows[row];
  body.readiness = readiness;
  body.blocker = {};
  if (body.mover != Mover::host_navigates) units.bodies.velocities[row] = {};
  return units.lapses[lapse];
}

void leave_link(Units& units, Row row, Vec3 at) {
  Body& body = units.bodies.rows[row];
  if (body.readiness != Readiness::on_link) return;
  Lapse& lapse = units.lapses[units.walkers[row].lapse];
  units.registry.pending.push_back(
      {.kind = EventKind::link_left, .who = lapse.who, .destination = at, .link = lapse.rail.link});
  lapse.rail = {.progress = units.clock.tick};
  body.readiness = Readiness::escaping;
}

void forget_lapse(Units& units, Row row, Vec3 at) {
  leave_link(units, row, at);
  if (units.walkers[row].lapse) units.lapses.remove(std::exchange(own_walker(units, row).lapse, {}));
  units.bodies.rows[row].readiness = Readiness::ready;
  units.bodies.rows[row].asleep = false;
}

void declare_trapped(Units& units, Row row) {
  Walker& walker = own_walker(units, row);
  Lapse& lapse = units.lapses[walker.lapse];
  if (!std::exchange(lapse.told, true))
    units.registry.pending.push_back(
        {.kind = EventKind::trapped, .who = lapse.who, .blocker = lapse.obstacle});
  if (!walker.on_duty && !has_errand(walker)) return;
  give_up(walker, Outcome::trapped);
  walker.progress.obstacle = lapse.obstacle;
}

Vec3 standing_place(const Units& units, Row row) {
  return is_on_rail(units.bodies.rows[row]) ? units.lapses[units.walkers[row].lapse].rail.exit
                                            : units.bodies.footing(row);
}

}  // namespace maniple
