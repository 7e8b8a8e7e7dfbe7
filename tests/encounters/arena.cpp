#include "encounters/arena.hpp"

#include <algorithm>

#include "base/archive/seal.hpp"
#include "world/persistence/snapshot_parts.hpp"

namespace maniple::test {

Id Arena::custodian(const Profile& profile, Vec3 at) {
  return her = *(*this)->add_unit({.at = at, .facing = {at.x, 0, at.z}, .profile = profile});
}

Id Arena::cage(const SupportDef& support, const Profile& profile) {
  muster(14, profile);
  return form({.count = 14, .radius = 2.8F, .support = support});
}

std::string Arena::conclusion(float seconds) {
  if (count(EventKind::support_ended) == 0 && !await(EventKind::support_ended, seconds)) return "unfinished";
  return std::string(name(last(EventKind::support_ended).conclusion));
}

std::string Arena::story() {
  std::string text;
  for (const Event& event : history()) {
    if (event.kind < EventKind::support_requested || event.kind > EventKind::captured ||
        event.kind == EventKind::hunt_changed)
      continue;
    text += (text.empty() ? "" : " ") + std::string(name(event.kind));
  }
  return text;
}

State Arena::state() {
  Snapshot snapshot;
  (*this)->snapshot(snapshot);
  const std::string bytes = snapshot.encode();
  const Result<Snapshot> sound = Snapshot::decode(bytes);
  EXPECT_TRUE(sound) << sound.error().message;
  return read_saved_world(archive::unseal({"MNPLWRLD", ""}, kSimulationVersion, bytes)->content)->state;
}

int Arena::encounter_leases() {
  const State now = state();
  int found = 0;
  now.ledger.leases.for_each([&](Id id) {
    const std::uint32_t resource = now.ledger.leases[id].terms.resource;
    const Kind kind = now.registry.entities.values[resource / kResourceKinds].kind;
    const ResourceKind aspect = resource_kind_of(resource);
    const bool is_window = aspect == ResourceKind::mission && kind == Kind::player;
    found += (aspect > ResourceKind::reservation && !is_window) ||
                     (aspect == ResourceKind::reservation && kind == Kind::marker)
                 ? 1
                 : 0;
  });
  return found;
}

}  // namespace maniple::test
