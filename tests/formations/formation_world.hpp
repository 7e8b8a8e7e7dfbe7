// A `TestWorld` with a player, which also checks each `formation_established` against the bodies' tracks.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "core/test_world.hpp"

namespace maniple::test {

inline constexpr Profile kCommanded = {.operation = Operation::commanded};

class FormationWorld : public TestWorld {
 public:
  explicit FormationWorld(TestLevel layout = field(24), const PlayerDef& who = {}, WorldDef def = {});

  /// Adds units in files of eight, 2 m apart, that lead west from `at`.
  std::vector<Id> add_units(int count, const Profile& profile = kCommanded, Vec3 at = {-12, 0, 0});
  /// Requests a formation round the player.
  Id form(FormDef def);
  /// Steps until an event reports the formation's containment or its end. Returns "contained", or the reason.
  std::string verdict(float seconds = 30);
  /// Steps until such an event comes. False if the time runs out first.
  bool await(EventKind kind, float seconds);
  /// The current containment, in the words of `verdict`.
  std::string answer();
  /// Walks the player towards a point for a while, and returns whether the player ends within a metre of it.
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
