#include "godot/direct_calls.hpp"

namespace gd {
namespace {

class EngineMethod {
 public:
  /// The hash is of the signature, as `godot --dump-extension-api` gives it. Godot goes on honouring old
  /// ones.
  EngineMethod(const char* class_name, const char* name, GDExtensionInt hash)
      : bind_(api.classdb_get_method_bind(Name(class_name).raw(), Name(name).raw(), hash)) {}

  template <class... Arguments>
  void call(GDExtensionObjectPtr object, void* result, const Arguments*... arguments) const {
    const std::array<GDExtensionConstTypePtr, sizeof...(Arguments)> pointers = {arguments...};
    if (object != nullptr) api.object_method_bind_ptrcall(bind_, object, pointers.data(), result);
  }

  template <class... Arguments>
  bool is_true(GDExtensionObjectPtr object, const Arguments*... arguments) const {
    GDExtensionBool answer = 0;
    call(object, &answer, arguments...);
    return answer != 0;
  }

 private:
  GDExtensionMethodBindPtr bind_;
};

}  // namespace

bool is_inside_tree(GDExtensionObjectPtr node) {
  static const EngineMethod kMethod("Node", "is_inside_tree", 36873697);
  return kMethod.is_true(node);
}

Transform global_transform(GDExtensionObjectPtr node_3d) {
  static const EngineMethod kMethod("Node3D", "get_global_transform", 3229777777);
  Transform transform;
  if (is_inside_tree(node_3d)) kMethod.call(node_3d, &transform);
  return transform;
}

void set_global_transform(GDExtensionObjectPtr node_3d, const Transform& transform) {
  static const EngineMethod kMethod("Node3D", "set_global_transform", 2952846383);
  kMethod.call(node_3d, nullptr, &transform);
}

void reset_physics_interpolation(GDExtensionObjectPtr node) {
  static const EngineMethod kMethod("Node", "reset_physics_interpolation", 3218959716);
  kMethod.call(node, nullptr);
}

bool is_listened_to(GDExtensionObjectPtr object, const Name& signal) {
  static const EngineMethod kHasSignal("Object", "has_signal", 2619796661);
  static const EngineMethod kHasConnections("Object", "has_connections", 2619796661);
  return kHasSignal.is_true(object, signal.raw()) && kHasConnections.is_true(object, signal.raw());
}

/// The object is not notified through a variant, which would take a new RefCounted's first reference and free
/// it.
void post_initialise(GDExtensionObjectPtr object) {
  static const EngineMethod kMethod("Object", "notification", 4023243586);
  const std::int64_t what = 0;
  const GDExtensionBool reversed = 0;
  kMethod.call(object, nullptr, &what, &reversed);
}

}  // namespace gd
