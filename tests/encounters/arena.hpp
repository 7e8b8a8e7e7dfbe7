// A trap with a Custodian near by, and ways of looking at what a world has done and still holds.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "formations/trap.hpp"
#include "maniple/snapshot.hpp"
#include "world/state.hpp"

namespace maniple::test {

inline constexpr SupportDef kGate = {.at = SupportAt::contained, .gate = true};
inline constexpr Vec3 kHerPlace = {18, 0, 9};

/// The game's own Custodian.
inline constexpr Profile kPuppet = [] {
  Profile profile = kCustodian;
  profile.operation = Operation::commanded;
  return profile;
}();

class Arena : public Trap {
 public:
  using Trap::Trap;

  /// She faces away from the origin.
  Id custodian(const Profile& profile = kCustodian, Vec3 at = kHerPlace);
  /// Fourteen units, in a ring with room for her.
  Id cage(const SupportDef& support = kGate, const Profile& profile = kMachine);
  /// Steps until the mission ends, and gives the name of its conclusion.
  std::string conclusion(float seconds = 40);
  /// The events of missions, gates and captures so far, as their names with spaces between.
  std::string story();
  Event last(EventKind kind) { return heard(kind).back(); }
  std::size_t count(EventKind kind) const { return heard(kind).size(); }

  /// The world's insides, by way of a snapshot.
  State state();
  /// The leases on anything but moves, paths and reservations, less the claims that run out by themselves.
  int encounter_leases();

  Id her;
};

}  // namespace maniple::test
