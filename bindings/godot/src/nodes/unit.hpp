// ManipleUnit and ManipleCustodian: bodies that Maniple steers.
#pragma once

#include "nodes/body.hpp"

namespace binding {

class Unit : public Body {
 public:
  static void register_classes();

  /// Makes it the node of a squad's soldier. It and its pawn are then the squad's to free.
  void serve(const std::shared_ptr<World>& world, maniple_id id, Key wanted, const gd::Variant& pawn,
             const gd::Variant& profile);
  bool is_made_by_squad() const { return is_made_by_squad_; }
  /// Takes it out of its world, and frees its pawn.
  void free_pawn();
  /// A formation calls this in each tick in which the unit's shield is up.
  void hold_shield(float width) { next_shield_ = width; }

  bool set_patrol(const gd::Variant& entries, maniple_patrol_mode mode, std::int32_t start);

  maniple_kind kind() const override { return MANIPLE_KIND_UNIT; }
  void on_event(const maniple_event& event) override;
  void after_step() override;
  void missed_by_snapshot() override;
  void restored() override;

 protected:
  bool is_steered_by_game() const override { return !drives_pawn_; }
  bool add(maniple_id& id) override;
  void refresh(bool has_changed) override;

 private:
  /// It roams by a profile that the scene keeps, so the defaults of other units stay as they are.
  void placed_in_editor(const gd::Variant& blank);
  void refresh_link(const char* what, const gd::NodeLink& link, maniple_id& in_world,
                    maniple_status (*set_link)(maniple_world*, maniple_id, maniple_id));

  bool drives_pawn_ = true;
  bool is_freed_on_death_ = true;
  std::string identity_;
  gd::NodeLink zone_;
  gd::NodeLink group_;

  bool is_made_by_squad_ = false;
  std::uint64_t revision_in_world_ = 0;
  maniple_id zone_in_world_ = {};
  maniple_id group_in_world_ = {};
  float shield_ = 0;
  float next_shield_ = 0;
};

}  // namespace binding
