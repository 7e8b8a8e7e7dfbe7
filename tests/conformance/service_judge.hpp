// Judges actions, locks, conversations, concealment, wakes and speech.
#pragma once

#include <map>
#include <set>
#include <utility>

#include "conformance/faults.hpp"

namespace maniple::conformance {

class ServiceJudge {
 public:
  ServiceJudge(const Stage& stage, const GroundTruth& truth, Axes axes, Faults& faults);

  /// Takes any event, and ignores those that are not about services.
  void on_event(const Event& event);
  /// Call after a step's events.
  void watch();

 private:
  void on_action(const Event& event);
  void on_conversation(const Event& event);
  void on_concealment(const Event& event);
  void watch_deadlines(std::map<Serial, Event>& open, const char* fault);
  void watch_speech();

  const Stage& stage_;
  const GroundTruth& truth_;
  Axes axes_;
  Faults& faults_;
  /// The start event of each open action and conversation, with the `timeout` in which it must end.
  std::map<Serial, Event> actions_;
  std::map<Serial, Event> talks_;
  std::set<std::pair<const Pawn*, Axis>> locked_;
  std::set<std::pair<const Pawn*, Axis>> freed_;  ///< The locked axes that were usable after the last step.
  std::set<std::string> cameras_;                 ///< The players that have a camera.
};

}  // namespace maniple::conformance
