// Generates random scenes with every feature on at once. A scene has permanent actors and any number of
// rounds. Each round adds its own squads and scenery and removes them again, so that a long scene does not
// fill up.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "maniple/scene.hpp"
#include "soak/random_level.hpp"

namespace maniple::soak {

inline constexpr float kRound = 30;  // s

class SceneGenerator {
 public:
  SceneGenerator(const RandomLevel& layout, unsigned seed);

  Scene generate(int rounds) &&;

 private:
  // scene_actors.cpp
  void add_permanent_pieces();
  void add_players_and_friends();
  void add_hostiles();
  void add_squads();
  void add_cues();
  void add_reactions();
  Profile any_body();
  Piece& add_piece(PieceKind kind, const std::string& name, double time);
  Actor& add_actor(ActorKind kind, const std::string& name, Vec3 at, const Profile& profile);

  // scene_orders.cpp
  void add_round();
  void add_scenery();
  void add_pen();
  void add_formation(const std::string& name, float time, bool fits_custodian);
  void command_squad();
  void command_unit();
  void command_player();
  void change_something();
  void add_cleanup();
  MoveDef any_move();
  /// Adds an order that many seconds into the round, or at the first later tick that has no order yet.
  void add_order(float seconds, Order order);
  void add_order(Order order) { add_order(rng_.between(0.5F, kRound - 2), std::move(order)); }
  std::string unique_name(const std::string& word) { return word + std::to_string(++names_made_); }

  // scene_guards.cpp
  void make_guards();
  void add_stealth();
  PatrolDef any_patrol();

  // scene_ways.cpp
  void hand_ways_to_units();
  void add_errands();

  // scene_traffic.cpp
  void add_traffic();
  void park_in_doorways(float time);
  void park_in_dead_end(float time);
  void oppose_in_doorway(float time);
  void send_to_one_point(float time);
  std::string add_extra(Vec3 at);
  void send_extra(float time, Vec3 from, Vec3 to);
  /// An open place a few metres before the doorway (-1) or beyond it (1).
  Vec3 place_beside(const Volume& doorway, float side);

  const RandomLevel& layout_;
  Rng rng_;
  Rng partial_rng_;  ///< Separate, so that a seed's other draws do not depend on it.
  Rng pen_rng_;      ///< Separate for the same reason.
  Rng guard_rng_;    ///< Likewise.
  Rng way_rng_;      ///< And this.
  Rng chase_rng_;    ///< And this.
  Scene scene_;
  double round_begins_ = 0;  ///< s
  bool is_last_round_ = false;
  int names_made_ = 0;
  std::set<std::uint64_t> ticks_;  ///< The ticks that have an order.
  std::vector<std::string> units_;
  std::vector<std::string> roamers_;
  std::vector<std::string> squads_;  ///< Of this round, as are the next two.
  std::vector<std::string> soldiers_;
  std::vector<std::string> props_;
};

}  // namespace maniple::soak
