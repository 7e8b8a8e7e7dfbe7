#include "units/links.hpp"

#include <algorithm>

#include "units/course.hpp"
#include "units/errands.hpp"
#include "units/readiness.hpp"
#include "units/traffic/admission.hpp"

namespace maniple {
namespace {

/// A rider of any link who has yet to come through the entrance, against the way that this one leads.
Id oncoming_rider(const Units& units, Row row, const Crossing& crossing) {
  const BodyParams& own = units.bodies.rows[row].profile;
  Id found;
  units.lapses.for_each([&](Id id) {
    const Lapse& lapse = units.lapses[id];
    const Row other = units.row(lapse.who);
    const Vec3 at = units.bodies.positions[other];
    const auto [low, high] = std::minmax(at.y, lapse.rail.exit.y);
    if (units.bodies.rows[other].readiness == Readiness::on_link && !lapse.rail.paused &&
        low < crossing.from.y + own.height && high > crossing.from.y - own.height &&
        dot(between(at, lapse.rail.exit), between(crossing.from, crossing.to)) < 0 &&
        length(to_segment(crossing.from, at, lapse.rail.exit)) <
            own.radius + units.bodies.rows[other].profile.radius)
      found = lapse.who;
  });
  return found;
}

bool has_clear_run(const Units& units, Neighbours& neighbours, Row row, Vec3 entrance) {
  const Bodies& bodies = units.bodies;
  const BodyParams& own = bodies.rows[row].profile;
  const Vec3 here = bodies.footing(row);
  bool is_clear = true;
  neighbours.for_each_near(bodies, entrance, [&](Row other) {
    const Vec3 at = bodies.footing(other);
    const Body& body = bodies.rows[other];
    if (other == row || at.y >= entrance.y + own.height || entrance.y >= at.y + body.profile.height) return;
    // One that is further off than this walker will be told to make room, unless it has boarded or is
    // cornered.
    const bool is_first = is_on_rail(body) || units.walkers[other].phase == Phase::backing_out ||
                          distance(at, entrance) < distance(here, entrance);
    if (is_first &&
        distance(at, entrance) < own.radius + body.profile.radius + (is_on_rail(body) ? own.radius : 0))
      is_clear = false;
  });
  return is_clear;
}

/// Nobody can wait half-way down a drop, as on a ladder, so it is taken by one at a time.
Id rider_on_drop(const Units& units, const Scenery& scenery, const Crossing& crossing) {
  const auto link = std::ranges::find(scenery.links, crossing.link, &Link::id);
  if (link == scenery.links.end() || link->two_way ||
      crossing.from.y - crossing.to.y < distance(crossing.from, crossing.to) / 2)
    return {};
  Id found;
  units.lapses.for_each([&](Id id) {
    if (units.lapses[id].rail.link == crossing.link) found = units.lapses[id].who;
  });
  return found;
}

void board(Units& units, Row row, const Crossing& crossing, Neighbours& neighbours) {
  Lapse& lapse = begin_lapse(units, row, Readiness::on_link, units.bodies.footing(row));
  lapse.rail = {.link = crossing.link,
                .entrance = crossing.from,
                .knee = knee_of(crossing.from, crossing.to),
                .exit = crossing.to,
                .speed = crossing.speed,
                .progress = units.clock.tick};
  own_walker(units, row).right_of_way.leave_passage();
  hold_link(units, row, lapse.rail, neighbours);
  units.registry.pending.push_back(
      {.kind = EventKind::link_entered, .who = lapse.who, .destination = crossing.to, .link = crossing.link});
}

}  // namespace

void ask_for_link(Units& units, const Scenery& scenery, Neighbours& neighbours, Row row) {
  Walker& walker = own_walker(units, row);
  const Route* branch = branch_of(units, walker);
  // A course that waits to be planned again may lead to a link that has gone.
  if (walker.phase != Phase::travelling || !walker.course.at_link || walker.course.queued ||
      branch == nullptr)
    return;
  const Crossing crossing = branch->crossing;
  Id rider = oncoming_rider(units, row, crossing);
  if (!rider) rider = rider_on_drop(units, scenery, crossing);
  if (rider) {
    walker.progress.wait_on(units.lapses[units.walkers[units.row(rider)].lapse].rail.progress);
  } else if (has_clear_run(units, neighbours, row, crossing.from) &&
             units.bodies.surface(row).trace(units.bodies.footing(row), crossing.from).clear == Answer::yes) {
    board(units, row, crossing, neighbours);
  }
}

}  // namespace maniple
