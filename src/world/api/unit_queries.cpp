// The calls that read what exists, who has reserved a unit, and what a unit knows.
#include <algorithm>
#include <tuple>

#include "base/space.hpp"
#include "units/ai/ai_control.hpp"
#include "units/ai/patrol.hpp"
#include "units/ai/suspicion.hpp"
#include "units/moves/reservations.hpp"
#include "world/api/parts.hpp"

namespace maniple {

Result<Kind> World::kind(Id id) const { return parts_->kind_of(id); }

std::vector<Id> World::all(Kind kind) const {
  const State& state = parts_->state;
  const Registry& registry = state.registry;
  std::vector<Id> found;
  const auto take = [&](Id id) {
    if (registry.entities[id].kind == kind) found.push_back(id);
  };
  const auto take_from = [&](const auto&... lists) {
    (std::ranges::for_each(lists, [&](const auto& thing) { take(thing.id); }), ...);
  };
  const Scenery& scenery = state.scenery;
  if (kind == Kind::unit) {
    registry.entities.for_each(take);
    return found;
  }
  if (kind == Kind::player) found = state.agents.players;
  if (kind == Kind::squad) take_from(state.squads);
  if (is_place(kind)) take_from(registry.zones, registry.chargers, registry.markers, registry.groups);
  if (is_scenery(kind)) take_from(scenery.obstacles, scenery.areas, scenery.links, scenery.additions);
  std::ranges::sort(found, {}, &Id::index);
  return found;
}

Result<UnitInfo> World::unit(Id id) const {
  if (const Status valid = parts_->expect(id, Kind::unit); !valid) return valid.error();
  const Space& space = parts_->space();
  const State& state = parts_->state;
  const Row row = state.registry.row(id);
  UnitInfo info{.home = to_host(space, state.bodies.floor_point(row)),
                .reserved_by = reserver_of(state.ledger, id),
                .is_summonable = is_summonable(state, row),
                .engaged_by = attention_holder_of(state.ledger, id)};
  const UnitAi* unit_ai = ai_of(state.agents, state.ai, row);
  if (unit_ai == nullptr) return info;
  info.pastime = unit_ai->pastime;
  info.hunt = unit_ai->hunting.hunt;
  info.home = to_host(space, unit_ai->home);
  info.zone = exists(unit_ai->zone) ? unit_ai->zone : Id{};
  info.group = exists(unit_ai->group) ? unit_ai->group : Id{};
  info.charger = unit_ai->charger;
  if (const Patrol* patrol = state.ai.patrols.find(unit_ai->patrol))
    info.patrol_point = static_cast<int>(next_point_of(*patrol));
  const auto weigh = [&](Id player) {
    const float level = exists(player) ? suspicion_of(*unit_ai, player) : 0;
    if (level > info.suspicion) std::tie(info.suspicion, info.suspect) = std::pair(level, player);
  };
  for (const TargetMemory& memory : unit_ai->memories) weigh(memory.target);
  for (const Suspicion& suspicion : unit_ai->suspicions) weigh(suspicion.target);
  for (const TargetMemory& memory : unit_ai->memories) {
    if (exists(memory.target))
      info.sightings.push_back({memory.target, to_host(space, memory.at), memory.when, memory.in_sight});
  }
  return info;
}

Result<SpotInfo> World::spot(Id id) const {
  const Registry& registry = parts_->state.registry;
  const Marker* marker = registry.find(registry.chargers, id);
  if (marker == nullptr) marker = registry.find(registry.markers, id);
  if (marker == nullptr) return parts_->expect(id, Kind::marker).error();
  const Space& space = parts_->space();
  return SpotInfo{to_host(space, marker->at), direction_to_host(space, with_y(marker->facing)), marker->tags,
                  reserver_of(parts_->state.ledger, id)};
}

Result<GroupInfo> World::group(Id id) const {
  State& state = parts_->state;
  const Group* group = state.registry.find(state.registry.groups, id);
  if (group == nullptr) return parts_->expect(id, Kind::group).error();
  GroupInfo info{.reserved = group->reserved};
  state.ai.by_group.value.find(state.ai.units, &UnitAi::group, id, info.members);
  std::ranges::sort(info.members, {}, &Id::index);
  for (Id& member : info.members) member = state.ai.units[member].who;
  return info;
}

float World::grace() const {
  const State& state = parts_->state;
  const Tick left = state.ai.grace_ends - std::min(state.ai.grace_ends, state.clock.tick);
  return static_cast<float>(left) / static_cast<float>(state.clock.rate);
}

}  // namespace maniple
