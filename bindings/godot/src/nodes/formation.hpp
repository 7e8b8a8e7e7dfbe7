// ManipleFormation: a request for a formation, and the formation while it stands.
#pragma once

#include "nodes/member.hpp"

namespace binding {

class Formation : public Member {
 public:
  static void register_class();
  /// Makes a node, under the world's, for a formation that a unit has called for. It is freed when that ends.
  static void stand_for(World& world, maniple_id id);

  maniple_kind kind() const override { return MANIPLE_KIND_FORMATION; }
  Stage stage() const override { return Stage::formations; }
  void on_event(const maniple_event& event) override;
  void after_step() override;
  void missed_by_snapshot() override;
  std::vector<std::string> warnings() override;

 protected:
  /// It has an id only from `form` until the formation ends.
  bool add(maniple_id& /*id*/) override { return true; }
  void remove() override { maniple_world_release(handle(), id()); }
  void left() override;

 private:
  /// A definition, and what it points to.
  struct Request {
    maniple_form_def def;
    maniple_support_def support;
    std::vector<maniple_slot_def> slots;
    std::vector<maniple_pattern> alternatives;
  };

  void fill(Request& request) const;
  bool form();
  bool release();
  bool is_standing(const char* what);
  gd::Variant units();

  maniple_form_def def_ = maniple_default_form_def();
  maniple_support_def support_ = maniple_default_support_def();
  gd::NodeLink subject_;
  gd::NodeLink zone_;
  gd::NodeLink group_;
  gd::NodeLink marker_;
  bool is_centred_on_subject_ = true;
  std::uint32_t alternatives_ = 0;

  bool was_called_for_ = false;
};

}  // namespace binding
