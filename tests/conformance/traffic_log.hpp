// The recent history of each body: whether others could move it, and which place it claimed.
#pragma once

#include <deque>
#include <map>
#include <span>
#include <vector>

#include "conformance/move_record.hpp"
#include "conformance/path_search.hpp"

namespace maniple::conformance {

/// "Lately" means the last few seconds, so that a body that has just walked off still counts. Positions are
/// the game's own. Teams, slots, fights and formations are the world's claims, which other judges check.
class TrafficLog {
 public:
  TrafficLog(const Stage& stage, const GroundTruth& truth, const Axes& axes);

  /// Call after a step's events. Until then, the queries answer for the tick before.
  void record(std::span<const OpenMove> moves);

  /// Whether the body has lately been immovable for `mover`.
  bool is_immovable(const Pawn& body, const Pawn& mover) const;
  /// Each place where an immovable body, or its shield, has lately been.
  std::vector<Cylinder> cylinders_for(const Pawn& mover) const;
  /// Whether the body has lately stayed at, or been bound for, a place where `mover` would touch it at
  /// `goal`.
  bool takes(const Pawn& body, const Pawn& mover, Vec3 goal) const;
  /// Whether the body has been within a stride of where it is for the last second.
  bool is_standing(const Pawn& body) const;
  bool waits_for_world(const Pawn& pawn) const;
  bool has_fought(const Pawn& body) const;
  bool are_enemies(const Pawn& one, const Pawn& other) const;
  /// Whether the host navigates the body, or has lately failed to move it as the world asked.
  bool is_held_by_host(const Pawn& body) const;
  bool has_scenery_changed() const;

  /// A soldier's slot, a unit's goal, or where an idle unit was left.
  Vec3 place_of(const Pawn& body) const;
  /// The last tick at which the body had advanced by a metre, or by less if it is very slow.
  std::uint64_t last_progress(const Pawn& body) const;

 private:
  /// One body at one tick.
  struct Sample {
    std::uint64_t tick = 0;
    Vec3 feet;
    Vec3 place;
    Vec3 half_shield;  ///< From its feet to one end.
    int team = 0;
    bool is_idle = true;    ///< It has no move that leads to a place of its own.
    bool is_fixed = false;  ///< Nobody may move it.
    bool is_fighting = false;
  };
  struct History {
    std::deque<Sample> samples;
    Vec3 mark;  ///< Where the body was at `progressed`.
    std::uint64_t progressed = 0;
    Vec3 asked;                            ///< m that the host was asked to move it in this second.
    Vec3 asked_from;                       ///< Where the body was at the start of this second.
    std::optional<std::uint64_t> refused;  ///< End of the last second that the host disobeyed.
  };

  void record(const Pawn& pawn, const MoveRecord* move);
  void record_host(const Pawn& pawn, const BodyInfo& body, History& history) const;
  bool is_fixed(const Pawn& pawn, const BodyInfo& body) const;
  bool is_pinned(const Pawn& pawn, const BodyInfo& body) const;
  bool is_recent(std::uint64_t tick) const;
  const std::deque<Sample>& samples_of(const Pawn& body) const;

  const Stage& stage_;
  const GroundTruth& truth_;
  Axes axes_;
  std::map<const Pawn*, History> histories_;
  int scenery_ = 0;                               ///< The scenery version.
  std::optional<std::uint64_t> scenery_changed_;  ///< The tick of the last change, if any.
};

}  // namespace maniple::conformance
