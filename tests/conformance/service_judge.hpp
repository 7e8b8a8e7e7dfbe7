// Judges actions, locks, conversations, concealment, wakes and speech.
#pragma once

#include <map>
#include <set>
#include <utility>

#include "conformance/faults.hpp"

namespace maniple::conformance {

class ServiceJudge {
 public:
  ServiceJudge(const Stage& stage, const Truth& truth, Axes axes, Faults& faults);

  /// Any event; it passes over those that are not its business.
  void hear(const Event& event);
  /// After a step's events.
  void watch();

 private:
  void hear_action(const Event& event);
  void hear_talk(const Event& event);
  void hear_concealment(const Event& event);
  void watch_deadlines(std::map<Serial, Event>& open, const char* fault);
  void watch_speech();

  const Stage& stage_;
  const Truth& truth_;
  Axes axes_;
  Faults& faults_;
  /// The starts of those that are open, each with the `timeout` in which it must end.
  std::map<Serial, Event> actions_;
  std::map<Serial, Event> talks_;
  std::set<std::pair<const Pawn*, Axis>> locked_;
  std::set<std::pair<const Pawn*, Axis>>
      freed_;                      ///< Of those, the ones that could be used after the last step.
  std::set<std::string> cameras_;  ///< The players that have been given one.
};

}  // namespace maniple::conformance
