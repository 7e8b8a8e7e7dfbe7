// Checks what a world claims against the ground truth. The judge asks the world only for its claims, never
// for where a body is or what can be reached.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "conformance/battle_judge.hpp"
#include "conformance/body_judge.hpp"
#include "conformance/ecosystem_judge.hpp"
#include "conformance/encounter_judge.hpp"
#include "conformance/formation_judge.hpp"
#include "conformance/guard_judge.hpp"
#include "conformance/move_record.hpp"
#include "conformance/path_search.hpp"
#include "conformance/service_judge.hpp"
#include "conformance/traffic_judge.hpp"
#include "conformance/way_judge.hpp"

namespace maniple::conformance {

class Judge {
 public:
  Judge(const Stage& stage, const GroundTruth& truth, const Space& space);

  /// Call after each step, with the pawns still where they were reported before it.
  void watch();
  void on_answer(const Request& request, bool was_taken);
  /// Call when the world has been restored to the current tick. Each open request must then be made again.
  void on_restore();
  bool is_open(const Request& request) const;

  /// The units and squads that have an open move of this purpose.
  std::vector<Id> busy(Purpose purpose) const;
  /// Whether a request is open, or a body is on a link.
  bool has_loose_ends() const { return !requests_.empty() || !links_.empty() || ways_.has_open_requests(); }
  /// Call when the run is over. Every order must have ended. Records which followers have kept up.
  void close_moves();
  /// Call after the followers are stopped and the formations released. Nothing may be left open.
  void close();

  const std::map<Serial, MoveRecord>& move_records() const { return move_records_; }
  const FormationJudge& formations() const { return formations_; }
  const EncounterJudge& encounters() const { return encounters_; }
  const std::vector<std::string>& faults() const { return faults_.list(); }

 private:
  void require(bool holds, Id who, const std::string& fault) { faults_.require(holds, who, fault); }
  std::vector<const Pawn*> members_of(Id who) const;
  void on_event(const Event& event);
  void on_request(const Pawn& pawn, const Event& event);
  void begin(const Event& event);
  std::optional<Order> claim_order(const Event& event);
  void end(const Event& event);
  void judge_arrival(const MoveRecord& record);
  void judge_partial(const MoveRecord& record);
  void judge_formation(const MoveRecord& record, const SquadInfo& squad);
  void judge_settling(const Pawn& pawn, Vec3 goal);
  void judge_failure(const MoveRecord& record);
  bool has_path(const Pawn& pawn, const MoveRecord& record, Vec3 goal, const PathDef& path_def) const;
  bool has_a_way_out(const Pawn& pawn) const;

  const Stage& stage_;
  const GroundTruth& truth_;
  Axes axes_;
  PathDef clear_path_;  ///< The library must find any path with this much room.
  std::map<Serial, MoveRecord> move_records_;
  std::set<Serial> open_;
  std::map<const Pawn*, Request> requests_;  ///< The open path requests.
  std::map<const Pawn*, Request> expected_;  ///< The requests that were open at a restore.
  std::map<const Pawn*, Event> links_;       ///< The `link_entered` of each body on a link.
  std::vector<Order> unclaimed_;             ///< The last step's orders that have started no move.
  Faults faults_;
  EcosystemJudge ecosystem_;
  GuardJudge guards_;
  FormationJudge formations_;
  EncounterJudge encounters_;
  BodyJudge bodies_;
  BattleJudge battle_;
  ServiceJudge services_;
  TrafficJudge traffic_;
  WayJudge ways_;
};

/// s in which an order must end, in scenes this small. A host may walk a body in circles for 120 s.
inline constexpr std::uint64_t kLongestOrder = 150;

/// A hosted move may take `kSlowness` times as long as the scene's longest simulated move, plus `kGrace`
/// seconds. Its own simulated time is no measure: with other timing, it may be last through a door.
inline constexpr std::uint64_t kSlowness = 2;
inline constexpr std::uint64_t kGrace = 10;

/// Compares two runs of one scene. A move that arrived when simulated must arrive in time with a host, or end
/// in time because the script cancelled it or for a cause that the judge found true. Units' own moves differ
/// between runs, but each purpose that succeeded when simulated must succeed again.
std::vector<std::string> hosted_regressions(const std::map<Serial, MoveRecord>& simulated,
                                            const std::map<Serial, MoveRecord>& hosted, int tick_rate);

}  // namespace maniple::conformance
