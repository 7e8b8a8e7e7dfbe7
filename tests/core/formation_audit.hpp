// The part of an audit that follows each formation from its summons to its one end.
#pragma once

#include <vector>

#include "maniple/world.hpp"

namespace maniple::test {

class FormationAudit {
 public:
  /// It must be accepted, or fail, in the next step.
  void expect(Id formation) { owed_.push_back(formation); }
  /// Any event; it passes over those that are not its business.
  void hear(const World& world, const Event& event);
  /// After a step's events.
  void check(const World& world) const;
  bool is_empty() const { return open_.empty() && owed_.empty(); }

 private:
  std::vector<Id> owed_;
  std::vector<Id> open_;
  std::vector<Id> ended_;
};

}  // namespace maniple::test
