// A `FormationWorld` with a Custodian, and queries of the world's past events and internal state.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "formations/formation_world.hpp"
#include "maniple/snapshot.hpp"
#include "world/state.hpp"

namespace maniple::test {

inline constexpr SupportDef kGate = {.at = SupportAt::contained, .gate = true};
inline constexpr Vec3 kCustodianStart = {18, 0, 9};

/// A Custodian that the game commands itself.
inline constexpr Profile kGameCustodian = [] {
  Profile profile = kCustodian;
  profile.operation = Operation::commanded;
  return profile;
}();

class EncounterWorld : public FormationWorld {
 public:
  using FormationWorld::FormationWorld;

  /// Adds the Custodian, facing away from the origin.
  Id add_custodian(const Profile& profile = kCustodian, Vec3 at = kCustodianStart);
  /// Forms a ring of fourteen units, with room inside for the Custodian.
  Id cage(const SupportDef& support = kGate, const Profile& profile = kCommanded);
  /// Steps until the mission ends, and returns the name of its conclusion.
  std::string conclusion(float seconds = 40);
  /// The names of the events of missions, gates and captures so far, with spaces between.
  std::string event_names();
  Event last(EventKind kind) { return events_of(kind).back(); }
  std::size_t count(EventKind kind) const { return events_of(kind).size(); }

  /// The world's internal state, read from a snapshot.
  State state();
  /// Counts the leases on anything but moves, paths and reservations, less those that expire by themselves.
  int encounter_leases();

  Id custodian;
};

}  // namespace maniple::test
