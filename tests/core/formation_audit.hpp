// The part of an audit that checks that each formation starts once and ends once.
#pragma once

#include <vector>

#include "maniple/world.hpp"

namespace maniple::test {

class FormationAudit {
 public:
  /// The formation must be accepted, or fail, in the next step.
  void expect(Id formation) { expected_.push_back(formation); }
  /// Takes any event, and ignores those that are not about formations.
  void on_event(const World& world, const Event& event);
  /// Call after a step's events.
  void check(const World& world) const;
  bool is_empty() const { return open_.empty() && expected_.empty(); }

 private:
  std::vector<Id> expected_;
  std::vector<Id> open_;
  std::vector<Id> ended_;
};

}  // namespace maniple::test
