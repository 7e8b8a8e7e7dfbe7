#include "encounters/arena.hpp"

#include <algorithm>

#include "base/archive/read.hpp"
#include "base/archive/seal.hpp"
#include "world/snapshot_parts.hpp"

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
  return archive::read<SavedWorld>(archive::unseal({"MNPLWRLD", ""}, kSimulationVersion, bytes)->content)
      ->state;
}

int Arena::encounter_leases() {
  const Units units = state().units;
  int found = 0;
  units.ledger.leases.for_each([&](Id id) {
    const std::uint32_t resource = units.ledger.leases[id].terms.resource;
    const Kind kind = units.registry.entities.values[resource / kAspects].kind;
    const Aspect aspect = aspect_of(resource);
    const bool is_window = aspect == Aspect::mission && kind == Kind::player;
    found +=
        (aspect > Aspect::claim && !is_window) || (aspect == Aspect::claim && kind == Kind::marker) ? 1 : 0;
  });
  return found;
}

}  // namespace maniple::test
