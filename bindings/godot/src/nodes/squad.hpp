// ManipleSquad: soldiers under one commander, each a scene of its own or all in one MultiMesh.
#pragma once

#include "nodes/actor.hpp"
#include "nodes/crowd.hpp"

namespace binding {

class Unit;

class Squad : public Actor {
 public:
  static void register_class();

  maniple_kind kind() const override { return MANIPLE_KIND_SQUAD; }
  Stage stage() const override { return Stage::squads; }
  void before_step() override;
  void after_step() override;
  void draw(float share) override;
  void restored() override;
  std::vector<std::string> problems() override;

 protected:
  Profile::Preset preset() const override { return maniple_soldier_profile; }
  bool add(maniple_id& id) override;
  void joined() override;
  void refresh(bool has_changed) override;
  void complete(maniple_move_def& def) override;
  void place() override;
  void remove() override;
  void left() override;

 private:
  maniple_squad_def def_with(const maniple_profile& profile) const;
  std::pair<maniple_shape, int> shape() const { return {def_.formation, def_.per_row}; }
  std::vector<maniple_id> soldiers() const;
  /// The nodes of those that have one.
  std::vector<std::shared_ptr<Unit>> units() const;
  void make_soldiers();
  bool make_soldier(maniple_id soldier, std::size_t number);
  void list_crowd();
  bool enlist(const gd::Variant& unit);
  gd::Variant soldier_nodes();
  gd::Variant positions();

  maniple_squad_def def_ = maniple_default_squad_def();
  maniple_tactics tactics_ = maniple_default_tactics();
  gd::Variant soldier_scene_;
  gd::Variant soldier_mesh_;

  std::vector<std::weak_ptr<Unit>> made_;
  Crowd crowd_;
  std::vector<maniple_id> in_crowd_;  ///< It may still hold some who have fallen.
  std::pair<maniple_shape, int> ordered_shape_ = {};
  gd::Vec3 previous_commander_ = {};
  gd::Vec3 commander_ = {};
  gd::Vec3 facing_ = {};
};

}  // namespace binding
