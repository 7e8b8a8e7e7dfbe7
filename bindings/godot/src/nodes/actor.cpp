#include "nodes/actor.hpp"

#include "api.g.hpp"
#include "script_call.hpp"
#include "world/world.hpp"

namespace binding {

maniple_move_def Actor::move_def(gd::Vec3 to, gd::Vec3 facing, float snap, float speed, gd::Rest options) {
  maniple_move_def def = maniple_default_move_def();
  def.to = to;
  def.facing = optional_vec3(facing);
  def.snap = snap;
  set_options(def, options);
  if (speed != 0) def.speed = speed;
  return def;
}

maniple_serial Actor::move(gd::Vec3 to, gd::Vec3 facing, float snap, float speed, const gd::Variant& owner,
                           gd::Rest options) {
  const auto group = is_ready_to("move") ? id_of("move", owner) : std::nullopt;
  if (!group.has_value()) return 0;
  maniple_move_def def = move_def(to, facing, snap, speed, options);
  def.owner = *group;
  complete(def);
  maniple_serial serial = 0;
  if (run("move", maniple_world_move, &def, &serial)) note_shape_ordered();
  return serial;
}

maniple_serial Actor::follow(const gd::Variant& target, float gap, const gd::Variant& owner,
                             gd::Rest options) {
  if (!is_ready_to("follow")) return 0;
  if (!target) {
    report_error("follow: the target is null, or has been freed");
    return 0;
  }
  const auto followed = id_of("follow", target);
  if (!followed.has_value()) return 0;
  const auto group = id_of("follow", owner);
  if (!group.has_value()) return 0;
  maniple_follow_def def = maniple_default_follow_def();
  def.target = *followed;
  def.gap = gap;
  set_options(def, options);
  def.owner = *group;
  order_shape();
  maniple_serial serial = 0;
  run("follow", maniple_world_follow, &def, &serial);
  return serial;
}

bool Actor::teleport(gd::Vec3 to) {
  if (!run("teleport", maniple_world_teleport, to)) return false;
  world()->forget_poses();
  place();
  return true;
}

std::string Actor::explain() {
  struct Names {
    std::shared_ptr<World> world;
    std::string last;
  };
  const auto name_of = [](void* context, maniple_id id) -> const char* {
    Names& names = *static_cast<Names*>(context);
    const auto member = names.world->registry().with_id(id);
    if (!member) return nullptr;
    names.last = names.world->self().call("get_path_to", member->self()).as<std::string>();
    return names.last.c_str();
  };
  Names names = {world(), ""};
  const maniple_namer namer = {name_of, &names};
  auto explanation = sized<maniple_explanation>();
  return run("explain", maniple_world_explain, &namer, &explanation) ? explanation.text : "";
}

bool Actor::refresh_mover() {
  if (mover == mover_in_world) return false;
  const bool is_set = succeeded(*this, "mover", maniple_world_set_mover(handle(), id(), mover));
  if (is_set) mover_in_world = mover;
  mover = mover_in_world;
  return is_set;
}

}  // namespace binding
