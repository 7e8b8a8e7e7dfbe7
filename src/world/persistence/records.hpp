// What outlives a level: identities, and the records of units that are not in the world. These are in
// snapshots but not in the hash, so a name never changes the simulation.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "world/state.hpp"

namespace maniple {

struct Identity {
  std::string name;
  Kind kind = Kind::unit;
  Id id;
};
MANIPLE_FIELDS(Identity, name, kind, id)

/// Part of the save format, so its fields must keep their names and meanings.
struct UnitRecord {
  std::string identity;
  Operation operation = {};
  Disposition disposition = {};
  Role role = {};
  float idle_weight = -1;  ///< As in `Conduct`.
  float roam_weight = -1;
  float observe_weight = -1;
  float dock_weight = -1;
  Vec3 home;  ///< In metres, with Y up.
};
MANIPLE_FIELDS(UnitRecord, identity, operation, disposition, role, idle_weight, roam_weight, observe_weight,
               dock_weight, home)

struct PersistentRecords {
  std::vector<Identity> identities;  ///< In order of name, and then of kind.
  std::vector<UnitRecord> absent;    ///< In order of identity.
  std::string last_wake;
};
MANIPLE_FIELDS(PersistentRecords, identities, absent, last_wake)

bool is_valid_record(const UnitRecord& record);

Status check_unused(const PersistentRecords& records, Kind kind, std::string_view name);

/// Empty if the entity has no identity.
std::string_view identity_of(const PersistentRecords& records, Id id);

/// Call when a unit or a marker has been added. Applies its record, if it has one.
void register_identity(PersistentRecords& records, State& state, const Identity& identity);

/// Call before removing any entity. Stores the record of a unit that has an identity.
void unregister_identity(PersistentRecords& records, const State& state, Id id);

UnitRecord record_of(const UnitView& ctx, const Identity& unit);

/// Applies the records to all the units and markers that are in the world.
void apply_records(PersistentRecords& records, State& state);

}  // namespace maniple
