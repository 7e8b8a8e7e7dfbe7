// Judges formations: that each ends once, and that `established` and `confirmed` are true of the bodies where
// the game has them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "conformance/faults.hpp"

namespace maniple::conformance {

/// One formation, from its summons to its end.
struct Muster {
  std::string name;  ///< The same for all that answer a call for support.
  bool has_stood = false;
  bool has_sealed = false;
  std::string story;  ///< Its events, for a message.
  std::optional<Event> end;
};

class FormationJudge {
 public:
  FormationJudge(const Stage& stage, const Truth& truth, Axes axes, Faults& faults);

  /// Any event; it passes over those that are not its business.
  void hear(const Event& event);
  /// After a step's events.
  void watch();
  /// When every formation has been released: nothing may be left of them.
  void close();

  bool is_any_assembling() const;
  std::vector<Muster> musters() const;

 private:
  struct Case {
    Id id;
    Muster muster;
    std::vector<Id> reserved;
    bool is_confirmed = false;
    bool was_confirmed = false;   ///< After the step before.
    std::vector<Vec3> sealed_at;  ///< Where its subject and its units stood when that was last looked into.
    int sealed_in = 0;            ///< The version of the scenery then.
  };

  Case* open_case(Id formation);
  void begin(const Event& event);
  void hear_open(Case& formation, const Event& event);
  void judge_establishment(const Case& formation);
  void judge_opening(const Case& formation, const Event& event);
  void watch_seal(Case& formation);
  /// The unit of a slot, if it has one that is within its tolerance and this much more.
  const Pawn* in_place(const SlotInfo& slot, float slack) const;
  bool are_in_place(const FormationInfo& info, float slack) const;
  /// `share` is that of their radii by which bodies keep apart.
  bool can_get_out(const FormationInfo& info, float share) const;

  const Stage& stage_;
  const Truth& truth_;
  Axes axes_;
  Faults& faults_;
  std::vector<Case> cases_;
};

/// What was established, or confirmed, when simulated must be so with a host, unless the script released it
/// first.
std::vector<std::string> shortcomings(const std::vector<Muster>& simulated,
                                      const std::vector<Muster>& hosted);

}  // namespace maniple::conformance
