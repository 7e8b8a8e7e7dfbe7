// The part of an audit that tracks who owns each unit, what the unit does by itself and what it knows. The
// record is built from events alone, and the world's queries must agree with it after every step.
#pragma once

#include <map>
#include <vector>

#include "core/formation_audit.hpp"
#include "maniple/world.hpp"

namespace maniple::test {

/// Whether a unit's own AI starts moves with this purpose.
constexpr bool is_ai_purpose(Purpose purpose) {
  return purpose == Purpose::roam || purpose == Purpose::dock || purpose == Purpose::pursue;
}

class EcosystemAudit {
 public:
  /// The `move_started` of each open move.
  using Moves = std::map<Serial, Event>;

  /// Call for each event of a step in turn, with the moves as they were before that event.
  void on_event(const World& world, const Event& event, const Moves& moves);
  /// Call after a step's events.
  void check(const World& world, const Moves& moves) const;
  /// How many leases the reservations, chargers, stuns and calls account for.
  std::size_t leases(const World& world) const;

  /// The group that has reserved the unit, if any.
  Id reserver_of(Id unit) const { return reserved_.second_of(unit); }
  bool is_in_grace(std::uint64_t tick) const { return tick < grace_ends; }
  bool is_empty() const;
  /// Call for each formation that `World::form` returns: the next step must report it.
  void expect_formation(Id id) { formations_.expect(id); }

  int tick_rate = 30;
  std::uint64_t grace_ends = 0;  ///< The first tick whose step is outside the grace.

 private:
  /// Pairs of ids that one kind of event adds and another removes.
  struct IdPairs {
    void add(Id first, Id second, const char* what);
    void remove(Id first, Id second, const char* what);
    bool has(Id first, Id second) const;
    Id second_of(Id first) const;
    Id first_of(Id second) const;

    std::vector<std::pair<Id, Id>> pairs;
  };

  struct Call {
    Id about;
    std::uint64_t expires = 0;  ///< The first tick whose step may bring another call.
  };

  void on_move_started(const World& world, const Event& event) const;
  void on_call(const World& world, const Event& event);
  void on_stun(const World& world, const Event& event, const Moves& moves);
  void check_owner(const World& world, Id id, const Event* move) const;
  void check_pastime(const World& world, Id id, const Event* move) const;
  void check_charger(const World& world, Id id) const;
  void check_knowledge(const World& world, Id id) const;
  void check_player(const World& world, Id id) const;

  IdPairs reserved_;  ///< Unit, and group or formation.
  IdPairs docked_;    ///< Unit and charger.
  IdPairs seen_;      ///< Unit and player.
  IdPairs stunned_;
  IdPairs inside_;  ///< Player and zone.
  std::vector<Call> calls_;
  FormationAudit formations_;
};

}  // namespace maniple::test
