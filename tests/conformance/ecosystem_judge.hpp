// Judges what units do and know by themselves: roams, chargers, sight, calls, pursuit and zones.
#pragma once

#include <map>
#include <set>
#include <utility>

#include "conformance/faults.hpp"

namespace maniple::conformance {

/// Whether a unit makes such moves of its own accord.
constexpr bool is_own(Purpose purpose) {
  return purpose == Purpose::roam || purpose == Purpose::dock || purpose == Purpose::pursue;
}

class EcosystemJudge {
 public:
  EcosystemJudge(const Stage& stage, const Truth& truth, Axes axes, Faults& faults);

  /// Any event; it passes over those that are not its business.
  void hear(const Event& event);
  /// After a step's events.
  void watch();
  /// When a grace has stopped everything: nothing may be left open.
  void close();

 private:
  /// A roam, or the walk to a charger.
  struct Stroll {
    const Piece* zone = nullptr;  ///< That it began under, which may be removed.
    Vec3 home = {};
    bool began_within = false;
    float driven = 0;  ///< m, by the velocities that the world gave it
    float lasted = 0;  ///< s
  };

  /// What the world says that one unit sees of one player.
  struct Sight {
    bool is_claimed = false;
    float wrong_for = 0;  ///< s for which the opposite has been plain
  };

  using Footing = std::pair<Readiness, int>;  ///< And the version of the scenery.
  using Pair = std::pair<const Pawn*, const Pawn*>;

  void begin(const Pawn& pawn, const Event& event);
  void end(const Pawn& pawn, const Event& event);
  void hear_sight(const Pawn& pawn, const Event& event);
  void hear_call(const Pawn& pawn, const Event& event);
  void hear_stun(const Pawn& pawn, const Event& event);
  void hear_docking(const Pawn& pawn, const Event& event);
  void hear_zone(const Pawn& pawn, const Event& event);
  void watch_stroll(const Pawn& pawn, Stroll& stroll);
  void watch_sight(const Pawn& pawn, const Pawn& player);
  void watch_player(const Pawn& player);

  /// A positive `slack` gives the world the benefit of any doubt, and a negative one denies it that.
  bool sees(const Pawn& pawn, const Pawn& player, float slack) const;
  bool is_shouldered_out(const Pawn& pawn) const;
  bool is_in_haunts(const Pawn& pawn, Vec3 point, float slack) const;
  bool is_in_reach(const Pawn& pawn, const Pawn& player, float slack = 0) const;
  bool is_claimed_seen(const Pawn& pawn, Id target) const;
  Profile conduct_of(const Pawn& pawn) const;
  float dt() const { return 1 / static_cast<float>(stage_.scene().tick_rate); }

  const Stage& stage_;
  const Truth& truth_;
  Axes axes_;
  Faults& faults_;
  std::map<const Pawn*, Stroll> strolls_;
  std::map<Pair, Sight> sights_;
  std::set<Pair> stuns_;
  std::map<std::string, const Pawn*> docked_;             ///< By the charger's name.
  std::set<std::pair<const Pawn*, std::string>> inside_;  ///< Players, and the names of their zones.
  std::map<const Pawn*, Id> reserved_;
  std::map<const Pawn*, Footing> footings_;  ///< Of players, at the last step.
};

}  // namespace maniple::conformance
