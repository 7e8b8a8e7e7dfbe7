// Writes random scenes with every feature on at once. A scene is a standing cast and any number of acts, each
// of which brings its own squads and scenery and takes them away again, so that a long one does not fill up.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "maniple/scene.hpp"
#include "soak/grounds.hpp"

namespace maniple::soak {

inline constexpr float kAct = 30;  // s

class Playwright {
 public:
  Playwright(const Grounds& grounds, unsigned seed);

  Scene write(int acts) &&;

 private:
  // cast.cpp
  void furnish();
  void cast_company();
  void cast_hunters();
  void cast_squads();
  void add_cues();
  void add_reactions();
  Profile any_body();
  Piece& add_piece(PieceKind kind, const std::string& name, double time);
  Actor& add_actor(ActorKind kind, const std::string& name, Vec3 at, const Profile& profile);

  // acts.cpp
  void write_act();
  void stage_scenery();
  void stage_trap();
  void stage_formation(const std::string& name, float time, bool is_set_piece);
  void command_squad();
  void command_unit();
  void command_player();
  void meddle();
  void write_ending();
  MoveDef any_move();
  /// At that many seconds into the act, or at the first tick after it that has no order yet.
  void give(float seconds, Order order);
  void give(Order order) { give(dice_.between(0.5F, kAct - 2), std::move(order)); }
  std::string coin(const std::string& word) { return word + std::to_string(++coined_); }

  // traffic.cpp
  void stage_traffic();
  void park_in_doorways(float time);
  void park_in_dead_end(float time);
  void oppose_in_doorway(float time);
  void send_to_one_point(float time);
  std::string add_extra(Vec3 at);
  void send_extra(float time, Vec3 from, Vec3 to);
  /// An open place a few metres before the doorway (-1) or beyond it (1).
  Vec3 place_beside(const Volume& doorway, float side);

  const Grounds& grounds_;
  Dice dice_;
  Dice partial_dice_;  ///< Apart, so that the other draws of a seed do not depend on it.
  Dice trap_dice_;     ///< Apart for the same reason.
  Scene scene_;
  double act_begins_ = 0;  ///< s
  bool is_last_act_ = false;
  int coined_ = 0;
  std::set<std::uint64_t> ticks_;  ///< That have an order.
  std::vector<std::string> units_;
  std::vector<std::string> roamers_;
  std::vector<std::string> squads_;  ///< Of this act, as are these.
  std::vector<std::string> soldiers_;
  std::vector<std::string> props_;
};

}  // namespace maniple::soak
