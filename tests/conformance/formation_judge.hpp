// Judges formations: each must end once, and `established` and `confirmed` must be true of the bodies' real
// positions.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "conformance/faults.hpp"

namespace maniple::conformance {

/// What happened to one formation, from its request to its end.
struct FormationRecord {
  std::string name;  ///< "support" for all that answer a call for support.
  bool was_established = false;
  bool was_sealed = false;
  std::string log;  ///< Its events, for a fault's message.
  std::optional<Event> end;
};

class FormationJudge {
 public:
  FormationJudge(const Stage& stage, const GroundTruth& truth, Axes axes, Faults& faults);

  /// Takes any event, and ignores those that are not about formations.
  void on_event(const Event& event);
  /// Call after a step's events.
  void watch();
  /// Call when every formation has been released. Each must have reported its end.
  void close();

  bool is_any_assembling() const;
  std::vector<FormationRecord> formation_records() const;

 private:
  struct Case {
    Id id;
    FormationRecord record;
    std::vector<Id> reserved;
    bool is_confirmed = false;
    bool was_confirmed = false;   ///< After the step before.
    std::vector<Vec3> sealed_at;  ///< The subject's and units' positions at the last flood fill.
    int sealed_in = 0;            ///< The version of the scenery then.
  };

  Case* open_case(Id formation);
  void begin(const Event& event);
  void on_formation_event(Case& formation, const Event& event);
  void judge_establishment(const Case& formation);
  void judge_opening(const Case& formation, const Event& event);
  void watch_seal(Case& formation);
  /// The slot's unit if it is within its tolerance plus `slack` of the slot, or else null.
  const Pawn* in_place(const SlotInfo& slot, float slack) const;
  bool are_in_place(const FormationInfo& info, float slack) const;
  /// `share` is the fraction of their radii by which bodies keep apart.
  bool can_get_out(const FormationInfo& info, float share) const;

  const Stage& stage_;
  const GroundTruth& truth_;
  Axes axes_;
  Faults& faults_;
  std::vector<Case> cases_;
};

/// Compares two runs. A formation that was established or confirmed when simulated must also be so with a
/// host, unless the script released it first.
std::vector<std::string> hosted_regressions(const std::vector<FormationRecord>& simulated,
                                            const std::vector<FormationRecord>& hosted);

}  // namespace maniple::conformance
