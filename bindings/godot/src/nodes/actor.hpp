// What bodies and squads share: a profile, a mover, and orders.
#pragma once

#include "godot/class.hpp"
#include "nodes/member.hpp"
#include "profile.hpp"

namespace binding {

class Actor : public Member {
 public:
  std::optional<maniple_profile> profile() const override { return values(); }

  /// A zero `facing` or `speed` is left to Maniple. `options` are the definition's other fields.
  static maniple_move_def move_def(gd::Vec3 to, gd::Vec3 facing, float snap, float speed, gd::Rest options);
  /// `move` and `follow` return the move's serial, or 0. `owner` is null, or the group that has reserved it.
  maniple_serial move(gd::Vec3 to, gd::Vec3 facing, float snap, float speed, const gd::Variant& owner,
                      gd::Rest options);
  maniple_serial follow(const gd::Variant& target, float gap, const gd::Variant& owner, gd::Rest options);

  bool teleport(gd::Vec3 to);
  std::string explain();

  /// Gives a class its `profile` and `mover`, and `teleport` and `explain`.
  template <class Class>
  static void register_basics(const Class& type);
  /// Gives it `move` and `follow`.
  template <class Class>
  static void register_orders(const Class& type);

 protected:
  std::uint64_t revision() const override { return Profile::revision_of(profile_resource); }
  /// The preset that applies if the node has no profile.
  virtual Profile::Preset preset() const { return nullptr; }
  virtual maniple_profile values() const { return Profile::values_of(profile_resource, preset()); }
  /// The next three hooks are for a squad, whose shape goes with its next move, or else is an order of its
  /// own.
  virtual void complete(maniple_move_def& /*def*/) {}
  virtual void note_shape_ordered() {}
  virtual void order_shape() {}
  /// Puts its nodes where its bodies are, whoever moves them.
  virtual void place() = 0;
  /// Passes on a new `mover`, and says whether there was one.
  bool refresh_mover();

  gd::Variant profile_resource;
  maniple_mover mover = MANIPLE_MOVER_SIMULATED;
  maniple_mover mover_in_world = MANIPLE_MOVER_SIMULATED;
};

}  // namespace binding
