// Judges traffic: friends must never keep each other from arriving, and no move may hang.
#pragma once

#include <map>
#include <span>

#include "conformance/faults.hpp"
#include "conformance/traffic_log.hpp"

namespace maniple::conformance {

class TrafficJudge {
 public:
  /// The library must find any path that has the room of `clear_path`.
  TrafficJudge(const Stage& stage, const GroundTruth& truth, const Axes& axes, const PathDef& clear_path,
               Faults& faults);

  /// Judges a move that has ended as `blocked` in this step. Call before `watch`.
  void judge_blocked(const MoveRecord& record, std::span<const Pawn* const> members);
  /// Call after a step's events.
  void watch(std::span<const OpenMove> moves);

 private:
  /// One body of a move, and its own goal or slot.
  struct Trip {
    const Pawn& pawn;
    Vec3 goal;
  };

  bool is_justified(const Trip& trip, const Event& end, std::span<const Pawn* const> members) const;
  bool is_walled_off(const Trip& trip) const;
  bool is_near_taken_goal(const Trip& trip, std::span<const Pawn* const> members) const;
  bool is_at_a_sliver(const Trip& trip) const;
  bool has_no_passing_place(const Trip& trip, const Pawn& other) const;
  bool is_near(const Trip& trip, float slack) const;
  std::optional<std::vector<Waypoint>> path_of(const Trip& trip, std::span<const Cylinder> cylinders) const;

  std::uint64_t last_progress(const OpenMove& move) const;
  std::vector<const Pawn*> chain_of(const OpenMove& move) const;
  bool may_wait(const OpenMove& move, std::span<const Pawn* const> chain) const;
  bool has_caught_up(const OpenMove& move) const;

  const Stage& stage_;
  const GroundTruth& truth_;
  Axes axes_;
  float spare_;  ///< m
  Faults& faults_;
  TrafficLog log_;
  /// For each open move, the last tick at which it made progress or had a reason to wait.
  std::map<Serial, std::uint64_t> progressed_;
};

}  // namespace maniple::conformance
