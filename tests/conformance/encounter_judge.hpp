// Judges missions and gates: each must end once, and each stage must be true of the bodies' real positions.
#pragma once

#include <map>
#include <string>

#include "conformance/faults.hpp"

namespace maniple::conformance {

class EncounterJudge {
 public:
  EncounterJudge(const Stage& stage, const GroundTruth& truth, Axes axes, Faults& faults);

  /// Takes any event, and ignores those that are not about missions or gates.
  void on_event(const Event& event);
  /// Call after a step's events.
  void watch();
  void close();

  /// How each mission ended, with an extra word for each gate crossed or sealed, and for a capture.
  const std::string& outcomes() const { return outcomes_; }

 private:
  void on_gate_opened(const Event& event);
  void on_gate_crossed(const Event& event);
  void on_gate_shut(const Event& event);
  Vec3 centre_of(const Event& event) const;

  const Stage& stage_;
  const GroundTruth& truth_;
  Axes axes_;
  Faults& faults_;
  std::map<Serial, std::uint32_t> missions_;  ///< The epoch of each open mission's last request.
  std::map<Serial, Event> gates_;             ///< The `gate_opened` of each open gate.
  std::string outcomes_;
};

}  // namespace maniple::conformance
