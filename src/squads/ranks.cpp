#include "squads/ranks.hpp"

#include "units/errands.hpp"

namespace maniple {
namespace {

constexpr float kOnItsMark = 0.015F;  // m

bool can_share(const Units& units, const Squad& squad, Row row) {
  const Walker& walker = units.walkers[row];
  return !walker.mind && !walker.hosted && !walker.lapse &&
         walker.arms == units.walkers.at(squad.record).arms;
}

bool rests_on(const Units& units, Row row, Vec3 goal) {
  const Body& body = units.bodies.rows[row];
  const Vec3 at = units.bodies.positions[row];
  return distance(at, goal) < std::min(kOnItsMark, body.profile.tolerance / 2) && at.y == body.floor &&
         std::abs(at.y - goal.y) <= body.profile.step && !body.overlapped;
}

/// The slot whose holder steps into an empty one.
std::uint32_t successor(const Layout& layout, std::uint32_t empty, std::uint32_t last) {
  const auto files = static_cast<std::uint32_t>(files_of(layout));
  if (layout.shape == Shape::wedge && empty == 0) return 2 - last % 2;
  if (empty + files <= last) return empty + files;
  return layout.shape != Shape::wedge && empty / files == last / files ? empty + 1 : last;
}

}  // namespace

void fall_in(Units& units, const Squad& squad, Row row) {
  if (units.walkers[row].is_shared) return;
  Walker& walker = units.walkers.edit(row);
  drop_routes(units, walker);
  walker.course.queued = false;
  walker.phase = Phase::marching;
  walker.errand = Errand::outward;
  walker.on_duty = true;
  walker.stand_off = 0;
  walker.right_of_way = {.number = squad.march.right_of_way.number};
  walker.final_facing = squad.layout.facing;
  walker.progress = Progress::from(units.clock.tick, 0);
  if (can_share(units, squad, row)) units.walkers.share(row, squad.record);
}

void post(Units& units, const Squad& squad, Row row) {
  const Walker& walker = units.walkers[row];
  const Walker& shared = units.walkers.at(squad.record);
  if (walker.phase != Phase::standing || shared.phase != Phase::posted || walker.on_duty != shared.on_duty ||
      walker.final_facing != shared.final_facing || !can_share(units, squad, row) ||
      !rests_on(units, row, walker.goal))
    return;
  units.stations[row].goal = walker.goal;
  drop_routes(units, units.walkers.edit(row));
  units.walkers.share(row, squad.record);
}

void end_march(Units& units, Squad& squad) {
  squad.march.is_on = false;
  squad.bearing = squad.layout.facing;
  for (const Id soldier : squad.soldiers) {
    const Row row = units.row(soldier);
    const Walker& walker = units.walkers[row];
    units.bodies.rows[row].asleep = false;
    if (!is_in_ranks(walker)) {
      redirect(units, row, units.stations[row].goal);
    } else if (!walker.is_shared || !rests_on(units, row, units.stations[row].goal)) {
      own_walker(units, row);
    }
  }
  units.walkers.at(squad.record).phase = Phase::posted;
}

void close_ranks(Units& units, Squad& squad, Row leaver) {
  std::vector<Row> holders(squad.soldiers.size());
  for (const Id soldier : squad.soldiers)
    holders[units.stations[units.row(soldier)].slot] = units.row(soldier);
  const auto last = static_cast<std::uint32_t>(holders.size() - 1);
  const auto station_of = [&](Row row) {
    Station station = units.stations[row];
    station.goal = slot_of(units, squad, row);
    return station;
  };
  for (Station empty = station_of(leaver); empty.slot != last;) {
    const Row row = holders[successor(squad.layout, empty.slot, last)];
    const Station left = station_of(row);
    if (!squad.march.is_on) redirect(units, row, empty.goal);
    units.stations[row] = empty;
    empty = left;
  }
}

}  // namespace maniple
