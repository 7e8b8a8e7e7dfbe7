// Small conversions between the C API and Godot.
#pragma once

#include <maniple/maniple.h>

#include "godot/instance.hpp"

namespace binding {

/// Of the last failure, less the name of the C function, which a script has never heard of.
inline std::string last_cause() {
  const std::string text = maniple_last_error();
  const std::size_t end = text.find(": ");
  return text.starts_with("maniple_") && end != std::string::npos ? text.substr(end + 2) : text;
}

/// Pushes an error for any failure but a late answer, which is ordinary.
inline bool succeeded(const gd::Instance& caller, const char* what, maniple_status status) {
  if (status != MANIPLE_OK && status != MANIPLE_STALE_REQUEST)
    caller.complain(std::string(what) + ": " + last_cause());
  return status == MANIPLE_OK;
}

/// Adds the cause of a failure to a node's warnings.
inline void note(std::vector<std::string>& problems, maniple_status status) {
  if (status != MANIPLE_OK) problems.push_back(last_cause());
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
