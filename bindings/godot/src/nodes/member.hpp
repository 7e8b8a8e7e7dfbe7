// ManipleNode: a node that stands for one thing in a world.
#pragma once

#include <maniple/maniple.h>

#include <optional>

#include "godot/instance.hpp"
#include "status.hpp"
#include "world/node_registry.hpp"

namespace binding {

class World;

class Member : public gd::Instance {
 public:
  static void register_class();
  /// The id of a node that was given as an argument. It names nothing for null; and there is none, and an
  /// error, for a node that is not in this world.
  std::optional<maniple_id> id_of(const char* what, const gd::Variant& node) const;

  virtual maniple_kind kind() const = 0;
  virtual Stage stage() const { return Stage::scenery; }
  virtual std::optional<maniple_profile> profile() const { return {}; }

  maniple_id id() const { return id_; }
  /// The same, for a node that keeps it. All nodes are refreshed whenever this id changes from now on.
  maniple_id id_to_keep();
  bool is_joined() const { return state_ == State::joined; }

  /// Adds it to its world if it is waiting, or else passes on what has changed.
  void sync();
  /// The next five hooks are called only while the node is in its world.
  virtual void before_step() {}
  virtual void on_event(const maniple_event& /*event*/) {}
  virtual void after_step() {}
  /// Moves what Godot collides, for a frame of this length.
  virtual void drive(float /*seconds*/) {}
  /// Draws the node, interpolated by `share` from the previous tick to the latest.
  virtual void draw(float /*share*/) {}

  void take_id(maniple_id id);
  void forget_id() { id_ = {}; }
  /// Called when the world has stopped, or was restored to a tick before this node was added.
  void start_again();
  /// More of the level may be loaded now.
  void level_loaded();
  virtual void missed_by_snapshot();
  /// Called once the node has its id in the restored world, to take its state from there.
  virtual void restored() {}

  void notified(gd::Notification what) override;
  void changed() override;
  std::vector<std::string> warnings() override;

 protected:
  /// False, with an error, if the thing cannot be added.
  virtual bool add(maniple_id& id) = 0;
  /// For `add`. It is no error that the floor is not loaded: the node then waits for it.
  bool is_added(maniple_status status);
  /// The revision of the node's profile. A node that was refused is tried again when the revision changes.
  virtual std::uint64_t revision() const { return 0; }
  /// Called after the node has been added to its world.
  virtual void joined() {}
  /// Called when this node has changed, or a profile, or an id that nodes keep.
  virtual void refresh(bool /*has_changed*/) {}
  virtual void remove();
  /// Called after the node has left its world.
  virtual void left() {}

  std::shared_ptr<World> world() const { return world_.lock(); }
  maniple_world* handle() const;
  Key key() const { return key_; }
  gd::Transform transform() const { return gd::global_transform(object()); }

  /// Brings the world up to date. False, with an error, unless this node is then in it.
  bool is_ready_to(const char* what);
  /// Calls a C function with the world and this node's id.
  template <class Function, class... Arguments>
  bool run(const char* what, Function function, Arguments... arguments) {
    return is_ready_to(what) && succeeded(*this, what, function(handle(), id_, arguments...));
  }
  /// The same for an info, which is all zeros, with no error, if the thing is not there.
  template <class Info>
  Info ask(maniple_status (*function)(maniple_world*, maniple_id, Info*)) const {
    auto info = sized<Info>();
    if (is_named(id_)) function(handle(), id_, &info);
    return info;
  }
  /// `ask`, after bringing the world up to date.
  template <class Info>
  Info ask_now(maniple_status (*function)(maniple_world*, maniple_id, Info*)) {
    is_in_world();
    return ask(function);
  }
  bool is_in_world();

  /// Makes this the node of an id that already exists. Call this before it enters the tree.
  void adopt(const std::shared_ptr<World>& world, maniple_id id, Key wanted);
  /// The node's id was removed, though events about it may still come.
  void drop_id();
  /// The node's id was removed, and only a restore brings it back.
  void end();
  /// Takes it out of its world for good.
  void dismiss();

 private:
  friend class ScriptCall;

  enum class State : std::uint8_t { outside, waiting, joined, refused, unloaded, ended, dismissed };

  std::shared_ptr<World> find_world() const;
  void enter();
  void leave();
  void set_id(maniple_id id);

  gd::NodeLink chosen_world_;

  std::weak_ptr<World> world_;
  NodeRegistry::Ticket ticket_ = {};
  State state_ = State::outside;
  Key key_ = 0;
  maniple_id id_ = {};
  bool is_id_kept_ = false;
  bool has_changed_ = false;
  std::uint64_t revision_tried_ = 0;
};

}  // namespace binding
