// What a Snapshot is made of.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/api_fields.g.hpp"
#include "maniple/snapshot.hpp"
#include "maniple/space.hpp"
#include "world/persistence/records.hpp"

namespace maniple {

/// The part of a snapshot that goes into a file. The state's `Derived` members point into the original world,
/// which may be gone.
struct SnapshotData {
  std::uint64_t level = 0;  ///< `Terrain::identity`
  Space space;
  State state;
  std::vector<std::uint64_t> user_data;
  std::vector<Event> events;  ///< Of the last step, with no epochs.
  StoredRecords records;      ///< Filled only on the way to a file or from one.
};
MANIPLE_FIELDS(SnapshotData, level, space, state, user_data, events, records)

/// The content of a snapshot's file, without its seal. These are slow to compile, so tests call them too.
std::string write_saved_world(const SnapshotData& saved);
/// Does not validate the values.
Result<SnapshotData> read_saved_world(std::string_view content);

struct Snapshot::Parts {
  SnapshotData saved;
  std::uint32_t simulation_version = kSimulationVersion;
  PersistentRecords records = {};
};

}  // namespace maniple
