#include "nodes/squad.hpp"

#include "nodes/actor_class.hpp"
#include "nodes/unit.hpp"
#include "world/world.hpp"

namespace binding {
namespace {

using gd::Variant;

/// The scene's own ManipleUnit, or else a new one at its origin.
std::shared_ptr<Unit> unit_in(const Variant& root) {
  if (auto unit = gd::instance_of<Unit>(root)) return unit;
  const Variant found = root.call("find_children", "*", "ManipleUnit", true, false);
  if (found.size() > 0) return gd::instance_of<Unit>(found.at(0));
  const Variant made = Variant::create("ManipleUnit");
  made.set("name", "ManipleUnit");
  root.call("add_child", made);
  return gd::instance_of<Unit>(made);
}

bool is_3d(const Variant& scene) {
  const Variant root = scene.call("instantiate");
  const bool has_place = root.is_a("Node3D");
  if (root) gd::api.object_destroy(root.object());
  return has_place;
}

}  // namespace

maniple_squad_def Squad::def_with(const maniple_profile& profile) const {
  maniple_squad_def def = def_;
  def.at = transform().origin;
  def.facing = transform().facing();
  def.profile = &profile;
  def.user_data = key();
  def.mover = mover;
  def.tactics = &tactics_;
  return def;
}

std::vector<std::string> Squad::warnings() {
  std::vector<std::string> warnings = Member::warnings();
  const maniple_profile own = values();
  const maniple_squad_def def = def_with(own);
  note(warnings, maniple_squad_def_check(&def));
  if (def_.count > 0 && !soldier_scene_ && !soldier_mesh_)
    warnings.emplace_back("Nothing shows its soldiers. Give it a soldier_scene or a soldier_mesh");
  if (def_.count > 0 && !soldier_scene_ && mover != MANIPLE_MOVER_SIMULATED)
    warnings.emplace_back("Only a soldier with a node can be moved by Godot. Give it a soldier_scene");
  return warnings;
}

bool Squad::add(maniple_id& id) {
  if (def_.count > 0 && !soldier_scene_ && mover != MANIPLE_MOVER_SIMULATED) {
    report_error("cannot be added: " + warnings().back());
    return false;
  }
  if (soldier_scene_ && !is_3d(soldier_scene_)) {
    report_error("cannot be added: the root of soldier_scene must be a Node3D, such as a CharacterBody3D");
    return false;
  }
  const maniple_profile own = values();
  const maniple_squad_def def = def_with(own);
  return is_added(maniple_world_add_squad(handle(), &def, &id));
}

void Squad::joined() {
  mover_in_world = mover;
  note_shape_ordered();
  make_soldiers();
  place();
}

std::vector<maniple_id> Squad::soldiers() const {
  const auto ids = items(ask(maniple_world_squad).soldiers);
  return {ids.begin(), ids.end()};
}

std::vector<std::shared_ptr<Unit>> Squad::units() const {
  std::vector<std::shared_ptr<Unit>> units;
  for (const maniple_id soldier : soldiers()) {
    if (auto unit = std::dynamic_pointer_cast<Unit>(world()->registry().with_id(soldier)))
      units.push_back(std::move(unit));
  }
  return units;
}

void Squad::make_soldiers() {
  if (!soldier_scene_) return;
  std::erase_if(made_, [](const std::weak_ptr<Unit>& unit) { return unit.expired(); });
  std::size_t number = 0;
  for (const maniple_id soldier : soldiers()) {
    ++number;
    // The previous soldier's script may have done anything.
    if (!is_joined()) return;
    if (!world()->registry().with_id(soldier) && !make_soldier(soldier, number)) return;
  }
}

bool Squad::make_soldier(maniple_id soldier, std::size_t number) {
  std::uint64_t user_data = 0;
  if (maniple_world_user_data(handle(), soldier, &user_data) != MANIPLE_OK) return true;
  const Variant root = soldier_scene_.call("instantiate");
  if (!root.is_a("Node3D") || !is_joined()) {
    root.call("queue_free");
    return false;
  }
  const std::shared_ptr<Unit> unit = unit_in(root);
  made_.push_back(unit);
  root.set("name", "Soldier" + std::to_string(number));
  root.set("top_level", true);
  if (const Pose* pose = world()->pose(soldier)) root.set("position", pose->position);
  // A soldier that a snapshot has brought back has its key already.
  unit->serve(world(), soldier, user_data == key() ? key() + number : user_data, root, profile_resource);
  self().call("add_child", root, true);
  unit->place();
  return true;
}

void Squad::list_crowd() {
  in_crowd_.clear();
  if (!soldier_mesh_) return;
  in_crowd_ = soldiers();
  const auto own = world();
  std::erase_if(in_crowd_, [&](maniple_id soldier) { return own->registry().with_id(soldier) != nullptr; });
}

void Squad::refresh(bool has_changed) {
  if (refresh_mover()) {
    for (const auto& unit : units()) unit->take_mover();
  }
  if (!has_changed || !is_joined()) return;
  succeeded(*this, "tactics", maniple_world_set_tactics(handle(), id(), &tactics_));
  list_crowd();
  crowd_.set_mesh(self(), soldier_mesh_);
}

void Squad::complete(maniple_move_def& def) {
  def.formation = def_.formation;
  def.per_row = def_.per_row;
}

/// A new shape waits for the step, so that a change of shape and then a move make one order, not two.
void Squad::before_step() { order_shape(); }

void Squad::order_shape_unless_in(const maniple_move_def& coming) {
  const Shape then = {coming.formation == MANIPLE_UNSET ? ordered_shape_.formation : coming.formation,
                      coming.per_row == MANIPLE_UNSET ? ordered_shape_.per_row : coming.per_row};
  if (then == shape()) return;
  note_shape_ordered();
  const maniple_squad_info squad = ask(maniple_world_squad);
  if (squad.soldiers.count > 0) move(squad.anchor, squad.facing, 0, 0, {}, {});
}

void Squad::after_step() {
  const maniple_squad_info squad = ask(maniple_world_squad);
  previous_commander_ = std::exchange(commander_, squad.commander);
  facing_ = gd::levelled(squad.facing);
}

void Squad::draw(float share) {
  crowd_.draw(*world(), in_crowd_, share);
  const gd::Vec3 at = gd::mix(previous_commander_, commander_, share);
  gd::set_global_transform(object(), gd::Transform::upright(at, facing_));
}

void Squad::place() {
  constexpr int kInterpolationOff = 2;
  for (const auto& unit : units()) unit->place();
  crowd_.set_mesh(self(), soldier_mesh_);
  if (!is_joined()) return;
  self().set("physics_interpolation_mode", kInterpolationOff);
  list_crowd();
  after_step();
  previous_commander_ = commander_;
  draw(1);
}

void Squad::restored() {
  const maniple_squad_info squad = ask(maniple_world_squad);
  def_.formation = squad.formation;
  def_.per_row = squad.per_row;
  note_shape_ordered();
  tactics_ = ask(maniple_world_tactics);
  make_soldiers();
  place();
}

/// Enlisted units have nodes of their own, so they are discharged and stay in the world.
void Squad::remove() {
  for (const auto& unit : units()) {
    if (!unit->is_made_by_squad()) maniple_world_discharge(handle(), unit->id());
  }
  Member::remove();
}

void Squad::left() {
  for (const auto& made : std::exchange(made_, {})) {
    if (const auto unit = made.lock(); unit && unit->is_made_by_squad()) unit->free_pawn();
  }
  in_crowd_.clear();
  crowd_.set_mesh(self(), {});
}

Variant Squad::soldier_nodes() {
  Variant array = Variant::array_of("ManipleUnit");
  if (!is_in_world()) return array;
  for (const auto& unit : units()) array.call("append", unit->self());
  return array;
}

Variant Squad::positions() {
  std::vector<gd::Vec3> found;
  if (!is_in_world()) return Variant::packed<gd::Vec3>(found);
  const auto own = world();
  for (const maniple_id soldier : soldiers()) {
    if (const Pose* pose = own->pose(soldier)) found.push_back(pose->position);
  }
  return Variant::packed<gd::Vec3>(found);
}

void Squad::register_class() {
  const gd::Class<Squad> type("ManipleSquad", "ManipleNode");
  add_squad_def_properties(type, &Squad::def_);
  register_basics(type);
  type.property("soldier_scene", gd::counted("PackedScene"), &Squad::soldier_scene_);
  type.property("soldier_mesh", gd::counted("Mesh"), &Squad::soldier_mesh_);
  add_tactics_properties(type, &Squad::tactics_);

  register_orders(type);

  type.method("get_soldiers", &Squad::soldier_nodes, {}, gd::array_of("ManipleUnit"));
  type.method("get_positions", &Squad::positions, {}, points());
  type.method(
      "get_slots",
      [](Squad& squad) { return Variant::packed(items(squad.ask_now(maniple_world_squad).slots)); }, {},
      points());
  type.method(
      "get_stance", [](Squad& squad) { return squad.ask_now(maniple_world_squad).stance; }, {},
      enum_type("Stance"));
  type.method(
      "get_crowd", [](Squad& squad) { return squad.is_in_world() ? squad.crowd_.node() : Variant(); }, {},
      gd::node("MultiMeshInstance3D"));
  add_generated_members(type);
}

}  // namespace binding
