// The part of an audit that follows who owns each unit, what it does by itself and what it knows. Its record
// is made of events alone, and the world's own answers must agree with that after every step.
#pragma once

#include <map>
#include <vector>

#include "core/formation_audit.hpp"
#include "maniple/world.hpp"

namespace maniple::test {

/// Whether a unit makes such moves of its own accord.
constexpr bool is_own(Purpose purpose) {
  return purpose == Purpose::roam || purpose == Purpose::dock || purpose == Purpose::pursue;
}

class EcosystemAudit {
 public:
  /// The starts of the moves that are open.
  using Moves = std::map<Serial, Event>;

  /// For each event of a step in turn, with the moves as they were before that event.
  void hear(const World& world, const Event& event, const Moves& moves);
  /// After those.
  void check(const World& world, const Moves& moves) const;
  /// How many leases the reservations, chargers, stuns and calls account for.
  std::size_t leases(const World& world) const;

  /// The group that has reserved the unit, if one has.
  Id reserver_of(Id unit) const { return reserved_.second_of(unit); }
  bool is_in_grace(std::uint64_t tick) const { return tick < grace_ends; }
  bool is_empty() const;
  /// For a formation that `World::form` has returned, which owes an event.
  void expect_formation(Id id) { formations_.expect(id); }

  int tick_rate = 30;
  std::uint64_t grace_ends = 0;  ///< The first tick whose step is outside the grace.

 private:
  /// Pairs of ids that one event joins and another parts.
  struct Bonds {
    void join(Id first, Id second, const char* what);
    void part(Id first, Id second, const char* what);
    bool has(Id first, Id second) const;
    Id second_of(Id first) const;
    Id first_of(Id second) const;

    std::vector<std::pair<Id, Id>> pairs;
  };

  struct Call {
    Id about;
    std::uint64_t lapses = 0;  ///< The first tick whose step may bring another.
  };

  void hear_start(const World& world, const Event& event) const;
  void hear_call(const World& world, const Event& event);
  void hear_stun(const World& world, const Event& event, const Moves& moves);
  void check_owner(const World& world, Id id, const Event* move) const;
  void check_pastime(const World& world, Id id, const Event* move) const;
  void check_charger(const World& world, Id id) const;
  void check_knowledge(const World& world, Id id) const;
  void check_player(const World& world, Id id) const;

  Bonds reserved_;  ///< Unit, and group or formation.
  Bonds docked_;    ///< Unit and charger.
  Bonds seen_;      ///< Unit and player, as are the stuns.
  Bonds stunned_;
  Bonds inside_;  ///< Player and zone.
  std::vector<Call> calls_;
  FormationAudit formations_;
};

}  // namespace maniple::test
