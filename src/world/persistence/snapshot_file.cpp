// Encodes snapshots as bytes, and decodes them. Nothing here knows the members of the state.
#include <utility>

#include "base/archive/read.hpp"
#include "base/archive/seal.hpp"
#include "base/archive/write.hpp"
#include "world/persistence/migrations.hpp"
#include "world/persistence/snapshot_parts.hpp"
#include "world/persistence/stored_names.hpp"
#include "world/persistence/validation/validation.hpp"

namespace maniple {
namespace {

constexpr archive::FileKind kWorldFile = {"MNPLWRLD", "snapshot of a world"};

}  // namespace

std::string write_saved_world(const SnapshotData& saved) { return archive::write(saved, kStoredNames); }

Result<SnapshotData> read_saved_world(std::string_view content) {
  return archive::read<SnapshotData, WorldMigrations>(content, kStoredNames);
}

std::string Snapshot::encode() const {
  if (empty()) return {};
  SnapshotData whole = parts_->saved;
  whole.records = to_stored(parts_->records);
  return archive::seal(kWorldFile, {parts_->simulation_version, write_saved_world(whole)});
}

Result<Snapshot> Snapshot::decode(std::string_view bytes) {
  const Result<archive::Sealed> sealed = archive::unseal(kWorldFile, kSimulationVersion, bytes);
  if (!sealed) return sealed.error();
  Result<SnapshotData> saved = read_saved_world(sealed->content);
  if (!saved) return archive::damaged(kWorldFile, saved.error().message);
  if (const std::string_view violation = first_violation(*saved); !violation.empty())
    return archive::damaged(kWorldFile, violation);
  if (sealed->version == 1) version_1::number_moves(saved->state);
  PersistentRecords records = from_stored(std::exchange(saved->records, {}));
  Snapshot snapshot;
  snapshot.parts_ = std::make_unique<Parts>(Parts{*std::move(saved), sealed->version, std::move(records)});
  return snapshot;
}

}  // namespace maniple
