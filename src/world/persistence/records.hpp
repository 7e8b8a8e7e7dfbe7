// What outlives a level: identities, and the records of units that are not in the world. It is in snapshots,
// but not in the hash, so a thing's name never changes a play.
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

/// A part of the save's format: its fields keep their names and meanings.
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

/// Empty if it has none.
std::string_view identity_of(const PersistentRecords& records, Id id);

/// For a unit or a marker that has just been added: what is on record of it applies.
void register_identity(PersistentRecords& records, State& state, const Identity& identity);

/// For anything that is about to be removed: a unit goes on record.
void unregister_identity(PersistentRecords& records, const State& state, Id id);

UnitRecord record_of(const UnitView& ctx, const Identity& unit);

/// Gives all that is in the world what is on record of it.
void apply_records(PersistentRecords& records, State& state);

}  // namespace maniple
