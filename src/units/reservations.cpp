#include "units/reservations.hpp"

#include "units/errands.hpp"
#include "units/mind/minds.hpp"
#include "units/moves.hpp"

namespace maniple {

Id reserver_of(const Units& units, Id unit) {
  const Lease* lease = units.ledger.leases.find(units.ledger.holder(resource_of(unit, Aspect::claim)));
  return lease != nullptr ? lease->terms.owner : Id{};
}

Id engager_of(const Units& units, Id unit) {
  for (const Aspect aspect : {Aspect::mission, Aspect::attention}) {
    if (const Id lease = units.ledger.holder(resource_of(unit, aspect)))
      return units.ledger.leases[lease].terms.owner;
  }
  return {};
}

bool is_summonable(const Units& units, Row row) {
  const Walker& walker = units.walkers[row];
  const Id unit = units.bodies.ids[row];
  if (walker.is_player || walker.squad || walker.is_rooted ||
      units.bodies.rows[row].readiness != Readiness::ready || reserver_of(units, unit))
    return false;
  const Mind* mind = mind_of(units, row);
  const Move* move = move_of(units, unit);
  return (mind == nullptr ||
          (units.clock.tick >= mind->warm_from && mind->conduct.role != Role::custodian)) &&
         (move == nullptr || move->purpose == Purpose::roam || move->purpose == Purpose::dock);
}

std::vector<Row> summonable_units(const Units& units, const Selection& selection) {
  const Zone* zone = units.registry.find(units.registry.zones, selection.zone);
  std::vector<Row> rows;
  for (Row row = 0; row < units.bodies.size(); ++row) {
    if (!is_summonable(units, row) || (zone != nullptr && !contains(*zone, units.bodies.footing(row))))
      continue;
    const Mind* mind = mind_of(units, row);
    if (!selection.group || (mind != nullptr && mind->group == selection.group)) rows.push_back(row);
  }
  return rows;
}

void reserve_unit(Units& units, Group& group, Row row) {
  const Id unit = units.bodies.ids[row];
  drop_pastime(units, row, Outcome::superseded);
  units.ledger.acquire({.resource = resource_of(unit, Aspect::claim), .owner = group.id});
  group.reserved.push_back(unit);
  own_walker(units, row).group = group.id;
  units.registry.pending.push_back({.kind = EventKind::unit_reserved, .who = unit, .owner = group.id});
}

void release_unit(Units& units, Row row, Outcome why) {
  const Id unit = units.bodies.ids[row];
  Group* group = units.walkers[row].is_player
                     ? nullptr
                     : units.registry.find(units.registry.groups, reserver_of(units, unit));
  if (group == nullptr) return;
  if (move_of(units, unit) != nullptr) {
    end_move(units, unit, why);
    halt(units, row);
  }
  units.ledger.release(units.ledger.holder(resource_of(unit, Aspect::claim)), why);
  std::erase(group->reserved, unit);
  own_walker(units, row).group = {};
  own_walker(units, row).is_rooted = conduct_of(units, row).operation == Operation::stationary;
  units.registry.pending.push_back({.kind = EventKind::unit_released, .who = unit, .owner = group->id});
}

void release_all(Units& units, Group& group) {
  while (!group.reserved.empty()) release_unit(units, units.row(group.reserved.front()), Outcome::cancelled);
}

}  // namespace maniple
