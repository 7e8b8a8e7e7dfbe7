// How a property, an argument or a result is described to GDScript and to the inspector.
#pragma once

#include <string>
#include <type_traits>

#include "godot/variant.hpp"

namespace gd {

/// Those of Godot's `PropertyHint` that the extension uses.
enum class Hint : std::uint8_t {
  none = 0,
  range = 1,
  choice = 2,
  flags = 6,
  physics_layers = 11,
  navigation_layers = 12,
  file = 13,
  resource = 17,
  array = 31,
  node = 34,
};

struct Type {
  VariantType variant = GDEXTENSION_VARIANT_TYPE_NIL;  ///< With null, it is taken from the C++ type.
  Hint hint = Hint::none;
  std::string hint_text = {};
  std::string class_name = {};  ///< Of an object, or of an enumeration.
};

/// A slider over the values that are usual. `more` is as in @export_range: "or_greater", "suffix:m".
inline Type range(const std::string& from_to_step, const std::string& more = "") {
  return {.hint = Hint::range, .hint_text = more.empty() ? from_to_step : from_to_step + "," + more};
}
inline Type node(const char* name) { return {GDEXTENSION_VARIANT_TYPE_OBJECT, Hint::node, name, name}; }
/// A Resource, or any other RefCounted.
inline Type counted(const char* name) {
  return {GDEXTENSION_VARIANT_TYPE_OBJECT, Hint::resource, name, name};
}
inline Type array_of(const char* name) { return {GDEXTENSION_VARIANT_TYPE_ARRAY, Hint::array, name}; }

template <class Value>
constexpr VariantType variant_type() {
  if (std::is_same_v<Value, bool>) return GDEXTENSION_VARIANT_TYPE_BOOL;
  if (std::is_integral_v<Value>) return GDEXTENSION_VARIANT_TYPE_INT;
  if (std::is_floating_point_v<Value>) return GDEXTENSION_VARIANT_TYPE_FLOAT;
  if (std::is_same_v<Value, std::string>) return GDEXTENSION_VARIANT_TYPE_STRING;
  if (std::is_same_v<Value, Vec3>) return GDEXTENSION_VARIANT_TYPE_VECTOR3;
  if (std::is_same_v<Value, Aabb>) return GDEXTENSION_VARIANT_TYPE_AABB;
  return GDEXTENSION_VARIANT_TYPE_NIL;
}

template <class Value>
Value from_variant(const Variant& variant) {
  if constexpr (std::is_same_v<Value, Variant> || std::is_same_v<Value, NodeLink>) {
    return Value(variant);
  } else {
    return variant.as<Value>();
  }
}

template <class Value>
Variant to_variant(const Value& value) {
  if constexpr (std::is_same_v<Value, NodeLink>) {
    return value.get();
  } else {
    return value;
  }
}

}  // namespace gd
