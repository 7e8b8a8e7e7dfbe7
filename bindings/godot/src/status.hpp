// Small conversions between the C API and Godot.
#pragma once

#include <maniple/maniple.h>

#include "godot/instance.hpp"

namespace binding {

/// Pushes an error for any failure but a late answer, which is ordinary.
inline bool succeeded(const gd::Instance& caller, const char* what, maniple_status status) {
  if (status != MANIPLE_OK && status != MANIPLE_STALE_REQUEST)
    caller.report_error(std::string(what) + ": " + maniple_last_error_reason());
  return status == MANIPLE_OK;
}

/// Adds the cause of a failure to a node's warnings.
inline void note(std::vector<std::string>& warnings, maniple_status status) {
  if (status != MANIPLE_OK) warnings.emplace_back(maniple_last_error_reason());
}

/// An info that is ready to be filled.
template <class Info>
Info sized() {
  Info info = {};
  info.size = sizeof info;
  return info;
}

template <class List>
auto items(const List& list) {
  return std::span(list.data, list.count);
}

inline gd::Variant to_bytes(maniple_byte_list list) { return gd::Variant::packed(items(list)); }

inline maniple_byte_list bytes_in(gd::Variant& array) {
  const std::span<std::uint8_t> bytes = array.elements<std::uint8_t>();
  return {bytes.data(), bytes.size()};
}

}  // namespace binding
