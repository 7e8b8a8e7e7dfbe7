#include "squads/squad.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "base/angle.hpp"
#include "units/errands.hpp"
#include "units/readiness.hpp"

namespace maniple {

Row nearest_to(const Units& units, const Squad& squad, Vec3 point) {
  Row nearest = 0;
  float least = std::numeric_limits<float>::max();
  for (const Id soldier : squad.soldiers) {
    const float squared = length_squared(between(units.bodies.positions[units.row(soldier)], point));
    if (squared >= least) continue;
    nearest = units.row(soldier);
    least = squared;
  }
  return nearest;
}

Vec3 home_of(const Units& units, const Squad& squad, const Pose& pose, Row row) {
  const Walker& walker = units.walkers[row];
  if (walker.phase == Phase::marching)
    return raised(place_at(squad.march, pose, units.stations[row]), units.bodies.rows[row].floor);
  if (!is_on_own_way(walker)) return goal_of(units, row);
  return units.fighters[row].state == SoldierState::follow_slot ? units.bodies.footing(row) : walker.post;
}

Doctrine doctrine_of(const Tactics& tactics) {
  return {static_cast<std::uint8_t>(tactics.team),
          tactics.engage_range,
          tactics.leash,
          tactics.brain,
          tactics.march_pace,
          tactics.charge_range,
          tactics.retreat_below,
          tactics.retreat_distance,
          tactics.rally.has_value(),
          tactics.rally.value_or(Vec3{})};
}

Tactics tactics_of(const Doctrine& doctrine) {
  return {doctrine.team,
          doctrine.engage_range,
          doctrine.leash,
          doctrine.brain,
          doctrine.march_pace,
          doctrine.charge_range,
          doctrine.retreat_below,
          doctrine.retreat_distance,
          doctrine.has_rally ? std::optional(doctrine.rally) : std::nullopt};
}

Vec3 centre_of(const Units& units, const Squad& squad) {
  if (squad.soldiers.empty()) return squad.anchor;
  std::array<double, 3> sum{};
  for (const Id soldier : squad.soldiers) {
    const Vec3 at = units.bodies.footing(units.row(soldier));
    sum = {sum[0] + at.x, sum[1] + at.y, sum[2] + at.z};
  }
  const auto mean = [&](double total) {
    return static_cast<float>(total / static_cast<double>(squad.soldiers.size()));
  };
  return {mean(sum[0]), mean(sum[1]), mean(sum[2])};
}

Vec3 commander_of(const Units& units, const Squad& squad) {
  if (squad.soldiers.empty() || !units.registry.entities[squad.id].move) return squad.anchor;
  const March& march = squad.march;
  if (!march.is_on) return units.bodies.footing(nearest_to(units, squad, squad.anchor));
  // In a lane the middle of the front rank is on the middle of the way.
  const float ahead = march.lanes.empty() ? march.block.pivot : 0;
  const Pose pose = pose_at(march, march.along + march.block.pivot - ahead);
  Vec3 at = raised(pose.centre + turned(pose.forward, {ahead, -march.block.middle}));
  at.y = units.bodies.rows[nearest_to(units, squad, at)].floor;
  return at;
}

Vec3 slot_of(const Units& units, const Squad& squad, Row row) {
  return squad.march.is_on ? units.stations[row].goal : goal_of(units, row);
}

float pace_of(const Units& units, const Squad& squad) {
  float slowest = std::numeric_limits<float>::max();
  for (const Id soldier : squad.soldiers)
    slowest = std::min(slowest, units.bodies.rows[units.row(soldier)].profile.speed);
  return slowest;
}

Row widest_of(const Units& units, const Squad& squad) {
  return units.row(std::ranges::max(
      squad.soldiers, {}, [&](Id soldier) { return units.bodies.rows[units.row(soldier)].profile.radius; }));
}

void request_slots(Units& units, Squad& squad, Need need) {
  if (std::exchange(squad.need, need) == Need::nothing) units.plans.waiting.push_back(squad.id);
}

void halt(Units& units, Squad& squad) {
  const Pose pose = pose_of(squad);
  Vec2 away;
  for (const Id soldier : squad.soldiers) {
    const Row row = units.row(soldier);
    const bool is_away = units.fighters[row].state != SoldierState::follow_slot;
    const Vec3 home = is_away ? home_of(units, squad, pose, row) : Vec3{};
    halt(units, row);
    if (!is_away) continue;
    away += between(home, units.bodies.positions[row]) * (1 / static_cast<float>(squad.soldiers.size()));
    Walker& walker = own_walker(units, row);
    walker.phase = Phase::standing;
    walker.goal = walker.course.aim = home;
    walker.progress.best = 0;
  }
  units.routes.remove(std::exchange(squad.trunk, {}));
  squad.need = Need::nothing;
  squad.allotment = {};
  squad.march.is_on = squad.is_dressed = false;
  Walker& shared = units.walkers.at(squad.record);
  shared.phase = Phase::posted;
  shared.on_duty = false;
  shared.final_facing = {};
  if (squad.soldiers.empty()) return;

  squad.layout.facing = squad.bearing;
  Vec2 middle;
  for (std::size_t slot = 0; slot < squad.soldiers.size(); ++slot) {
    middle += slot_offset(squad.layout, slot) * (1 / static_cast<float>(squad.soldiers.size()));
  }
  // The anchor must be somewhere that can be stood on, so it is reached on foot from the nearest soldier.
  const Vec3 wanted = centre_of(units, squad) + -(middle + away);
  const Row nearest = nearest_to(units, squad, wanted);
  const Vec3 from = standing_place(units, nearest);
  const Trace walk = units.bodies.surface(nearest).trace(from, wanted);
  squad.anchor = walk.fraction == 1 ? raised(flat(wanted), walk.height) : from;
}

}  // namespace maniple
