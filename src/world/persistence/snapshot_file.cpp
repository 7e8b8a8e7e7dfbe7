// Snapshots as bytes. Nothing here knows what state consists of.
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

std::string Snapshot::encode() const {
  if (empty()) return {};
  return archive::seal(kWorldFile, {parts_->simulation_version, archive::write(parts_->saved, kStoredNames)});
}

Result<Snapshot> Snapshot::decode(std::string_view bytes) {
  const Result<archive::Sealed> sealed = archive::unseal(kWorldFile, kSimulationVersion, bytes);
  if (!sealed) return sealed.error();
  Result<SavedWorld> saved = archive::read<SavedWorld, WorldMigrations>(sealed->content, kStoredNames);
  if (!saved) return archive::damaged(kWorldFile, saved.error().message);
  if (const std::string_view flaw = first_violation(*saved); !flaw.empty())
    return archive::damaged(kWorldFile, flaw);
  if (sealed->version == 1) version_1::number_moves(saved->state);
  Snapshot snapshot;
  snapshot.parts_ = std::make_unique<Parts>(Parts{*std::move(saved), sealed->version});
  return snapshot;
}

}  // namespace maniple
