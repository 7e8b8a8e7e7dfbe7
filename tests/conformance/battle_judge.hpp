// Judges blows and deaths: that each blow could land, and that a unit dies when its wounds add up and no
// sooner.
#pragma once

#include <map>

#include "conformance/faults.hpp"

namespace maniple::conformance {

class BattleJudge {
 public:
  BattleJudge(const Stage& stage, const Truth& truth, Faults& faults);

  /// Any event; it passes over those that are not its business.
  void hear(const Event& event);
  /// After a step's events.
  void watch();

 private:
  void judge_blow(const Pawn& pawn, const Pawn& enemy);

  const Stage& stage_;
  const Truth& truth_;
  Faults& faults_;
  std::map<const Pawn*, float> wounds_;
  bool has_healed_ = false;  ///< The scene has, so wounds that add up need not kill.
};

}  // namespace maniple::conformance
