#include "godot/instance.hpp"

namespace gd {

void Instance::report_error(const std::string& message) const {
  push_error(describe(self()) + ": " + message);
}

void Instance::attach(GDExtensionObjectPtr object) {
  static constexpr GDExtensionInstanceBindingCallbacks kNoCallbacks = {};
  object_ = object;
  held_by_godot_ = shared_from_this();
  api.object_set_instance_binding(object, api.library, this, &kNoCallbacks);
}

void Instance::detach() {
  object_ = nullptr;
  const std::shared_ptr<Instance> last = std::move(held_by_godot_);
}

std::shared_ptr<Instance> any_instance_of(const Variant& object) {
  GDExtensionObjectPtr raw = object.object();
  if (raw == nullptr) return nullptr;
  auto* instance = static_cast<Instance*>(api.object_get_instance_binding(raw, api.library, nullptr));
  return instance == nullptr ? nullptr : instance->shared_from_this();
}

bool is_editor() {
  static const bool kIsEditor = Variant::singleton("Engine").call("is_editor_hint").is_true();
  return kIsEditor;
}

Transform global_transform(const Variant& node) {
  return node.call("is_inside_tree").is_true() ? node.call("get_global_transform").as<Transform>()
                                               : Transform();
}

std::vector<Variant> children_of(const Variant& node) {
  const Variant array = node.call("get_children");
  std::vector<Variant> children(array.size());
  for (std::size_t i = 0; i < children.size(); ++i) children[i] = array.at(static_cast<std::int64_t>(i));
  return children;
}

std::string describe(const Variant& object) {
  if (object.is_a("Node")) {
    const bool has_path = object.call("is_inside_tree").is_true();
    auto name = object.call(has_path ? "get_path" : "get_name").as<std::string>();
    if (!name.empty()) return name;
  }
  return object ? object.call("get_class").as<std::string>() : "A freed node";
}

void add_free_child(const Variant& parent, const Variant& child, const char* name) {
  constexpr int kInterpolationOff = 2;
  child.set("name", name);
  child.set("top_level", true);
  child.set("physics_interpolation_mode", kInterpolationOff);
  parent.call("add_child", child, true);
}

Variant to_strings(const std::vector<std::string>& lines) {
  Variant array = Variant::empty(GDEXTENSION_VARIANT_TYPE_PACKED_STRING_ARRAY);
  for (const std::string& line : lines) array.call("append", line);
  return array;
}

}  // namespace gd
