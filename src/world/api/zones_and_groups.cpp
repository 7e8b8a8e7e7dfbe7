// The calls that add zones, chargers, markers and groups, and that assign and reserve units.
#include <algorithm>
#include <string>

#include "base/space.hpp"
#include "formations/lifecycle.hpp"
#include "units/ai/ai_control.hpp"
#include "units/moves/reservations.hpp"
#include "world/api/checks.hpp"
#include "world/api/parts.hpp"

namespace maniple {

Result<Id> World::Parts::add_marker(Kind kind, const SpotDef& def) {
  const SpotDef own = placed_from_host(space(), def);
  if (const Status valid = all_of({def_status, check(own), check_unused(records, kind, def.identity)});
      !valid)
    return valid.error();
  Registry& registry = state.registry;
  const Marker marker{{},       own.at,      direction(flat(own.facing)),
                      own.tags, own.staging, own.conceals,
                      own.wake, own.lead,    own.cooling};
  const Id id = registry.add(kind, kind == Kind::charger ? registry.chargers : registry.markers, marker);
  if (kind == Kind::marker) register_identity(records, state, {def.identity, kind, id});
  return attach_user_data(id, def.user_data);
}

void World::Parts::remove_place(Id id, Kind kind) {
  Registry& registry = state.registry;
  if (kind == Kind::zone) {
    for (const Id player : registry.find(registry.zones, id)->players)
      registry.pending_events.push_back({.kind = EventKind::zone_left, .who = player, .target = id});
    registry.remove(registry.zones, id);
  } else if (kind == Kind::group) {
    release_all(state, *registry.find(registry.groups, id));
    registry.remove(registry.groups, id);
  } else if (kind == Kind::formation) {
    end_formation(state.formations, state, id, Dismissal::released);
  } else if (kind == Kind::charger) {
    if (const Id user = reserver_of(state.ledger, id))
      end_pastime(state, state.registry.row(user), Outcome::cancelled);
    registry.remove(registry.chargers, id);
  } else {
    state.ledger.release(state.ledger.holder(resource_of(id, ResourceKind::reservation)), Outcome::removed);
    registry.remove(registry.markers, id);
  }
}

Status World::Parts::check_selection(const Selection& selection) const {
  return all_of({selection.zone ? named("zone", expect(selection.zone, Kind::zone)) : Done{},
                 selection.group ? named("group", expect(selection.group, Kind::group)) : Done{}});
}

Result<Id> World::add_zone(const ZoneDef& def) {
  const ZoneDef own = {from_host(parts_->space(), def.volume)};
  if (const Status valid = all_of({parts_->def_status, check(own)}); !valid) return valid.error();
  Registry& registry = parts_->state.registry;
  return parts_->attach_user_data(registry.add(Kind::zone, registry.zones, {{}, prism_of(own.volume)}),
                                  def.user_data);
}

Result<Id> World::add_charger(const SpotDef& def) { return parts_->add_marker(Kind::charger, def); }

Result<Id> World::add_marker(const SpotDef& def) { return parts_->add_marker(Kind::marker, def); }

Result<Id> World::add_group() {
  if (!parts_->def_status) return parts_->def_status.error();
  Registry& registry = parts_->state.registry;
  return parts_->attach_user_data(registry.add(Kind::group, registry.groups, {}), 0);
}

Status World::set_zone(Id unit, Id zone) {
  if (Status valid = all_of({parts_->expect(unit, Kind::unit), parts_->check_selection({.zone = zone})});
      !valid)
    return valid;
  State& state = parts_->state;
  UnitAi& unit_ai = ensure_ai(state, state.registry.row(unit));
  if (std::exchange(unit_ai.zone, zone) != zone && unit_ai.pastime != Pastime::pursuing)
    end_pastime(state, state.registry.row(unit), Outcome::cancelled);
  return Done{};
}

Status World::set_group(Id unit, Id group) {
  if (Status valid = all_of({parts_->expect(unit, Kind::unit), parts_->check_selection({.group = group})});
      !valid)
    return valid;
  maniple::set_group(parts_->state, parts_->state.registry.row(unit), group);
  return Done{};
}

Status World::set_home(Id unit, Vec3 home) {
  home = from_host(parts_->space(), home);
  if (Status valid = all_of({parts_->expect(unit, Kind::unit), check_point("home", home)}); !valid)
    return valid;
  ensure_ai(parts_->state, parts_->state.registry.row(unit)).home = home;
  return Done{};
}

Status World::set_conduct(Id unit, const Profile& profile) {
  if (Status valid = all_of({parts_->expect(unit, Kind::unit), check(profile)}); !valid) return valid;
  maniple::set_conduct(parts_->state, parts_->state.registry.row(unit), conduct_of(profile));
  return Done{};
}

Result<std::vector<Id>> World::reserve(Id group, const ReserveDef& def) {
  ReserveDef own = def;
  own.nearest_to = from_host(parts_->space(), def.nearest_to);
  if (const Status valid =
          all_of({parts_->expect(group, Kind::group), check(own), parts_->check_selection(def.among)});
      !valid)
    return valid.error();
  State& state = parts_->state;
  std::vector<Row> rows = summonable_units(state, def.among);
  if (std::cmp_less(rows.size(), def.count)) {
    state.registry.pending_events.push_back(
        {.kind = EventKind::order_refused, .who = group, .reason = Refusal::too_few});
    return Error{ErrorCode::refused, "only " + std::to_string(rows.size()) + " units can be summoned, and " +
                                         std::to_string(def.count) +
                                         " are needed; ask for fewer, or try again later"};
  }
  std::ranges::partial_sort(rows, rows.begin() + def.count, {}, [&](Row row) {
    return std::pair(distance_3d(state.bodies.positions[row], own.nearest_to), state.bodies.ids[row].index);
  });
  std::vector<Id> taken;
  for (const Row row : std::span(rows).first(static_cast<std::size_t>(def.count))) {
    reserve_unit(state, *state.registry.find(state.registry.groups, group), row);
    taken.push_back(state.bodies.ids[row]);
  }
  return taken;
}

Status World::release(Id id) {
  const Result<Kind> kind = parts_->kind_of(id);
  if (kind && *kind == Kind::formation) return remove(id);
  State& state = parts_->state;
  if (kind && *kind == Kind::unit) {
    release_unit(state, state.registry.row(id), Outcome::cancelled);
    return Done{};
  }
  if (Status valid = parts_->expect(id, Kind::group); !valid) return valid;
  release_all(state, *state.registry.find(state.registry.groups, id));
  return Done{};
}

Status World::set_grace(float seconds) {
  if (Status valid = check_seconds("seconds", seconds); !valid) return valid;
  State& state = parts_->state;
  state.ai.grace_ends = state.clock.tick + state.clock.ticks(seconds);
  return Done{};
}

}  // namespace maniple
