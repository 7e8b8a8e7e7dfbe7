#include "world/chronicle.hpp"

#include <algorithm>
#include <tuple>

#include "units/mind/minds.hpp"
#include "units/readiness.hpp"

namespace maniple {
namespace {

constexpr float kHomeReach = 1;  // m by which an edit to the level may shift a home

auto key_of(const Identity& identity) {
  return std::pair<std::string_view, Kind>(identity.name, identity.kind);
}

/// Where the world is not loaded, a home is given the benefit of the doubt.
std::optional<Vec3> safe_home(const Units& units, Row row, Vec3 home) {
  const Place place = units.bodies.surface(row).locate(home, kHomeReach);
  if (place.found == Answer::unknown) return home;
  const bool is_there =
      place.found == Answer::yes && std::abs(place.at.y - home.y) <= units.bodies.rows[row].profile.height;
  return is_there ? std::optional(place.at) : std::nullopt;
}

void apply(Chronicle& chronicle, State& state, const Identity& identity) {
  if (identity.kind == Kind::marker) {
    if (identity.name == chronicle.last_wake) state.encounters.last_wake = identity.id;
    return;
  }
  const auto record = std::ranges::lower_bound(chronicle.absent, identity.name, {}, &UnitRecord::identity);
  if (record == chronicle.absent.end() || record->identity != identity.name) return;
  Units& units = state.units;
  const Row row = units.row(identity.id);
  Conduct conduct = conduct_of(units, row);
  conduct.operation = record->operation;
  conduct.disposition = record->disposition;
  conduct.role = record->role;
  conduct.idle_weight = record->idle_weight;
  conduct.roam_weight = record->roam_weight;
  conduct.observe_weight = record->observe_weight;
  conduct.dock_weight = record->dock_weight;
  set_conduct(units, row, conduct);
  if (const std::optional<Vec3> home = safe_home(units, row, record->home))
    need_mind(units, row).home = *home;
  chronicle.absent.erase(record);
}

}  // namespace

bool is_sound(const UnitRecord& record) {
  const auto is_weight = [](float weight) { return weight >= -1 && weight <= 1000; };
  return !record.identity.empty() && !name(record.operation).empty() && !name(record.disposition).empty() &&
         !name(record.role).empty() && in_world(record.home) &&
         std::ranges::all_of(
             std::array{record.idle_weight, record.roam_weight, record.observe_weight, record.dock_weight},
             is_weight);
}

Status check_unused(const Chronicle& chronicle, Kind kind, std::string_view name) {
  if (!std::ranges::binary_search(chronicle.identities, std::pair(name, kind), {}, key_of)) return Done{};
  return Error{ErrorCode::invalid_argument,
               "identity is \"" + std::string(name) + "\", which another has; give each its own, or none"};
}

std::string_view identity_of(const Chronicle& chronicle, Id id) {
  const auto found = std::ranges::find(chronicle.identities, id, &Identity::id);
  return found != chronicle.identities.end() ? found->name : std::string_view();
}

void introduce(Chronicle& chronicle, State& state, const Identity& identity) {
  if (identity.name.empty()) return;
  chronicle.identities.insert(std::ranges::lower_bound(chronicle.identities, key_of(identity), {}, key_of),
                              identity);
  apply(chronicle, state, identity);
}

void take_leave(Chronicle& chronicle, const State& state, Id id) {
  const auto found = std::ranges::find(chronicle.identities, id, &Identity::id);
  if (found == chronicle.identities.end()) return;
  if (found->kind == Kind::unit) {
    chronicle.absent.insert(
        std::ranges::lower_bound(chronicle.absent, found->name, {}, &UnitRecord::identity),
        record_of(state.units, *found));
  }
  chronicle.identities.erase(found);
}

UnitRecord record_of(const Units& units, const Identity& unit) {
  const Row row = units.row(unit.id);
  const Conduct& conduct = conduct_of(units, row);
  const Mind* mind = mind_of(units, row);
  const Lapse* lapse = units.lapses.find(units.walkers[row].lapse);
  const Vec3 safe = lapse != nullptr ? lapse->safe : units.bodies.footing(row);
  return {unit.name,
          conduct.operation,
          conduct.disposition,
          conduct.role,
          conduct.idle_weight,
          conduct.roam_weight,
          conduct.observe_weight,
          conduct.dock_weight,
          mind != nullptr ? mind->home : safe};
}

void apply_records(Chronicle& chronicle, State& state) {
  state.encounters.last_wake = {};
  for (const Identity& identity : chronicle.identities) apply(chronicle, state, identity);
}

}  // namespace maniple
