// What outlives a level: identities, and the records of units that are not in the world. These are in
// snapshots but not in the hash, so a name never changes the simulation.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "world/persistence/identity_table.hpp"
#include "world/state.hpp"

namespace maniple {

struct Identity {
  std::string name;
  Kind kind = Kind::unit;
  Id id;
};
MANIPLE_FIELDS(Identity, name, kind, id)

/// An identity and its `UnitTraits`. Part of the save format, so its fields must keep their names and
/// meanings.
struct UnitRecord {
  std::string identity;
  Operation operation = {};
  Disposition disposition = {};
  Role role = {};
  float idle_weight = -1;
  float roam_weight = -1;
  float observe_weight = -1;
  float dock_weight = -1;
  Vec3 home;
};
MANIPLE_FIELDS(UnitRecord, identity, operation, disposition, role, idle_weight, roam_weight, observe_weight,
               dock_weight, home)

struct PersistentRecords {
  IdentityTable identities;
  std::string last_wake;
};

/// `PersistentRecords` as a snapshot's file holds them.
struct StoredRecords {
  std::vector<Identity> identities;  ///< In order of name, and then of kind.
  std::vector<UnitRecord> absent;    ///< In order of identity.
  std::string last_wake;
};
MANIPLE_FIELDS(StoredRecords, identities, absent, last_wake)

StoredRecords to_stored(const PersistentRecords& records);
/// The ids must have been validated.
PersistentRecords from_stored(const StoredRecords& stored);

bool is_valid_record(const UnitRecord& record);

Status check_unused(const PersistentRecords& records, Kind kind, std::string_view name);

/// Empty if the entity has no identity.
std::string_view identity_of(const PersistentRecords& records, Id id);

/// Call when a unit or a marker has been added. Applies its record, if it has one.
void register_identity(PersistentRecords& records, State& state, const Identity& identity);

/// Call before removing any entity. Stores the record of a unit that has an identity.
void unregister_identity(PersistentRecords& records, const State& state, Id id);

/// The records of all units that have an identity, present or absent, in order of identity.
std::vector<UnitRecord> unit_records(const PersistentRecords& records, const UnitView& ctx);

/// Replaces all that is on record, and applies it to the units and markers that are in the world. The units
/// must be valid, and each must have an identity of its own.
void load_records(PersistentRecords& records, State& state, std::span<const UnitRecord> units,
                  std::string last_wake);

}  // namespace maniple
