// Holds what a world claims against what the game knows. It asks the world only what it claims, never where a
// body is or what can be reached.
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
#include "conformance/service_judge.hpp"
#include "conformance/story.hpp"
#include "conformance/traffic_judge.hpp"
#include "conformance/ways.hpp"

namespace maniple::conformance {

class Judge {
 public:
  Judge(const Stage& stage, const Truth& truth, const Space& space);

  /// After each step, with the pawns where they were reported before it.
  void watch();
  void hear_answer(const Request& request, bool was_taken);
  /// The world has been restored to this very tick, so each open request is stale, and must be made again.
  void hear_restore();
  bool is_open(const Request& request) const;

  /// The open moves of one purpose.
  std::vector<Id> busy(Purpose purpose) const;
  /// Whether a request is open, or a body is on a link.
  bool has_loose_ends() const { return !requests_.empty() || !links_.empty(); }
  /// When the play is over: every order must have ended. Notes which followers have kept up.
  void close_moves();
  /// When the followers have been stopped and the formations released, too: nothing may be left open.
  void close();

  const std::map<Serial, Story>& stories() const { return stories_; }
  const FormationJudge& formations() const { return formations_; }
  const EncounterJudge& encounters() const { return encounters_; }
  const std::vector<std::string>& faults() const { return faults_.list(); }

 private:
  void require(bool holds, Id who, const std::string& fault) { faults_.require(holds, who, fault); }
  std::vector<const Pawn*> members_of(Id who) const;
  void hear(const Event& event);
  void hear_request(const Pawn& pawn, const Event& event);
  void begin(const Event& event);
  std::optional<Order> claim_order(const Event& event);
  void end(const Event& event);
  void judge_arrival(const Story& story);
  void judge_partial(const Story& story);
  void judge_formation(const Story& story, const SquadInfo& squad);
  void judge_settling(const Pawn& pawn, Vec3 goal);
  void judge_failure(const Story& story);
  bool has_a_way(const Pawn& pawn, const Story& story, Vec3 goal, const WayDef& way) const;
  bool has_a_way_out(const Pawn& pawn) const;

  const Stage& stage_;
  const Truth& truth_;
  Axes axes_;
  WayDef plain_way_;  ///< One with this much room is one that the library must find.
  std::map<Serial, Story> stories_;
  std::set<Serial> open_;
  std::map<const Pawn*, Request> requests_;  ///< The open ones.
  std::map<const Pawn*, Request> owed_;      ///< Those that were, at a restore.
  std::map<const Pawn*, Event> links_;       ///< How each rider entered.
  std::vector<Order> unclaimed_;             ///< Of the last step's orders, those that have started no move.
  Faults faults_;
  EcosystemJudge ecosystem_;
  FormationJudge formations_;
  EncounterJudge encounters_;
  BodyJudge bodies_;
  BattleJudge battle_;
  ServiceJudge services_;
  TrafficJudge traffic_;
};

/// s in which an order must end, in scenes as small as these. A host may walk a body round and round for 120.
inline constexpr std::uint64_t kLongestOrder = 150;

/// A hosted move may take so many times as long as the scene's longest simulated one, and so many seconds
/// more. Its own is no measure: with other timing, it may have to wait at a door for all the rest.
inline constexpr std::uint64_t kSlowness = 2;
inline constexpr std::uint64_t kGrace = 10;

/// A move that arrived when simulated must arrive in time with a host. It may instead end, within that time,
/// because the script called it off or for a cause that the judge has found true. Both plays are of one file.
/// What units do by themselves differs from play to play, but each kind that came off must come off again.
std::vector<std::string> shortcomings(const std::map<Serial, Story>& simulated,
                                      const std::map<Serial, Story>& hosted, int tick_rate);

}  // namespace maniple::conformance
