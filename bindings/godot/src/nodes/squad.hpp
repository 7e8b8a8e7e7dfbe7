// ManipleSquad: soldiers under one commander, each a scene of its own or all in one MultiMesh.
#pragma once

#include "nodes/actor.hpp"
#include "nodes/crowd.hpp"

namespace binding {

class Unit;

class Squad : public Actor {
 public:
  struct Shape {
    maniple_shape formation = MANIPLE_SHAPE_LINE;
    std::int32_t per_row = 0;

    friend bool operator==(const Shape&, const Shape&) = default;
  };

  static void register_class();

  /// The shape in the node's properties. The world learns of it with the next order.
  Shape shape() const { return {def_.formation, def_.per_row}; }
  /// Orders the squad into its new shape now, unless the coming move carries that shape.
  void order_shape_unless_in(const maniple_move_def& coming);
  void note_shape_ordered() override { ordered_shape_ = shape(); }

  maniple_kind kind() const override { return MANIPLE_KIND_SQUAD; }
  Stage stage() const override { return Stage::squads; }
  void before_step() override;
  void after_step() override;
  void draw(float share) override;
  void restored() override;
  std::vector<std::string> warnings() override;

 protected:
  Profile::Preset preset() const override { return maniple_soldier_profile; }
  bool add(maniple_id& id) override;
  void joined() override;
  void refresh(bool has_changed) override;
  void complete(maniple_move_def& def) override;
  void order_shape() override { order_shape_unless_in(maniple_default_move_def()); }
  void place() override;
  void remove() override;
  void left() override;

 private:
  maniple_squad_def def_with(const maniple_profile& profile) const;
  std::vector<maniple_id> soldiers() const;
  /// The nodes of the soldiers that have nodes.
  std::vector<std::shared_ptr<Unit>> units() const;
  void make_soldiers();
  bool make_soldier(maniple_id soldier, std::size_t number);
  void list_crowd();

  gd::Variant soldier_nodes();
  gd::Variant positions();

  maniple_squad_def def_ = maniple_default_squad_def();
  maniple_tactics tactics_ = maniple_default_tactics();
  gd::Variant soldier_scene_;
  gd::Variant soldier_mesh_;

  std::vector<std::weak_ptr<Unit>> made_;
  Crowd crowd_;
  std::vector<maniple_id> in_crowd_;  ///< It may still hold some who have fallen.
  Shape ordered_shape_;
  gd::Vec3 previous_commander_ = {};
  gd::Vec3 commander_ = {};
  gd::Vec3 facing_ = {};
};

}  // namespace binding
