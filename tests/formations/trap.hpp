// A player with units near by, on a rig that also holds each `formation_established` to the bodies' tracks.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "core/rig.hpp"

namespace maniple::test {

inline constexpr Profile kMachine = {.operation = Operation::commanded};

class Trap : public Rig {
 public:
  explicit Trap(Site site = field(24), const PlayerDef& who = {}, WorldDef def = {});

  /// Stands units in files of eight, 2 m apart, that lead west from `at`.
  std::vector<Id> muster(int count, const Profile& profile = kMachine, Vec3 at = {-12, 0, 0});
  /// Round the player.
  Id form(FormDef def);
  /// Steps until there is word of the formation's containment or its end: "contained", or else the reason.
  std::string verdict(float seconds = 30);
  /// Steps until such an event comes. False if the time runs out first.
  bool await(EventKind kind, float seconds);
  /// The answer as it stands, in the words of `verdict`.
  std::string answer();
  /// Whether the player, pushing at a point for a while, comes within a metre of it.
  bool reaches(Vec3 point, float seconds = 5);

  FormationInfo info() { return *(*this)->formation(formation); }
  std::vector<Id> members();
  int reserved();

  Id subject;
  Id formation;

 private:
  void step_and_judge();
};

}  // namespace maniple::test
