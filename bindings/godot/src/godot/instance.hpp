// The C++ half of an object of one of the extension's classes.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "godot/direct_calls.hpp"
#include "godot/variant.hpp"

namespace gd {

/// Those of Godot's notifications that the extension heeds.
enum class Notification : std::int16_t {
  enter_tree = 10,
  exit_tree = 11,
  internal_process = 25,
  internal_physics_process = 26,
  transform_changed = 2000,
};

/// Any call into Godot may run a script that frees any node. So an instance outlives its object for as long
/// as a call on it is under way, or a pointer to it is held; `self()` is then null.
class Instance : public std::enable_shared_from_this<Instance> {
 public:
  virtual ~Instance() = default;

  Variant self() const { return Variant::of_object(object_); }
  GDExtensionObjectPtr object() const { return object_; }

  /// Never called in the editor.
  virtual void notified(Notification /*what*/) {}
  /// One of its properties has been set.
  virtual void changed() {}
  /// What the editor shows as a node's configuration warnings.
  virtual std::vector<std::string> warnings() { return {}; }

  /// Pushes an error that starts with the node's path, or with the class of what has none.
  void report_error(const std::string& message) const;

  void attach(GDExtensionObjectPtr object);
  void detach();

 protected:
  template <class Self>
  std::shared_ptr<Self> shared() {
    return std::static_pointer_cast<Self>(shared_from_this());
  }

 private:
  GDExtensionObjectPtr object_ = nullptr;
  std::shared_ptr<Instance> held_by_godot_;
};

std::shared_ptr<Instance> any_instance_of(const Variant& object);

/// Null unless the object is of that class of the extension's.
template <class Self>
std::shared_ptr<Self> instance_of(const Variant& object) {
  return std::dynamic_pointer_cast<Self>(any_instance_of(object));
}

bool is_editor();

/// The identity outside the tree, where a node has no global transform.
Transform global_transform(const Variant& node);
std::vector<Variant> children_of(const Variant& node);
/// A node's path, or else its name or its class.
std::string describe(const Variant& object);
/// Adds a child that stays where it is put whatever its parent does, and that Godot does not interpolate.
void add_free_child(const Variant& parent, const Variant& child, const char* name);
Variant to_strings(const std::vector<std::string>& lines);

}  // namespace gd
