// Judges missions and gates: that each ends once, and that each stage is true of the bodies where the game
// has them.
#pragma once

#include <map>
#include <string>

#include "conformance/faults.hpp"

namespace maniple::conformance {

class EncounterJudge {
 public:
  EncounterJudge(const Stage& stage, const Truth& truth, Axes axes, Faults& faults);

  /// Any event; it passes over those that are not its business.
  void hear(const Event& event);
  /// After a step's events.
  void watch();
  void close();

  /// How each mission ended, with a word more for each gate that was crossed and sealed, and for a capture.
  const std::string& outcomes() const { return outcomes_; }

 private:
  void hear_opening(const Event& event);
  void hear_crossing(const Event& event);
  void hear_shutting(const Event& event);
  Vec3 centre_of(const Event& event) const;

  const Stage& stage_;
  const Truth& truth_;
  Axes axes_;
  Faults& faults_;
  std::map<Serial, std::uint32_t> missions_;  ///< The epoch in which each was last asked for.
  std::map<Serial, Event> gates_;             ///< The `gate_opened` of each that is open.
  std::string outcomes_;
};

}  // namespace maniple::conformance
