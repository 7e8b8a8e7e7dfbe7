#include "squads/squad.hpp"

#include <algorithm>
#include <utility>

#include "units/errands.hpp"
#include "units/readiness.hpp"

namespace maniple {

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

Row widest_of(const Units& units, const Squad& squad) {
  return units.row(std::ranges::max(
      squad.soldiers, {}, [&](Id soldier) { return units.bodies.rows[units.row(soldier)].profile.radius; }));
}

void request_slots(Units& units, Squad& squad) {
  if (!std::exchange(squad.queued, true)) units.plans.waiting.push_back(squad.id);
}

void halt(Units& units, Squad& squad) {
  units.routes.remove(std::exchange(squad.trunk, {}));
  squad.queued = false;
  if (squad.soldiers.empty()) return;

  Vec2 middle;
  for (std::size_t slot = 0; slot < squad.soldiers.size(); ++slot) {
    middle += slot_offset(squad.layout, slot) * (1 / static_cast<float>(squad.soldiers.size()));
    halt(units, units.row(squad.soldiers[slot]));
  }
  // The anchor must be somewhere that can be stood on, so it is reached on foot from the nearest soldier.
  const Vec3 wanted = centre_of(units, squad) + -middle;
  const Row nearest = units.row(std::ranges::min(squad.soldiers, {}, [&](Id soldier) {
    return distance(units.bodies.positions[units.row(soldier)], wanted);
  }));
  const Vec3 from = standing_place(units, nearest);
  const Trace walk = units.bodies.surface(nearest).trace(from, wanted);
  squad.anchor = walk.fraction == 1 ? raised(flat(wanted), walk.height) : from;
}

}  // namespace maniple
