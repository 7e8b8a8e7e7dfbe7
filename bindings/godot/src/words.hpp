// Maniple's enumerations, as constants of the class `Maniple` and as types for the inspector.
#pragma once

#include <string>

#include "godot/type.hpp"

namespace binding {

/// The type of one of the enumerations, such as "Shape".
gd::Type choice(const std::string& enumeration);
/// A set of its enumerators, with a bit for each.
gd::Type choices(const std::string& enumeration);

inline gd::Type tags() { return {.hint = gd::Hint::navigation_layers}; }
inline gd::Type metres(const std::string& from_to) { return gd::range(from_to + ",0.01", "suffix:m"); }
inline gd::Type seconds(const std::string& from_to) { return gd::range(from_to + ",0.01", "suffix:s"); }
inline gd::Type speed(const std::string& from_to) { return gd::range(from_to + ",0.01", "suffix:m/s"); }
inline gd::Type bytes() { return {GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY}; }
inline gd::Type points() { return {GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY}; }

void register_words();

}  // namespace binding
