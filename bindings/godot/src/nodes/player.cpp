#include "nodes/player.hpp"

#include <numbers>

#include "api.g.hpp"
#include "event.hpp"
#include "godot/class.hpp"
#include "world/world.hpp"

namespace binding {
namespace {

using gd::Variant;

/// In degrees, of the cone that holds the corners of the picture.
float cone_of(const Variant& camera) {
  constexpr int kPerspective = 0;
  constexpr int kKeepHeight = 1;
  constexpr float kHalfDegree = std::numbers::pi_v<float> / 360;
  const Variant size = camera.call("get_viewport").call("get_visible_rect").get("size");
  const auto width = size.get("x").as<float>();
  const auto height = size.get("y").as<float>();
  const float side = camera.get("keep_aspect").as<int>() == kKeepHeight ? height : width;
  if (camera.get("projection").as<int>() != kPerspective || side <= 0) return 360;
  const float half_side = std::tan(camera.get("fov").as<float>() * kHalfDegree);
  return std::atan(half_side * std::hypot(width, height) / side) / kHalfDegree;
}

}  // namespace

bool Player::add(maniple_id& id) {
  const maniple_profile own = values();
  maniple_player_def def = maniple_default_player_def();
  def.at = transform().origin;
  def.facing = gd::global_transform(pawn_object()).facing();
  def.profile = &own;
  def.user_data = key();
  def.mover = mover;
  return is_added(maniple_world_add_player(handle(), &def, &id));
}

void Player::before_step() {
  Body::before_step();
  const Variant camera = camera_.get();
  if (!camera.call("is_inside_tree").is_true()) return;
  const gd::Transform eye = gd::global_transform(camera);
  const maniple_camera_def def = {sizeof def, eye.origin, eye.turn({0, 0, -1}), cone_of(camera)};
  succeeded(*this, "camera", maniple_world_set_camera(handle(), id(), &def));
}

maniple_serial Player::lock(bool movement, bool look, float seconds) {
  maniple_lock_def def = maniple_default_lock_def();
  def.axes = {movement, look};
  def.seconds = seconds;
  maniple_serial token = 0;
  run("lock", maniple_world_lock, &def, &token);
  return token;
}

Variant Player::wake(maniple_tags tags, float grace) {
  const maniple_wake_def def = {sizeof def, tags, grace};
  auto woken = sized<maniple_wake>();
  if (!run("wake", maniple_world_wake, &def, &woken)) return {};
  Variant marker = world()->node_of(woken.marker);
  world()->forget_poses();
  place();
  return marker;
}

void Player::register_class() {
  const gd::Class<Player> type("ManiplePlayer", "ManipleBody");
  type.property("camera", gd::node("Camera3D"), &Player::camera_);

  type.method("can_move", [](Player& player) { return player.info().controls.movement; });
  type.method("can_look", [](Player& player) { return player.info().controls.look; });
  type.method("is_stunned", [](Player& player) { return player.info().is_stunned; });
  type.method("get_visibility", [](Player& player) { return player.info().visibility; });
  type.method("get_height", [](Player& player) { return player.info().height; });
  type.method("set_controls",
              [](Player& player, bool movement, bool look) {
                return player.run("set_controls", maniple_world_set_controls,
                                  maniple_controls{movement, look});
              },
              {"movement", "look"});
  type.method("lock", &Player::lock,
              {gd::optional("movement", true), gd::optional("look", false), gd::optional("seconds", 0.0)});
  type.method("unlock",
              [](Player& player, maniple_serial token) {
                return player.is_ready_to("unlock") &&
                       succeeded(player, "unlock", maniple_world_unlock(player.handle(), token));
              },
              {"token"});
  type.method("wake", &Player::wake,
              {gd::optional("tags", 0), gd::optional("grace", maniple_default_wake_def().grace)},
              gd::node("ManipleMarker"));
  add_generated_members(type);
}

}  // namespace binding
