#include "nodes/body.hpp"

#include "nodes/actor_class.hpp"
#include "world/world.hpp"

namespace binding {

using gd::Transform;
using gd::Variant;
using gd::Vec3;

GDExtensionObjectPtr Body::pawn_object() const {
  if (auto* chosen = chosen_pawn.object()) return chosen;
  return default_pawn_ != nullptr ? default_pawn_ : find_default_pawn();
}

GDExtensionObjectPtr Body::find_default_pawn() const {
  const Variant parent = self().call("get_parent");
  return parent.is_a("CharacterBody3D") ? parent.object() : object();
}

void Body::notified(gd::Notification what) {
  if (what == gd::Notification::enter_tree) default_pawn_ = find_default_pawn();
  if (what == gd::Notification::exit_tree) default_pawn_ = nullptr;
  Actor::notified(what);
}

std::vector<std::string> Body::warnings() {
  std::vector<std::string> warnings = Member::warnings();
  const maniple_profile own = values();
  note(warnings, maniple_profile_check(&own));
  if (mover == MANIPLE_MOVER_HOST_COLLIDES && !is_steered_by_game() && !pawn().is_a("CharacterBody3D"))
    warnings.emplace_back(
        "Nothing moves it. Put it under a CharacterBody3D, or switch auto_drive off and move it by "
        "get_velocity()");
  if (pawn().object() != self().object() && !pawn().call("is_ancestor_of", self()).is_true())
    warnings.emplace_back("Its pawn must be one of its ancestors");
  return warnings;
}

void Body::joined() {
  mover_in_world = mover;
  choose_interpolation(mover == MANIPLE_MOVER_SIMULATED);
  place();
}

void Body::refresh(bool /*has_changed*/) {
  if (refresh_mover()) take_mover();
}

void Body::left() { choose_interpolation(false); }

void Body::take_mover() {
  const bool was_drawn = own_interpolation_.has_value();
  mover = mover_in_world = ask(maniple_world_body).mover;
  choose_interpolation(mover == MANIPLE_MOVER_SIMULATED);
  // It was drawn up to a tick behind its body.
  if (was_drawn) place();
}

void Body::restored() {
  take_mover();
  place();
}

void Body::choose_interpolation(bool is_simulated) {
  constexpr int kOff = 2;
  const char* mode = "physics_interpolation_mode";
  if (is_simulated && !own_interpolation_.has_value()) {
    own_interpolation_ = pawn().get(mode).as<int>();
    pawn().set(mode, kOff);
  } else if (!is_simulated && own_interpolation_.has_value()) {
    pawn().set(mode, *own_interpolation_);
    own_interpolation_.reset();
  }
}

void Body::put(Vec3 feet, Vec3 facing) const {
  auto* moved = pawn_object();
  if (!gd::is_inside_tree(moved)) return;
  const Transform now = gd::global_transform(moved);
  Transform to = Transform::upright(feet, facing, now.scale());
  // Measuring the scale rounds it, which must not add up from frame to frame.
  if (to.has_basis_of(now)) to.rows = now.rows;
  if (moved != object()) to.origin = feet - to.turn(now.to_local(transform().origin));
  if (to != now) gd::set_global_transform(moved, to);
}

void Body::place() {
  if (!is_named(id())) return;
  const maniple_body_info body = ask(maniple_world_body);
  put(body.position, gd::levelled(body.facing));
  if (pawn_object() != object() && pawn().is_a("CharacterBody3D")) pawn().set("velocity", Vec3{});
  gd::reset_physics_interpolation(pawn_object());
}

void Body::draw(float share) {
  if (mover_in_world != MANIPLE_MOVER_SIMULATED) return;
  if (const Pose* pose = world()->pose(id())) put(pose->position_at(share), pose->facing_at(share));
}

void Body::before_step() {
  if (mover_in_world == MANIPLE_MOVER_SIMULATED) return;
  const bool is_turned_by_game = is_steered_by_game() || mover_in_world == MANIPLE_MOVER_HOST_NAVIGATES;
  const Vec3 facing = is_turned_by_game ? gd::global_transform(pawn_object()).facing() : Vec3{};
  const maniple_status status = maniple_world_report(handle(), id(), transform().origin, facing);
  // A pawn that has fallen out of the world would otherwise fill the log.
  if (!std::exchange(was_report_refused_, status != MANIPLE_OK)) succeeded(*this, "its position", status);
}

void Body::drive(float seconds) {
  if (mover_in_world != MANIPLE_MOVER_HOST_COLLIDES || is_steered_by_game()) return;
  const Variant moved = pawn();
  const maniple_body_info body = ask(maniple_world_body);
  if (!moved.is_a("CharacterBody3D") || body.readiness == MANIPLE_READINESS_FLOOR_MISSING) return;
  if (body.readiness == MANIPLE_READINESS_ON_LINK) {
    // A link leads up ladders and through ledges, so nothing collides and nothing falls.
    moved.set("velocity", Vec3{});
    put(transform().origin + body.velocity * seconds, gd::levelled(body.facing));
    return;
  }
  put(transform().origin, gd::levelled(body.facing));
  Vec3 velocity = {body.velocity.x, 0, body.velocity.z};
  if (!moved.call("is_on_floor").is_true())
    velocity.y = moved.get("velocity").as<Vec3>().y + moved.call("get_gravity").as<Vec3>().y * seconds;
  // move_and_slide goes by the engine's frame, which is not `seconds` long when a script steps the world.
  const bool is_physics = Variant::singleton("Engine").call("is_in_physics_frame").is_true();
  const auto frame =
      moved.call(is_physics ? "get_physics_process_delta_time" : "get_process_delta_time").as<float>();
  if (frame <= 0) return;
  moved.set("velocity", velocity * (seconds / frame));
  moved.call("move_and_slide");
  moved.set("velocity", moved.get("velocity").as<Vec3>() * (frame / seconds));
}

void Body::register_class() {
  const gd::Class<Body> type("ManipleBody", "ManipleNode");
  register_basics(type);
  type.property("pawn", gd::node("Node3D"), &Body::chosen_pawn);
  type.method("get_velocity", [](Body& body) { return body.info().velocity; });
  type.method("get_facing", [](Body& body) { return body.info().facing; });
  type.method("get_safe_position", [](Body& body) { return body.info().safe_position; });
  type.method("get_readiness", [](Body& body) { return body.info().readiness; }, {}, enum_type("Readiness"));
  add_generated_members(type);
}

}  // namespace binding
