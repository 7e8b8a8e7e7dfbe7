#include "nodes/member.hpp"

#include "api.g.hpp"
#include "event.hpp"
#include "godot/class.hpp"
#include "world/world.hpp"

namespace binding {
namespace {

using gd::Variant;

constexpr const char* kNoWorld = "It has no world. Put it under a ManipleWorld, or set its world";

/// A scene that is being edited and has no world gets one from the scene that it is put in.
bool is_in_part_of_a_scene(const Variant& node) {
  if (!gd::is_editor() || !node.call("is_inside_tree").is_true()) return false;
  const Variant root = node.call("get_tree").get("edited_scene_root");
  return root.call("find_children", "*", "ManipleWorld").size() == 0;
}

}  // namespace

void Member::notified(gd::Notification what) {
  if (what == gd::Notification::enter_tree && state_ == State::outside) enter();
  if (what == gd::Notification::exit_tree && state_ != State::dismissed) leave();
  if (what == gd::Notification::internal_process) {
    self().call("set_process_internal", false);
    if (state_ == State::outside) report_error(kNoWorld);
  }
}

void Member::changed() {
  if (gd::is_editor()) {
    self().call("update_configuration_warnings");
    return;
  }
  has_changed_ = true;
  if (state_ == State::refused || state_ == State::unloaded) state_ = State::waiting;
  if (const auto own = world()) own->mark_dirty(ticket_);
  if (gd::is_inside_tree(object()) && state_ != State::dismissed && find_world() != world()) {
    leave();
    enter();
  }
}

std::vector<std::string> Member::warnings() {
  if (find_world() || is_in_part_of_a_scene(self())) return {};
  return {kNoWorld};
}

std::shared_ptr<World> Member::find_world() const {
  if (auto chosen = gd::instance_of<World>(chosen_world_.get())) return chosen;
  for (Variant node = self().call("get_parent"); node; node = node.call("get_parent")) {
    if (auto found = gd::instance_of<World>(node)) return found;
    if (const auto member = gd::instance_of<Member>(node)) return member->find_world();
  }
  return nullptr;
}

void Member::enter() {
  const auto found = find_world();
  // A script has until the next frame to give it one.
  self().call("set_process_internal", !found);
  if (!found) return;
  world_ = found;
  ticket_ = found->registry().enter(shared<Member>());
  state_ = State::waiting;
  found->mark_dirty(ticket_);
}

void Member::leave() {
  if (const auto own = world()) {
    if (is_named(id_)) remove();
    drop_id();
    own->registry().withdraw(ticket_);
    own->registry().give_up(key_);
  }
  world_.reset();
  key_ = 0;
  state_ = State::outside;
  left();
}

void Member::sync() {
  const auto own = world();
  if (!own || own->handle() == nullptr) return;
  if (state_ == State::refused && revision_tried_ != revision()) state_ = State::waiting;
  if (state_ == State::waiting) {
    revision_tried_ = revision();
    if (key_ == 0) {
      const auto path = own->self().call("get_path_to", self()).as<std::string>();
      key_ = own->registry().claim(NodeRegistry::key_of_path(path), shared<Member>());
    }
    has_changed_ = false;
    state_ = State::refused;
    maniple_id id = {};
    if (!add(id)) return;
    take_id(id);
    joined();
  }
  if (is_joined()) refresh(std::exchange(has_changed_, false));
}

bool Member::is_added(maniple_status status) {
  if (status != MANIPLE_OFF_LEVEL || maniple_last_error_cause() != MANIPLE_CAUSE_NOT_LOADED)
    return succeeded(*this, "cannot be added", status);
  state_ = State::unloaded;
  return false;
}

void Member::level_loaded() {
  if (state_ == State::unloaded) start_again();
}

void Member::adopt(const std::shared_ptr<World>& world, maniple_id id, Key wanted) {
  world_ = world;
  chosen_world_ = gd::NodeLink(world->self());
  ticket_ = world->registry().enter(shared<Member>());
  key_ = world->registry().claim(wanted, shared<Member>());
  take_id(id);
}

maniple_id Member::id_to_keep() {
  is_id_kept_ = true;
  return id_;
}

void Member::set_id(maniple_id id) {
  id_ = id;
  if (const auto own = is_id_kept_ ? world() : nullptr) own->mark_all_dirty();
}

void Member::take_id(maniple_id id) {
  set_id(id);
  state_ = State::joined;
  if (const auto own = world(); own && is_named(id)) {
    own->registry().bind(id, shared<Member>());
    own->forget_poses();
  }
}

void Member::drop_id() {
  if (const auto own = world(); own && is_named(id_)) {
    own->registry().retire(id_);
    own->forget_poses();
  }
  set_id({});
}

void Member::remove() { maniple_world_remove(handle(), id_); }

void Member::end() {
  drop_id();
  state_ = State::ended;
}

void Member::dismiss() {
  leave();
  state_ = State::dismissed;
}

void Member::start_again() {
  const auto own = world();
  if (!own) return;
  set_id({});
  state_ = State::waiting;
  own->mark_dirty(ticket_);
  left();
}

void Member::missed_by_snapshot() {
  if (is_joined() || state_ == State::unloaded) start_again();
}

maniple_world* Member::handle() const {
  const auto own = world();
  return own ? own->handle() : nullptr;
}

bool Member::is_in_world() {
  const auto own = world();
  return own && own->sync() && is_joined();
}

bool Member::is_ready_to(const char* what) {
  if (is_in_world()) return true;
  const char* cause = "it is not in its world. An earlier error says why";
  if (state_ == State::ended || state_ == State::dismissed) cause = "it has died, or has been removed";
  if (state_ == State::unloaded) cause = "the floor under it is not loaded. Call load_region first";
  if (state_ == State::outside)
    cause = "it is in no world. Put it under a ManipleWorld that is in the tree, or set its world";
  if (state_ == State::waiting)
    cause = "its world is not running. Add that to the tree, or mend its earlier error";
  report_error(std::string(what) + ": " + cause);
  return false;
}

std::optional<maniple_id> Member::id_of(const char* what, const Variant& node) const {
  if (!node) return maniple_id{};
  const auto other = gd::instance_of<Member>(node);
  if (other && other->world() == world() && is_named(other->id_)) return other->id_;
  report_error(std::string(what) + ": " + gd::describe(node) + " is not in this node's world");
  return {};
}

void Member::register_class() {
  const gd::Class<Member> type("ManipleNode", "Node3D");
  type.property("world", gd::node("ManipleWorld"), &Member::chosen_world_);
  type.method("is_in_world", &Member::is_in_world);
  type.method("check", [](Member& member) { return gd::to_strings(member.warnings()); }, {},
              {GDEXTENSION_VARIANT_TYPE_PACKED_STRING_ARRAY});
  add_generated_members(type);
}

}  // namespace binding
