// Judges what units do and know by themselves: roams, chargers, sight, calls, pursuit and zones.
#pragma once

#include <map>
#include <set>
#include <utility>

#include "conformance/faults.hpp"

namespace maniple::conformance {

/// Whether a unit's own AI starts moves with this purpose.
constexpr bool is_ai_purpose(Purpose purpose) {
  return purpose == Purpose::roam || purpose == Purpose::dock || purpose == Purpose::pursue ||
         purpose == Purpose::patrol || purpose == Purpose::investigate;
}

class EcosystemJudge {
 public:
  EcosystemJudge(const Stage& stage, const GroundTruth& truth, Axes axes, Faults& faults);

  /// Takes any event, and ignores those that are not about the ecosystem.
  void on_event(const Event& event);
  /// Call after a step's events.
  void watch();
  /// Call when a grace has stopped everything. Nothing may be left open.
  void close();

 private:
  /// A roam, or the walk to a charger.
  struct Roam {
    const Piece* zone = nullptr;  ///< The zone at the start, which may be removed.
    Vec3 home = {};
    bool began_within = false;
    float driven = 0;  ///< m, by the velocities that the world asked for
    float lasted = 0;  ///< s
  };

  /// Whether the world claims that one unit sees one player.
  struct Sight {
    bool is_claimed = false;
    float wrong_for = 0;        ///< s for which the claim has been clearly false
    float most_suspicion = 0;   ///< That the unit can have by now.
    float least_suspicion = 0;  ///< That it must have by now.
    float in_view_for = 0;      ///< s for which the player has been clearly in view, and unnoticed
    std::uint64_t hurt_at = 0;  ///< The tick of the player's last blow.
  };

  using ReadinessAt = std::pair<Readiness, int>;  ///< With the version of the scenery.
  using Pair = std::pair<const Pawn*, const Pawn*>;

  void begin(const Pawn& pawn, const Event& event);
  void end(const Pawn& pawn, const Event& event);
  void on_sight(const Pawn& pawn, const Event& event);
  void on_call(const Pawn& pawn, const Event& event);
  void on_stun(const Pawn& pawn, const Event& event);
  void on_docking(const Pawn& pawn, const Event& event);
  void on_zone(const Pawn& pawn, const Event& event);
  void watch_roam(const Pawn& pawn, Roam& roam);
  void watch_sight(const Pawn& pawn, const Pawn& player);
  void follow_suspicion(const Pawn& pawn, const Pawn& player, Sight& sight) const;
  void watch_player(const Pawn& player);

  /// A positive `slack` widens what counts as seen, and a negative one narrows it.
  bool sees(const Pawn& pawn, const Pawn& player, float slack) const;
  /// Whether the player touches the unit, or has just hurt it.
  bool feels(const Pawn& pawn, const Pawn& player, float slack) const;
  bool senses(const Pawn& pawn, const Pawn& player, float slack) const {
    return feels(pawn, player, slack) || sees(pawn, player, slack);
  }
  /// The suspicion that a player in view adds in one tick.
  float suspicion_gained(const Pawn& pawn, const Pawn& player) const;
  bool is_crowded_out(const Pawn& pawn) const;
  bool is_in_roam_area(const Pawn& pawn, Vec3 point, float slack) const;
  bool is_in_reach(const Pawn& pawn, const Pawn& player, float slack = 0) const;
  bool is_claimed_seen(const Pawn& pawn, Id target) const;
  Profile conduct_of(const Pawn& pawn) const;
  float dt() const { return 1 / static_cast<float>(stage_.scene().tick_rate); }

  const Stage& stage_;
  const GroundTruth& truth_;
  Axes axes_;
  Faults& faults_;
  std::map<const Pawn*, Roam> roams_;
  std::map<Pair, Sight> sights_;
  std::set<Pair> stuns_;
  std::set<Pair> pursuits_;
  std::map<std::string, const Pawn*> docked_;             ///< By the charger's name.
  std::set<std::pair<const Pawn*, std::string>> inside_;  ///< Players, and the names of their zones.
  std::map<const Pawn*, Id> reserved_;
  std::map<const Pawn*, ReadinessAt> last_readiness_;  ///< Of players, at the last step.
};

}  // namespace maniple::conformance
