// ManipleBody: what units and players share. The node is at the body's feet, and its pawn is what is moved.
#pragma once

#include "nodes/actor.hpp"

namespace binding {

class Body : public Actor {
 public:
  static void register_class();

  /// The chosen pawn; or else the node's parent, if that is a CharacterBody3D; or else itself.
  gd::Variant pawn() const { return gd::Variant::of_object(pawn_object()); }
  GDExtensionObjectPtr pawn_object() const;
  void place() override;
  /// Called when the body's squad has handed it to another mover.
  void take_mover();

  Stage stage() const override { return Stage::bodies; }
  void notified(gd::Notification what) override;
  void before_step() override;
  void drive(float seconds) override;
  void draw(float share) override;
  void restored() override;
  std::vector<std::string> warnings() override;

 protected:
  /// Whether a script of the game's moves and turns the pawn, whatever Maniple would like.
  virtual bool is_steered_by_game() const { return true; }
  void joined() override;
  void refresh(bool has_changed) override;
  void left() override;

  maniple_body_info info() { return ask_now(maniple_world_body); }

  gd::NodeLink chosen_pawn;

 private:
  GDExtensionObjectPtr find_default_pawn() const;
  void put(gd::Vec3 feet, gd::Vec3 facing) const;
  /// Maniple draws a simulated body between its own ticks, so Godot must not do that again.
  void choose_interpolation(bool is_simulated);

  /// Null outside the tree. Within it a node keeps its parent, which outlives its stay.
  GDExtensionObjectPtr default_pawn_ = nullptr;
  std::optional<int> own_interpolation_;
  bool was_report_refused_ = false;
};

}  // namespace binding
