#include "world/persistence/records.hpp"

#include <algorithm>

#include "units/ai/ai_control.hpp"

namespace maniple {
namespace {

constexpr float kHomeReach = 1;  // m by which an edit to the level may shift a home

auto key_of(const Identity& identity) {
  return std::pair<std::string_view, Kind>(identity.name, identity.kind);
}

/// The recorded home, if the unit can still stand there. A home on terrain that is not loaded is trusted.
std::optional<Vec3> safe_home(const Bodies& bodies, Row row, Vec3 home) {
  const Place place = bodies.surface(row).locate(home, kHomeReach);
  if (place.found == Answer::unknown) return home;
  const bool is_there =
      place.found == Answer::yes && std::abs(place.at.y - home.y) <= bodies.rows[row].params.height;
  return is_there ? std::optional(place.at) : std::nullopt;
}

void apply(PersistentRecords& records, State& state, const Identity& identity) {
  if (identity.kind == Kind::marker) {
    if (identity.name == records.last_wake) state.encounters.last_wake = identity.id;
    return;
  }
  const auto record = std::ranges::lower_bound(records.absent, identity.name, {}, &UnitRecord::identity);
  if (record == records.absent.end() || record->identity != identity.name) return;
  const Row row = state.registry.row(identity.id);
  Conduct conduct = conduct_of(state.agents, state.ai, row);
  conduct.operation = record->operation;
  conduct.disposition = record->disposition;
  conduct.role = record->role;
  conduct.idle_weight = record->idle_weight;
  conduct.roam_weight = record->roam_weight;
  conduct.observe_weight = record->observe_weight;
  conduct.dock_weight = record->dock_weight;
  set_conduct(state, row, conduct);
  if (const std::optional<Vec3> home = safe_home(state.bodies, row, record->home))
    ensure_ai(state, row).home = *home;
  records.absent.erase(record);
}

}  // namespace

bool is_valid_record(const UnitRecord& record) {
  const auto is_weight = [](float weight) { return weight >= -1 && weight <= 1000; };
  return !record.identity.empty() && !name(record.operation).empty() && !name(record.disposition).empty() &&
         !name(record.role).empty() && in_world(record.home) &&
         std::ranges::all_of(
             std::array{record.idle_weight, record.roam_weight, record.observe_weight, record.dock_weight},
             is_weight);
}

Status check_unused(const PersistentRecords& records, Kind kind, std::string_view name) {
  if (!std::ranges::binary_search(records.identities, std::pair(name, kind), {}, key_of)) return Done{};
  return Error{ErrorCode::invalid_argument,
               "identity is \"" + std::string(name) + "\", which another has; give each its own, or none"};
}

std::string_view identity_of(const PersistentRecords& records, Id id) {
  const auto found = std::ranges::find(records.identities, id, &Identity::id);
  return found != records.identities.end() ? found->name : std::string_view();
}

void register_identity(PersistentRecords& records, State& state, const Identity& identity) {
  if (identity.name.empty()) return;
  records.identities.insert(std::ranges::lower_bound(records.identities, key_of(identity), {}, key_of),
                            identity);
  apply(records, state, identity);
}

void unregister_identity(PersistentRecords& records, const State& state, Id id) {
  const auto found = std::ranges::find(records.identities, id, &Identity::id);
  if (found == records.identities.end()) return;
  if (found->kind == Kind::unit) {
    records.absent.insert(std::ranges::lower_bound(records.absent, found->name, {}, &UnitRecord::identity),
                          record_of(state, *found));
  }
  records.identities.erase(found);
}

UnitRecord record_of(const UnitView& ctx, const Identity& unit) {
  const Row row = ctx.registry.row(unit.id);
  const Conduct& conduct = conduct_of(ctx.agents, ctx.ai, row);
  const UnitAi* unit_ai = ai_of(ctx.agents, ctx.ai, row);
  const OffMeshState* off_mesh = ctx.agents.off_mesh.find(ctx.agents[row].off_mesh);
  const Vec3 safe = off_mesh != nullptr ? off_mesh->safe : ctx.bodies.floor_point(row);
  return {unit.name,
          conduct.operation,
          conduct.disposition,
          conduct.role,
          conduct.idle_weight,
          conduct.roam_weight,
          conduct.observe_weight,
          conduct.dock_weight,
          unit_ai != nullptr ? unit_ai->home : safe};
}

void apply_records(PersistentRecords& records, State& state) {
  state.encounters.last_wake = {};
  for (const Identity& identity : records.identities) apply(records, state, identity);
}

}  // namespace maniple
