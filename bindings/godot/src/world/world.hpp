// ManipleWorld: a level, the simulation on it, and the clock that steps it.
#pragma once

#include <maniple/maniple.h>

#include "godot/instance.hpp"
#include "world/debug_view.hpp"
#include "world/level_mesh.hpp"
#include "world/node_registry.hpp"
#include "world/pose_table.hpp"

namespace gd {
template <class Self>
class Class;
}

namespace binding {

struct Event;

class World : public gd::Instance {
 public:
  static void register_class();

  /// Null unless it is running.
  maniple_world* handle() const { return handle_; }
  NodeRegistry& registry() { return registry_; }

  /// Starts the world if it has not started, and brings it up to date with its nodes. False if it cannot run.
  /// Doing this as late as possible lets a script build a level, or place a node, after adding it to the
  /// tree.
  bool sync();
  /// A node has come, or has changed.
  void mark_dirty(NodeRegistry::Ticket node);
  /// Something has changed that any node may depend on.
  void mark_all_dirty();
  /// Bodies have been added, removed or put elsewhere.
  void forget_poses() { poses_.forget(); }

  /// Null for a body that is gone. It is good until the next call.
  const Pose* pose(maniple_id body) { return poses_.find(handle_, body); }
  /// The node of an id; for a soldier that has none, that of its squad.
  gd::Variant node_of(maniple_id id) const;
  LevelMesh gather(const gd::Variant& root, Gathering gathering) const;

  void notified(gd::Notification what) override;
  void changed() override;
  std::vector<std::string> warnings() override;

 private:
  friend class ScriptCall;

  void start();
  void stop();
  bool make_level();
  bool load_level();

  void advance(double seconds);
  void tick();
  void step();
  void draw(float share);
  std::vector<Event> take_events();
  void publish(std::span<const Event> events);

  /// `sync`, with an error if the world cannot run.
  bool is_ready_to(const char* what);
  bool restore(const gd::Variant& snapshot);
  void rebind(maniple_kind kind);
  gd::Variant move_together(const gd::Variant& nodes, gd::Vec3 to, gd::Vec3 facing, float snap, float speed,
                            std::span<const gd::Variant> options);
  bool write_baked(const std::string& path);
  template <class Answer>
  bool answer(const char* what, const gd::Variant& event, std::initializer_list<maniple_event_kind> kinds,
              Answer give);
  static void register_methods(const gd::Class<World>& type);

  std::int32_t source_ = 0;
  gd::NodeLink level_root_;
  std::uint32_t collision_mask_ = ~0U;
  std::string baked_file_;
  float cell_ = 0;
  maniple_world_def def_ = maniple_default_world_def();
  bool is_threaded_ = true;
  bool steps_itself_ = true;
  std::uint32_t debug_layers_ = 0;

  maniple_terrain* level_ = nullptr;
  maniple_world* handle_ = nullptr;
  std::uint64_t run_ = 0;  ///< No other start of any world has this number.
  bool is_in_tree_ = false;
  bool has_tried_ = false;
  bool is_settled_ = false;
  bool is_stepping_ = false;
  std::uint64_t profiles_seen_ = 0;
  double tick_seconds_ = 1;
  double owed_seconds_ = 0;  ///< Of physics time since the last tick.

  NodeRegistry registry_;
  PoseTable poses_;
  DebugView debug_view_;
};

}  // namespace binding
