// A world's life: its level, its start and its end.
#include "world/world.hpp"

#include <utility>

#include "nodes/body.hpp"
#include "profile.hpp"
#include "status.hpp"
#include "world/jobs.hpp"

namespace binding {

using gd::Variant;

void World::notified(gd::Notification what) {
  switch (what) {
    case gd::Notification::enter_tree:
      is_in_tree_ = true;
      self().call("set_process_internal", true);
      self().call("set_physics_process_internal", true);
      break;
    case gd::Notification::exit_tree:
      is_in_tree_ = false;
      stop();
      break;
    case gd::Notification::internal_physics_process:
      if (sync() && steps_itself_) advance(self().call("get_physics_process_delta_time").as<double>());
      break;
    case gd::Notification::internal_process:
      if (sync() && steps_itself_) {
        const double since_physics =
            Variant::singleton("Engine").call("get_physics_interpolation_fraction").as<double>() *
            self().call("get_physics_process_delta_time").as<double>();
        draw(static_cast<float>((owed_seconds_ + since_physics) / tick_seconds_));
      }
      break;
    default: break;
  }
}

void World::changed() {
  if (handle_ == nullptr) has_tried_ = false;
  if (gd::is_editor()) self().call("update_configuration_warnings");
}

std::vector<std::string> World::warnings() {
  std::vector<std::string> warnings;
  if (source_ < 0 || source_ > static_cast<int>(LevelSource::baked_file)) {
    warnings.emplace_back("level_source is not one of Maniple.LevelSource");
  } else if (source_ == static_cast<int>(LevelSource::baked_file)) {
    if (!Variant::singleton("ClassDB")
             .call("class_call_static", "FileAccess", "file_exists", baked_file_)
             .is_true())
      warnings.push_back("baked_file \"" + baked_file_ +
                         "\" does not exist. Choose an .mlevel file, and have exports include *.mlevel");
  } else if (gd::is_editor() && !level_root_.get() && gd::children_of(self()).empty()) {
    warnings.emplace_back("It has no level. Put the floor and the walls under it, or set level_root");
  }
  if (def_.tick_rate < 1 || def_.tick_rate > 1000) warnings.emplace_back("tick_rate must be from 1 to 1000");
  return warnings;
}

bool World::sync() {
  if (is_in_tree_ && !std::exchange(has_tried_, true)) start();
  if (const std::uint64_t changes = Profile::changes_in_use();
      std::exchange(profiles_seen_, changes) != changes)
    mark_all_dirty();
  // A soldier's scene may bring more nodes with it.
  while (handle_ != nullptr && !std::exchange(is_settled_, true)) {
    while (const auto member = registry_.take_out_of_date()) member->sync();
  }
  return handle_ != nullptr;
}

void World::mark_dirty(NodeRegistry::Ticket node) {
  registry_.mark_out_of_date(node);
  is_settled_ = false;
}

void World::mark_all_dirty() {
  registry_.mark_all_out_of_date();
  is_settled_ = false;
}

bool World::is_ready_to(const char* what) {
  if (sync()) return true;
  report_error(std::string(what) + ": the world is not running. " +
               (is_in_tree_ ? "An earlier error says why" : "Add it to the tree first"));
  return false;
}

void World::start() {
  static std::uint64_t runs = 0;
  if (const auto found = warnings(); !found.empty()) {
    report_error(found.front());
    return;
  }
  if (!(source_ == static_cast<int>(LevelSource::baked_file) ? load_level() : make_level())) return;
  maniple_world_def def = def_;
  def.terrain = level_;
  if (is_threaded_) def.parallel_for = worker_threads();
  if (!succeeded(*this, "cannot start", maniple_world_create(&def, &handle_))) {
    maniple_terrain_destroy(std::exchange(level_, nullptr));
    return;
  }
  run_ = ++runs;
  tick_seconds_ = 1.0 / def.tick_rate;
  owed_seconds_ = 0;
  mark_all_dirty();
}

void World::stop() {
  has_tried_ = false;
  if (handle_ == nullptr) return;
  maniple_world_destroy(std::exchange(handle_, nullptr));
  maniple_terrain_destroy(std::exchange(level_, nullptr));
  forget_poses();
  registry_.forget_ids();
  debug_view_.clear();
  // The nodes that are left are elsewhere in the tree, and wait for the next start.
  for (const auto& member : registry_.all()) member->start_again();
}

LevelMesh World::gather(const Variant& root, Gathering gathering) const {
  std::vector<GDExtensionObjectPtr> pawns;
  for (const auto& member : registry_.all()) {
    if (const auto* body = dynamic_cast<const Body*>(member.get())) pawns.push_back(body->pawn_object());
  }
  return {root, gathering, static_cast<LevelSource>(source_), collision_mask_, std::move(pawns)};
}

bool World::make_level() {
  const Variant root = level_root_.get() ? level_root_.get() : self();
  const LevelMesh gathered = gather(root, Gathering::level);
  if (gathered.is_empty()) {
    const bool wants_meshes = source_ == static_cast<int>(LevelSource::meshes);
    report_error(std::string("there is no level: no ") +
                 (wants_meshes ? "visible mesh" : "static collider in collision_mask") + " is under " +
                 gd::describe(root) + ". Add a floor, or change level_root or level_source");
    return false;
  }
  if (!gathered.fault().empty()) {
    report_error("cannot make the level: " + gathered.fault());
    return false;
  }
  maniple_level_def def = maniple_default_level_def();
  def.cell = cell_;
  if (is_threaded_) def.parallel_for = worker_threads();
  return succeeded(*this, "cannot make the level", gathered.make_level(def, &level_));
}

/// Loads from bytes, since in an exported game the file is inside a pack.
bool World::load_level() {
  Variant file =
      Variant::singleton("ClassDB").call("class_call_static", "FileAccess", "get_file_as_bytes", baked_file_);
  maniple_baked_def def = maniple_default_baked_def();
  if (is_threaded_) def.parallel_for = worker_threads();
  return succeeded(*this, baked_file_.c_str(), maniple_load_baked_bytes(bytes_in(file), &def, &level_));
}

Variant World::node_of(maniple_id id) const {
  if (!is_named(id)) return {};
  std::shared_ptr<Member> member = registry_.with_id(id);
  std::uint64_t user_data = 0;
  if (!member && !registry_.is_bound(id) && maniple_world_user_data(handle_, id, &user_data) == MANIPLE_OK)
    member = registry_.with_user_data(user_data);
  return member ? member->self() : Variant();
}

}  // namespace binding
