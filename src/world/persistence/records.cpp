#include "world/persistence/records.hpp"

#include <algorithm>
#include <utility>

#include "units/ai/ai_control.hpp"

namespace maniple {
namespace {

constexpr float kHomeReach = 1;  // m by which an edit to the level may shift a home

UnitRecord record_of(std::string_view identity, const UnitTraits& traits) {
  return {std::string(identity), traits.operation,      traits.disposition, traits.role, traits.idle_weight,
          traits.roam_weight,    traits.observe_weight, traits.dock_weight, traits.home};
}

UnitTraits traits_of(const UnitRecord& record) {
  return {record.operation,   record.disposition,    record.role,        record.idle_weight,
          record.roam_weight, record.observe_weight, record.dock_weight, record.home};
}

UnitTraits traits_of(const UnitView& ctx, Id unit) {
  const Row row = ctx.registry.row(unit);
  const Conduct& conduct = conduct_of(ctx.agents, ctx.ai, row);
  const UnitAi* unit_ai = ai_of(ctx.agents, ctx.ai, row);
  const OffMeshState* off_mesh = ctx.agents.off_mesh.find(ctx.agents[row].off_mesh);
  const Vec3 safe = off_mesh != nullptr ? off_mesh->safe : ctx.bodies.floor_point(row);
  return {conduct.operation,   conduct.disposition,
          conduct.role,        conduct.idle_weight,
          conduct.roam_weight, conduct.observe_weight,
          conduct.dock_weight, unit_ai != nullptr ? unit_ai->home : safe};
}

/// The recorded home, if the unit can still stand there. A home on terrain that is not loaded is trusted.
std::optional<Vec3> safe_home(const Bodies& bodies, Row row, Vec3 home) {
  const Place place = bodies.surface(row).locate(home, kHomeReach);
  if (place.found == Answer::unknown) return home;
  const bool is_there =
      place.found == Answer::yes && std::abs(place.at.y - home.y) <= bodies.rows[row].params.height;
  return is_there ? std::optional(place.at) : std::nullopt;
}

void apply_traits(State& state, Id unit, const UnitTraits& traits) {
  const Row row = state.registry.row(unit);
  Conduct conduct = conduct_of(state.agents, state.ai, row);
  conduct.operation = traits.operation;
  conduct.disposition = traits.disposition;
  conduct.role = traits.role;
  conduct.idle_weight = traits.idle_weight;
  conduct.roam_weight = traits.roam_weight;
  conduct.observe_weight = traits.observe_weight;
  conduct.dock_weight = traits.dock_weight;
  set_conduct(state, row, conduct);
  if (const std::optional<Vec3> home = safe_home(state.bodies, row, traits.home))
    ensure_ai(state, row).home = *home;
}

}  // namespace

StoredRecords to_stored(const PersistentRecords& records) {
  const IdentityTable& table = records.identities;
  StoredRecords stored = {.last_wake = records.last_wake};
  for (const IdentityTable::Entry entry : table.sorted()) {
    if (table.id(entry)) {
      stored.identities.push_back({std::string(table.name(entry)), table.kind(entry), table.id(entry)});
    } else {
      stored.absent.push_back(record_of(table.name(entry), table.traits(entry)));
    }
  }
  return stored;
}

PersistentRecords from_stored(const StoredRecords& stored) {
  PersistentRecords records = {.last_wake = stored.last_wake};
  IdentityTable& table = records.identities;
  // A file that has been edited may repeat a name or an id. The first one counts.
  for (const auto& [name, kind, id] : stored.identities) {
    if (!name.empty() && !table.find(kind, name) && !table.find(id))
      table.set_present(table.add(kind, name), id);
  }
  for (const UnitRecord& unit : stored.absent) {
    if (!table.find(Kind::unit, unit.identity))
      table.set_absent(table.add(Kind::unit, unit.identity), traits_of(unit));
  }
  return records;
}

bool is_valid_record(const UnitRecord& record) {
  const auto is_weight = [](float weight) { return weight >= -1 && weight <= 1000; };
  return !record.identity.empty() && !name(record.operation).empty() && !name(record.disposition).empty() &&
         !name(record.role).empty() && in_world(record.home) &&
         std::ranges::all_of(
             std::array{record.idle_weight, record.roam_weight, record.observe_weight, record.dock_weight},
             is_weight);
}

Status check_unused(const PersistentRecords& records, Kind kind, std::string_view name) {
  const std::optional<IdentityTable::Entry> entry = records.identities.find(kind, name);
  if (!entry || !records.identities.id(*entry)) return Done{};
  return Error{ErrorCode::invalid_argument,
               "identity is \"" + std::string(name) + "\", which another has; give each its own, or none"};
}

std::string_view identity_of(const PersistentRecords& records, Id id) {
  const std::optional<IdentityTable::Entry> entry = records.identities.find(id);
  return entry ? records.identities.name(*entry) : std::string_view();
}

void register_identity(PersistentRecords& records, State& state, const Identity& identity) {
  if (identity.name.empty()) return;
  IdentityTable& table = records.identities;
  const std::optional<IdentityTable::Entry> known = table.find(identity.kind, identity.name);
  if (known) apply_traits(state, identity.id, table.traits(*known));
  table.set_present(known ? *known : table.add(identity.kind, identity.name), identity.id);
  if (identity.kind == Kind::marker && identity.name == records.last_wake)
    state.encounters.last_wake = identity.id;
}

void unregister_identity(PersistentRecords& records, const State& state, Id id) {
  IdentityTable& table = records.identities;
  const std::optional<IdentityTable::Entry> entry = table.find(id);
  if (!entry) return;
  if (table.kind(*entry) == Kind::unit) {
    table.set_absent(*entry, traits_of(state, id));
  } else {
    table.erase(*entry);
  }
}

std::vector<UnitRecord> unit_records(const PersistentRecords& records, const UnitView& ctx) {
  const IdentityTable& table = records.identities;
  std::vector<UnitRecord> units;
  for (const IdentityTable::Entry entry : table.sorted()) {
    if (table.kind(entry) != Kind::unit) continue;
    const Id id = table.id(entry);
    units.push_back(record_of(table.name(entry), id ? traits_of(ctx, id) : table.traits(entry)));
  }
  return units;
}

void load_records(PersistentRecords& records, State& state, std::span<const UnitRecord> units,
                  std::string last_wake) {
  IdentityTable& table = records.identities;
  table.erase_absent();
  for (const UnitRecord& unit : units) {
    if (const std::optional<IdentityTable::Entry> present = table.find(Kind::unit, unit.identity)) {
      apply_traits(state, table.id(*present), traits_of(unit));
    } else {
      table.set_absent(table.add(Kind::unit, unit.identity), traits_of(unit));
    }
  }
  const std::optional<IdentityTable::Entry> marker = table.find(Kind::marker, last_wake);
  state.encounters.last_wake = marker ? table.id(*marker) : Id{};
  records.last_wake = std::move(last_wake);
}

}  // namespace maniple
