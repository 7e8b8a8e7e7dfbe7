// The calls that place zones, chargers, markers and groups, and that say whose a unit is.
#include <algorithm>
#include <string>
#include <tuple>

#include "base/space.hpp"
#include "formations/summons.hpp"
#include "units/mind/minds.hpp"
#include "units/reservations.hpp"
#include "world/checks.hpp"
#include "world/parts.hpp"

namespace maniple {

Result<Id> World::Parts::add_spot(Kind kind, const SpotDef& def) {
  const SpotDef own = placed_from_host(space(), def);
  if (const Status valid = all_of({fitness, check(own), check_unused(chronicle, kind, def.identity)}); !valid)
    return valid.error();
  Registry& registry = state.units.registry;
  const Spot spot{{},       own.at,      direction(flat(own.facing)),
                  own.tags, own.staging, own.conceals,
                  own.wake, own.lead,    own.cooling};
  const Id id = registry.enter(kind, kind == Kind::charger ? registry.chargers : registry.markers, spot);
  if (kind == Kind::marker) introduce(chronicle, state, {def.identity, kind, id});
  return label(id, def.user_data);
}

void World::Parts::remove_place(Id id, Kind kind) {
  Units& units = state.units;
  Registry& registry = units.registry;
  if (kind == Kind::zone) {
    for (const Id player : registry.find(registry.zones, id)->players)
      registry.pending.push_back({.kind = EventKind::zone_left, .who = player, .target = id});
    registry.strike_off(registry.zones, id);
  } else if (kind == Kind::group) {
    release_all(units, *registry.find(registry.groups, id));
    registry.strike_off(registry.groups, id);
  } else if (kind == Kind::formation) {
    dismiss(state.formations, units, id, Dismissal::released);
  } else if (kind == Kind::charger) {
    if (const Id user = reserver_of(units, id)) drop_pastime(units, units.row(user), Outcome::cancelled);
    registry.strike_off(registry.chargers, id);
  } else {
    units.ledger.release(units.ledger.holder(resource_of(id, Aspect::claim)), Outcome::removed);
    registry.strike_off(registry.markers, id);
  }
}

Status World::Parts::check_selection(const Selection& selection) const {
  return all_of({selection.zone ? named("zone", expect(selection.zone, Kind::zone)) : Done{},
                 selection.group ? named("group", expect(selection.group, Kind::group)) : Done{}});
}

Result<Id> World::add_zone(const ZoneDef& def) {
  const ZoneDef own = {from_host(parts_->space(), def.volume)};
  if (const Status valid = all_of({parts_->fitness, check(own)}); !valid) return valid.error();
  Registry& registry = parts_->state.units.registry;
  return parts_->label(registry.enter(Kind::zone, registry.zones, {{}, prism_of(own.volume)}), def.user_data);
}

Result<Id> World::add_charger(const SpotDef& def) { return parts_->add_spot(Kind::charger, def); }

Result<Id> World::add_marker(const SpotDef& def) { return parts_->add_spot(Kind::marker, def); }

Result<Id> World::add_group() {
  if (!parts_->fitness) return parts_->fitness.error();
  Registry& registry = parts_->state.units.registry;
  return parts_->label(registry.enter(Kind::group, registry.groups, {}), 0);
}

Status World::set_zone(Id unit, Id zone) {
  if (Status valid = all_of({parts_->expect(unit, Kind::unit), parts_->check_selection({.zone = zone})});
      !valid)
    return valid;
  Units& units = parts_->state.units;
  Mind& mind = need_mind(units, units.row(unit));
  if (std::exchange(mind.zone, zone) != zone && mind.pastime != Pastime::pursuing)
    drop_pastime(units, units.row(unit), Outcome::cancelled);
  return Done{};
}

Status World::set_group(Id unit, Id group) {
  if (Status valid = all_of({parts_->expect(unit, Kind::unit), parts_->check_selection({.group = group})});
      !valid)
    return valid;
  need_mind(parts_->state.units, parts_->state.units.row(unit)).group = group;
  return Done{};
}

Status World::set_home(Id unit, Vec3 home) {
  home = from_host(parts_->space(), home);
  if (Status valid = all_of({parts_->expect(unit, Kind::unit), check_point("home", home)}); !valid)
    return valid;
  need_mind(parts_->state.units, parts_->state.units.row(unit)).home = home;
  return Done{};
}

Status World::set_conduct(Id unit, const Profile& profile) {
  if (Status valid = all_of({parts_->expect(unit, Kind::unit), check(profile)}); !valid) return valid;
  maniple::set_conduct(parts_->state.units, parts_->state.units.row(unit), conduct_of(profile));
  return Done{};
}

Result<std::vector<Id>> World::reserve(Id group, const ReserveDef& def) {
  ReserveDef own = def;
  own.nearest_to = from_host(parts_->space(), def.nearest_to);
  if (const Status valid =
          all_of({parts_->expect(group, Kind::group), check(own), parts_->check_selection(def.among)});
      !valid)
    return valid.error();
  Units& units = parts_->state.units;
  std::vector<Row> rows = summonable_units(units, def.among);
  if (std::cmp_less(rows.size(), def.count)) {
    units.registry.pending.push_back(
        {.kind = EventKind::order_refused, .who = group, .reason = Refusal::too_few});
    return Error{ErrorCode::refused, "only " + std::to_string(rows.size()) + " units can be summoned, and " +
                                         std::to_string(def.count) +
                                         " are needed; ask for fewer, or try again later"};
  }
  std::ranges::sort(rows, {}, [&](Row row) {
    return std::pair(span_of(units.bodies.positions[row], own.nearest_to), units.bodies.ids[row].index);
  });
  std::vector<Id> taken;
  for (const Row row : std::span(rows).first(static_cast<std::size_t>(def.count))) {
    reserve_unit(units, *units.registry.find(units.registry.groups, group), row);
    taken.push_back(units.bodies.ids[row]);
  }
  return taken;
}

Status World::release(Id id) {
  const Result<Kind> kind = parts_->kind_of(id);
  Units& units = parts_->state.units;
  if (kind && *kind == Kind::formation) return remove(id);
  if (kind && *kind == Kind::unit) {
    release_unit(units, units.row(id), Outcome::cancelled);
    return Done{};
  }
  if (Status valid = parts_->expect(id, Kind::group); !valid) return valid;
  release_all(units, *units.registry.find(units.registry.groups, id));
  return Done{};
}

Status World::set_grace(float seconds) {
  if (Status valid = check_seconds("seconds", seconds); !valid) return valid;
  Units& units = parts_->state.units;
  units.grace_ends = units.clock.tick + units.clock.ticks(seconds);
  return Done{};
}

}  // namespace maniple
