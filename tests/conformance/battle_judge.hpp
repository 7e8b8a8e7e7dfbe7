// Judges attacks and deaths: each hit must be possible, and a unit must die exactly when its health runs out.
#pragma once

#include <map>

#include "conformance/faults.hpp"

namespace maniple::conformance {

class BattleJudge {
 public:
  BattleJudge(const Stage& stage, const GroundTruth& truth, Faults& faults);

  /// Takes any event, and ignores those that are not about battle.
  void on_event(const Event& event);
  /// Call after a step's events.
  void watch();

 private:
  void judge_attack(const Pawn& pawn, const Pawn& enemy);

  const Stage& stage_;
  const GroundTruth& truth_;
  Faults& faults_;
  std::map<const Pawn*, float> wounds_;
  bool has_healed_ = false;  ///< After a healing order, the summed damage need not kill.
};

}  // namespace maniple::conformance
