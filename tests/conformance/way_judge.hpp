// Judges the doors that units open, and the links that the game carries out.
#pragma once

#include <map>
#include <set>
#include <span>
#include <utility>

#include "conformance/faults.hpp"

namespace maniple::conformance {

class WayJudge {
 public:
  WayJudge(const Stage& stage, const GroundTruth& truth, Axes axes, Faults& faults);

  /// Takes any event, and ignores those that are about other things.
  void on_event(const Event& event);
  /// Call after a step's events.
  void watch();
  /// Each open request must be made again in the next step.
  void on_restore();
  bool has_open_requests() const { return !open_.empty(); }
  /// Whether a move has failed because of a lost answer, or of a door that kept being shut.
  bool explains(const Event& ending, std::span<const Pawn* const> members) const;

 private:
  const Piece& piece_of(const Event& event) const;
  void on_door_request(const Event& event, const Piece& door);
  void on_crossing_request(const Event& event, const Piece& link);
  void on_end(const Event& event, const Piece& piece);
  void judge_conclusion(const Event& request, const Event& end, const Piece& piece);
  bool was_ordered(std::string_view verb, const Piece& piece) const;

  const Stage& stage_;
  const GroundTruth& truth_;
  Axes axes_;
  Faults& faults_;
  std::map<Serial, Event> open_;
  std::set<Serial> expected_;
  std::map<const Pawn*, std::uint64_t> lost_answers_;  ///< The tick of each pawn's last.
  std::map<const Pawn*, std::pair<Id, int>>
      attempts_;  ///< The door that each tried last, and how often running.
};

}  // namespace maniple::conformance
