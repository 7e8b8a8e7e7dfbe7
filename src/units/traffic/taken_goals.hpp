// Goals that are another body's place. Nobody is pushed off its own place by one who wants to stand there.
#pragma once

#include <optional>
#include <vector>

#include "crowd/neighbours.hpp"
#include "units/units.hpp"

namespace maniple {

/// Holds memory only.
class TakenGoals {
 public:
  /// Goals may have changed.
  void forget() { is_sorted_ = false; }

  /// For a walker near its goal. If that is taken, a soldier's slot moves to the nearest free spot. A unit
  /// waits on such a spot, and its move ends as blocked if the goal is not given up in time.
  void attend(Units& units, Row row, Neighbours& neighbours, Surveyor& surveyor);

 private:
  static void wait_beside(Units& units, Row row, Neighbours& neighbours);
  std::optional<Vec3> free_spot(const Units& units, Row row, Surveyor& surveyor);
  bool is_free(const Units& units, Row row, Vec3 spot) const;
  void sort(const Units& units);

  bool is_sorted_ = false;
  Grid grid_;  ///< Of every body's place: its goal.
  std::vector<Vec3> places_;
  Region bounds_;
  float reach_ = 0;
  std::vector<Row> moved_;  ///< Since they were sorted.
};

}  // namespace maniple
