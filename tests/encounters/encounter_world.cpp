#include "encounters/encounter_world.hpp"

#include <algorithm>

#include "base/archive/seal.hpp"
#include "world/persistence/snapshot_parts.hpp"

namespace maniple::test {

Id EncounterWorld::add_custodian(const Profile& profile, Vec3 at) {
  return custodian = *(*this)->add_unit({.at = at, .facing = {at.x, 0, at.z}, .profile = profile});
}

Id EncounterWorld::cage(const SupportDef& support, const Profile& profile) {
  add_units(14, profile);
  return form({.count = 14, .radius = 2.8F, .support = support});
}

std::string EncounterWorld::conclusion(float seconds) {
  if (count(EventKind::support_ended) == 0 && !await(EventKind::support_ended, seconds)) return "unfinished";
  return std::string(name(last(EventKind::support_ended).conclusion));
}

std::string EncounterWorld::event_names() {
  std::string text;
  for (const Event& event : history()) {
    if (event.kind < EventKind::support_requested || event.kind > EventKind::captured ||
        event.kind == EventKind::hunt_changed)
      continue;
    text += (text.empty() ? "" : " ") + std::string(name(event.kind));
  }
  return text;
}

State EncounterWorld::state() {
  Snapshot snapshot;
  (*this)->snapshot(snapshot);
  const std::string bytes = snapshot.encode();
  const Result<Snapshot> decoded = Snapshot::decode(bytes);
  EXPECT_TRUE(decoded) << decoded.error().message;
  return read_saved_world(archive::unseal({"MNPLWRLD", ""}, kSimulationVersion, bytes)->content)->state;
}

int EncounterWorld::encounter_leases() {
  const State now = state();
  int found = 0;
  now.ledger.leases.for_each([&](Id id) {
    const std::uint32_t resource = now.ledger.leases[id].terms.resource;
    const Kind kind = now.registry.entities.values[resource / kResourceKinds].kind;
    const ResourceKind resource_kind = resource_kind_of(resource);
    const bool is_window = resource_kind == ResourceKind::mission && kind == Kind::player;
    found += (resource_kind > ResourceKind::reservation && !is_window) ||
                     (resource_kind == ResourceKind::reservation && kind == Kind::marker)
                 ? 1
                 : 0;
  });
  return found;
}

}  // namespace maniple::test
