// Judges patrols and hearing.
#pragma once

#include <map>
#include <vector>

#include "conformance/faults.hpp"

namespace maniple::conformance {

class GuardJudge {
 public:
  GuardJudge(const Stage& stage, const GroundTruth& truth, Axes axes, Faults& faults);

  /// Call before a step's events.
  void take_orders();
  /// Takes any event, and ignores those that are not about guards.
  void on_event(const Event& event);
  /// Call after a step's events.
  void watch();

 private:
  struct Beat {
    PatrolDef def;
    std::vector<int> round;      ///< The points of one round, in turn.
    std::size_t next = 0;        ///< In `round`.
    bool may_go_again = false;   ///< The last leg was not finished.
    std::vector<bool> was_near;  ///< By point, since that leg began.
  };

  struct Sound {
    Vec3 at;
    float radius = 0;
    std::uint64_t tick = 0;  ///< Of the first events that can follow from it.
    std::vector<const Pawn*> heard_by = {};
  };

  Beat& beat_of(const Pawn& pawn);
  void begin_leg(const Pawn& pawn, Vec3 goal);
  void on_point_reached(const Pawn& pawn, Vec3 at);
  void on_heard(const Pawn& pawn, Vec3 at);
  void require_heard(const Sound& sound, const Pawn& pawn);
  /// A length that every walk between the two has at least, with all obstacles taken away.
  float least_walk(const Pawn& pawn, Vec3 from, Vec3 to, float limit) const;
  /// m; 0 for a unit that hears nothing.
  float earshot(const Pawn& pawn, const Sound& sound) const;

  const Stage& stage_;
  const GroundTruth& truth_;
  Axes axes_;
  Faults& faults_;
  std::map<const Pawn*, Beat> beats_;
  std::vector<Sound> sounds_;
  std::map<const Pawn*, bool> has_heard_;
};

}  // namespace maniple::conformance
