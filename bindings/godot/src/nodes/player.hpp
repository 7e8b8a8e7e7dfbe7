// ManiplePlayer: a body that Maniple never steers.
#pragma once

#include "nodes/body.hpp"

namespace binding {

class Player : public Body {
 public:
  static void register_class();

  /// A Godot game nearly always moves its own player.
  Player() { mover = MANIPLE_MOVER_HOST_COLLIDES; }

  maniple_kind kind() const override { return MANIPLE_KIND_PLAYER; }
  void before_step() override;

 protected:
  Profile::Preset preset() const override { return maniple_player_profile; }
  bool add(maniple_id& id) override;

 private:
  maniple_serial lock(bool movement, bool look, float seconds);
  gd::Variant wake(maniple_tags tags, float grace);

  gd::NodeLink camera_;
};

}  // namespace binding
