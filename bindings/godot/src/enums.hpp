// Maniple's enumerations, as constants of the class `Maniple` and as types for the inspector.
#pragma once

#include <string>
#include <vector>

#include "godot/type.hpp"

namespace binding {

struct Enumeration {
  std::string name;
  std::vector<const char*> words;
};

/// Generated from the API's description.
std::vector<Enumeration> library_enumerations();

/// The type of one of the enumerations, such as "Shape".
gd::Type enum_type(const std::string& enumeration);
/// A set of its enumerators, with a bit for each.
gd::Type flags_type(const std::string& enumeration);

template <class Value>
gd::Type plain_type() {
  return {gd::variant_type<Value>()};
}

inline gd::Type tags_type() { return {.hint = gd::Hint::navigation_layers}; }
inline gd::Type metres(const std::string& from_to) { return gd::range(from_to + ",0.01", "suffix:m"); }
inline gd::Type bytes() { return {GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY}; }
inline gd::Type points() { return {GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY}; }

void register_enums();

}  // namespace binding
