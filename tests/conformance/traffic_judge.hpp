// Judges traffic: that friends never keep each other from getting home, and that no move hangs.
#pragma once

#include <map>
#include <span>

#include "conformance/faults.hpp"
#include "conformance/traffic_log.hpp"

namespace maniple::conformance {

class TrafficJudge {
 public:
  /// A way with the room of `plain_way` is one that the library must find.
  TrafficJudge(const Stage& stage, const Truth& truth, const Axes& axes, const WayDef& plain_way,
               Faults& faults);

  /// Of a move that has ended as `blocked` in this step, before `watch`.
  void judge_blocked(const Story& story, std::span<const Pawn* const> members);
  /// After a step's events.
  void watch(std::span<const OpenMove> moves);

 private:
  /// One body of a move, and its own goal or slot.
  struct Trip {
    const Pawn& pawn;
    Vec3 goal;
  };

  bool is_deserved(const Trip& trip, const Event& end, std::span<const Pawn* const> members) const;
  bool is_walled_off(const Trip& trip) const;
  bool is_near_taken_goal(const Trip& trip, std::span<const Pawn* const> members) const;
  bool is_at_a_sliver(const Trip& trip) const;
  bool has_no_passing_place(const Trip& trip, const Pawn& other) const;
  bool is_near(const Trip& trip, float slack) const;
  std::optional<std::vector<Waypoint>> way_of(const Trip& trip, std::span<const Post> posts) const;

  std::uint64_t last_progress(const OpenMove& move) const;
  std::vector<const Pawn*> chain_of(const OpenMove& move) const;
  bool may_wait(const OpenMove& move, std::span<const Pawn* const> chain) const;
  bool has_caught_up(const OpenMove& move) const;

  const Stage& stage_;
  const Truth& truth_;
  Axes axes_;
  float spare_;  ///< m
  Faults& faults_;
  TrafficLog log_;
  /// For each open move, the last tick at which it got somewhere or had a reason to wait.
  std::map<Serial, std::uint64_t> progressed_;
};

}  // namespace maniple::conformance
