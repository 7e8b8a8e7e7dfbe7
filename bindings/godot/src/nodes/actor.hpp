// What bodies and squads share: a profile, a mover, and orders.
#pragma once

#include "nodes/member.hpp"
#include "profile.hpp"

namespace binding {

class Actor : public Member {
 public:
  std::optional<maniple_profile> profile() const override { return values(); }

  /// These two give the move's serial, or 0. A zero `facing` or `speed` is left to Maniple.
  maniple_serial move(gd::Vec3 to, gd::Vec3 facing, float snap, float speed);
  maniple_serial follow(const gd::Variant& target, float gap);
  bool stop() { return run("stop", maniple_world_stop, maniple_id{}); }
  bool teleport(gd::Vec3 to);
  std::string explain();

  /// Gives a class its `profile` and `mover`, and `stop`, `teleport` and `explain`.
  template <class Class>
  static void register_basics(const Class& type);
  /// Gives it `move` and `follow`, and the signals of moves and fights.
  template <class Class>
  static void register_orders(const Class& type);

 protected:
  std::uint64_t revision() const override { return Profile::revision_of(profile_resource); }
  /// What it is without a profile.
  virtual Profile::Preset preset() const { return nullptr; }
  virtual maniple_profile values() const { return Profile::values_of(profile_resource, preset()); }
  virtual void complete(maniple_move_def& /*def*/) {}
  /// Puts its nodes where its bodies are, whoever moves them.
  virtual void place() = 0;
  /// Passes on a new `mover`, and says whether there was one.
  bool refresh_mover();

  gd::Variant profile_resource;
  maniple_mover mover = MANIPLE_MOVER_SIMULATED;
  maniple_mover mover_in_world = MANIPLE_MOVER_SIMULATED;
};

}  // namespace binding
