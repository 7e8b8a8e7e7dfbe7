// The calls that read what exists, whose a unit is and what it knows.
#include "base/space.hpp"
#include "units/mind/minds.hpp"
#include "units/reservations.hpp"
#include "world/parts.hpp"

namespace maniple {

Result<Kind> World::kind(Id id) const { return parts_->kind_of(id); }

std::vector<Id> World::all(Kind kind) const {
  const Pool<Entity>& entities = parts_->state.units.registry.entities;
  std::vector<Id> found;
  entities.for_each([&](Id id) {
    if (entities[id].kind == kind) found.push_back(id);
  });
  return found;
}

Result<UnitInfo> World::unit(Id id) const {
  if (const Status valid = parts_->expect(id, Kind::unit); !valid) return valid.error();
  const Units& units = parts_->state.units;
  const Space& space = parts_->space();
  const Row row = units.row(id);
  UnitInfo info{.home = to_host(space, units.bodies.footing(row)),
                .reserved_by = reserver_of(units, id),
                .is_summonable = is_summonable(units, row),
                .engaged_by = engager_of(units, id)};
  const Mind* mind = mind_of(units, row);
  if (mind == nullptr) return info;
  info.pastime = mind->pastime;
  info.hunt = mind->hunting.hunt;
  info.home = to_host(space, mind->home);
  info.zone = exists(mind->zone) ? mind->zone : Id{};
  info.group = exists(mind->group) ? mind->group : Id{};
  info.charger = mind->charger;
  for (const Memory& memory : mind->memories) {
    if (exists(memory.target))
      info.sightings.push_back({memory.target, to_host(space, memory.at), memory.when, memory.in_sight});
  }
  return info;
}

Result<SpotInfo> World::spot(Id id) const {
  const Registry& registry = parts_->state.units.registry;
  const Spot* spot = registry.find(registry.chargers, id);
  if (spot == nullptr) spot = registry.find(registry.markers, id);
  if (spot == nullptr) return parts_->expect(id, Kind::marker).error();
  const Space& space = parts_->space();
  return SpotInfo{to_host(space, spot->at), direction_to_host(space, raised(spot->facing)), spot->tags,
                  reserver_of(parts_->state.units, id)};
}

Result<GroupInfo> World::group(Id id) const {
  const Units& units = parts_->state.units;
  const Group* group = units.registry.find(units.registry.groups, id);
  if (group == nullptr) return parts_->expect(id, Kind::group).error();
  GroupInfo info{.reserved = group->reserved};
  units.minds.for_each([&](Id mind) {
    if (units.minds[mind].group == id) info.members.push_back(units.minds[mind].who);
  });
  return info;
}

float World::grace() const {
  const Units& units = parts_->state.units;
  const Tick left = units.grace_ends - std::min(units.grace_ends, units.clock.tick);
  return static_cast<float>(left) / static_cast<float>(units.clock.rate);
}

}  // namespace maniple
