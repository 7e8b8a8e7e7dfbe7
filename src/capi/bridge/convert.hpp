// Values from C, which are checked, and values to C.
#pragma once

#include <array>
#include <cmath>
#include <cstring>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "capi/bridge/fault.hpp"
#include "capi/bridge/mapping.hpp"
#include "capi/bridge/scratch.hpp"
#include "maniple/c/defs.h"

namespace maniple::capi {

using Corners = std::array<std::uint32_t, 3>;

/// Where a value is among the arguments, as in `def.slots[2].duty`.
struct ArgumentPath {
  const char* name = nullptr;  ///< Null for an element of a list.
  const ArgumentPath* within = nullptr;
  std::size_t index = 0;

  [[noreturn]] void reject(const std::string& value, const std::string& rule) const;
  std::string text() const;
};

/// The `size` that a struct starts with. It throws unless some release up to this one could have had it.
std::size_t size_at(const void* sized, std::size_t ours, const ArgumentPath& where);
void check_list(const void* data, std::size_t count, const ArgumentPath& where);

/// A host may leave any bits in a bool.
inline bool read_bool(const bool& foreign) { return *reinterpret_cast<const unsigned char*>(&foreign) != 0; }

template <class Own, class Foreign>
void write(const Own& own, Foreign& foreign, Scratch& scratch) {
  if constexpr (std::is_arithmetic_v<Own> || std::is_enum_v<Own>) {
    foreign = static_cast<Foreign>(own);
  } else if constexpr (std::is_same_v<Foreign, const char*>) {
    foreign = scratch.keep(own);
  } else if constexpr (std::is_pointer_v<Foreign>) {
    foreign = nullptr;  // A nested definition is written only for defaults, where null stands for it.
  } else if constexpr (std::is_same_v<Own, std::optional<Vec3>>) {
    foreign.is_set = own.has_value();
    write(own.value_or(Vec3{}), foreign.value, scratch);
  } else if constexpr (requires { own.has_value(); }) {
    foreign = own ? static_cast<Foreign>(*own) : static_cast<Foreign>(MANIPLE_UNSET);
  } else if constexpr (std::is_same_v<Own, Corners>) {
    foreign = {own[0], own[1], own[2]};
  } else if constexpr (std::ranges::range<Own>) {
    const std::size_t count = own.size();
    auto* elements = scratch.room_for<std::remove_cvref_t<decltype(*foreign.data)>>(count);
    foreign = {elements, count};
    for (std::size_t i = 0; i < count; ++i) write(own[i], elements[i], scratch);
  } else if constexpr (requires { write_custom(own, foreign, scratch); }) {
    write_custom(own, foreign, scratch);
  } else {
    const auto visitor = [&](const char*, const auto& from, auto& to) { write(from, to, scratch); };
    visit_field_pairs(visitor, own, foreign);
  }
}

/// For a value with no list or text in it.
template <class Foreign, class Own>
Foreign flat_to_c(const Own& own) {
  Foreign foreign{};
  Scratch unused;
  write(own, foreign, unused);
  return foreign;
}

/// A host's struct, with `defaults` for whatever has been added since it was compiled.
template <class Foreign>
Foreign with_defaults(const Foreign* given, Foreign defaults, const ArgumentPath& where) {
  std::memcpy(&defaults, given, size_at(given, sizeof(Foreign), where));
  return defaults;
}

template <class Own, class Foreign>
void read(Own& own, const Foreign& foreign, const ArgumentPath& where);

template <class Own, class Foreign>
void read_number(Own& own, const Foreign& foreign, const ArgumentPath& where) {
  if constexpr (std::is_enum_v<Own>) {
    constexpr CEnum kEnum = c_enum_of(Own{});
    if (foreign < 0 || foreign > kEnum.last)
      where.reject(std::to_string(foreign), std::string("a ").append(kEnum.type));
    own = static_cast<Own>(foreign);
  } else if constexpr (std::is_same_v<Own, bool>) {
    own = read_bool(foreign);
  } else {
    if constexpr (std::is_floating_point_v<Own>) {
      if (!std::isfinite(foreign)) where.reject(std::isnan(foreign) ? "not a number" : "infinite", "finite");
    }
    own = foreign;
  }
}

template <class Own, class Foreign>
void read_optional(std::optional<Own>& own, const Foreign& foreign, const ArgumentPath& where) {
  own.reset();
  if constexpr (std::is_same_v<Own, Vec3>) {
    if (read_bool(foreign.is_set)) read(own.emplace(), foreign.value, where);
  } else if (foreign != static_cast<Foreign>(MANIPLE_UNSET)) {
    read(own.emplace(), foreign, where);
  }
}

template <class Own, class Foreign>
void read_list(Own& own, const Foreign& foreign, const ArgumentPath& where) {
  check_list(static_cast<const void*>(foreign.data), foreign.count, where);
  if constexpr (std::is_same_v<Own, std::vector<float>>) {
    own.assign(foreign.data, foreign.data + foreign.count);  // In a grid's values a NaN may be a hole.
  } else {
    own.resize(foreign.count);
    for (std::size_t i = 0; i < foreign.count; ++i) read(own[i], foreign.data[i], {nullptr, &where, i});
  }
}

template <class Own, class Foreign>
void read(Own& own, const Foreign& foreign, const ArgumentPath& where) {
  if constexpr (std::is_arithmetic_v<Own> || std::is_enum_v<Own>) {
    read_number(own, foreign, where);
  } else if constexpr (std::is_same_v<Foreign, const char*>) {
    own = foreign != nullptr ? foreign : "";
  } else if constexpr (std::is_pointer_v<Foreign>) {
    using Sized = std::remove_cvref_t<decltype(*foreign)>;
    if (foreign != nullptr) read(own, with_defaults(foreign, flat_to_c<Sized>(own), where), where);
  } else if constexpr (requires { own.has_value(); }) {
    read_optional(own, foreign, where);
  } else if constexpr (std::is_same_v<Own, Corners>) {
    own = {foreign.a, foreign.b, foreign.c};
  } else if constexpr (std::ranges::range<Own>) {
    read_list(own, foreign, where);
  } else {
    const auto visitor = [&](const char* name, auto& to, const auto& from) {
      read(to, from, {name, &where});
    };
    visit_field_pairs(visitor, own, foreign);
  }
}

/// Converts and checks the argument of that name. A pointer must not be null.
template <class Own, class Foreign>
Own from_c(const Foreign& foreign, const char* name) {
  Own own{};
  if constexpr (std::is_pointer_v<Foreign>) {
    read(own, not_null(foreign, name), {name});
  } else {
    read(own, foreign, {name});
  }
  return own;
}

/// For a `_name` function. Every `name` is a view of a whole string literal.
template <class Enum>
const char* enumerator_name(std::int32_t value) {
  return value >= 0 && value <= c_enum_of(Enum{}).last ? name(static_cast<Enum>(value)).data() : "";
}

inline Id from_c(maniple_id id) { return {id.index, id.generation}; }
inline maniple_id to_c(Id id) { return {id.index, id.generation}; }
inline maniple_vec3 to_c(Vec3 point) { return {point.x, point.y, point.z}; }

inline std::string_view bytes_in(maniple_byte_list bytes) {
  check_list(bytes.data, bytes.count, {"bytes"});
  return {reinterpret_cast<const char*>(bytes.data), bytes.count};
}

inline maniple_byte_list bytes_out(std::string_view bytes, Scratch& scratch) {
  return {reinterpret_cast<const std::uint8_t*>(scratch.keep(bytes)), bytes.size()};
}

/// Fills as much of a host's struct as its `size` says that it has.
template <class Foreign>
void fill(Foreign* sized, Foreign value, const char* name) {
  value.size = size_at(sized, sizeof(Foreign), {name});
  std::memcpy(sized, &value, value.size);
}

/// Sets the result of that name, which must not be null.
template <class Foreign, class Own>
void set_result(Foreign* result, const char* name, const Own& own, Scratch& scratch) {
  not_null(result, name);
  Foreign value{};
  write(own, value, scratch);
  if constexpr (requires { value.size; }) {
    fill(result, value, name);
  } else {
    *result = value;
  }
}

/// The same for a value with no list or text in it.
template <class Foreign, class Own>
void set_result(Foreign* result, const char* name, const Own& own) {
  Scratch unused;
  set_result(result, name, own, unused);
}

/// The body of a `_init` function.
template <class Foreign>
void init_struct(const Foreign& defaults, Foreign* def, std::size_t size) {
  size_at(&size, sizeof(Foreign), {"def"});
  not_null(def, "def")->size = size;
  fill(def, defaults, "def");
}

}  // namespace maniple::capi
