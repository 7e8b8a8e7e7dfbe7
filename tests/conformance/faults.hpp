// The faults that the judges have found, each with its tick, body and position.
#pragma once

#include <string>
#include <vector>

#include "conformance/ground_truth.hpp"

namespace maniple::conformance {

inline constexpr float kRoundedOut = 2;  // m by which an unloaded region may grow

inline std::string text(Vec3 point) {
  return "[" + std::to_string(point.x) + ", " + std::to_string(point.y) + ", " + std::to_string(point.z) +
         "]";
}

class Faults {
 public:
  Faults(const Stage& stage, const GroundTruth& truth) : stage_(stage), truth_(truth) {}

  void require(bool holds, Id who, const std::string& fault) {
    if (holds) return;
    const Pawn* pawn = truth_.find(who);
    list_.push_back("tick " + std::to_string(stage_.world().tick()) + ": " +
                    std::string(stage_.name_of(who)) + (pawn != nullptr ? " at " + text(pawn->feet) : "") +
                    " " + fault);
    const auto name_of = [&](Id id) { return std::string(stage_.name_of(id)); };
    if (const Result<Explanation> why = stage_.world().explain(who, name_of))
      list_.back() += " (" + why->text + ")";
  }

  const std::vector<std::string>& list() const { return list_; }

 private:
  const Stage& stage_;
  const GroundTruth& truth_;
  std::vector<std::string> list_;
};

}  // namespace maniple::conformance
