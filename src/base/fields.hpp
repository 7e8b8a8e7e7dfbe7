// Reflection over state. Everything that reads or writes a whole world goes through `visit`, so no field can
// be in the hash but missing from a snapshot, or the reverse.
#pragma once

#include <cstdint>
#include <string_view>
#include <type_traits>
#include <vector>

#include "maniple/types.hpp"

/// Visits some variables as the members of one record, under their own names.
#define MANIPLE_VISIT(visitor, ...) ::maniple::visit_each(visitor, #__VA_ARGS__, __VA_ARGS__)

/// Declares, beside a struct, that it is state, and lists its members in order. A structured binding must
/// name every member, so adding one without listing it here does not compile. Files store these names, so a
/// member that is renamed needs a row in `kStoredNames`.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and a list of names.
#define MANIPLE_FIELDS(Type, ...)                                                        \
  [[maybe_unused]] constexpr std::string_view record_name(const Type*) { return #Type; } \
  template <class Visitor, ::maniple::Is<Type> Whole>                                    \
  void visit_fields(Visitor& the_visitor, Whole& the_whole) {                            \
    auto& [__VA_ARGS__] = the_whole;                                                     \
    MANIPLE_VISIT(the_visitor, __VA_ARGS__);                                             \
  }
// NOLINTEND(bugprone-macro-parentheses)

namespace maniple {

template <class T, class Plain>
concept Is = std::is_same_v<std::remove_const_t<T>, Plain>;

/// For a struct with a `visit_fields` of its own and no stored names.
constexpr std::string_view record_name(const void* /*record*/) { return {}; }

/// A visitor has `number(value&)`, `length(vector&)`, which a reader may resize, and `record(names)`, which
/// comes before the members of each struct with their names as one comma-separated text.
template <class Visitor, class T>
void visit(Visitor& visitor, T& value) {
  if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
    visitor.number(value);
  } else if constexpr (requires { value.begin(); }) {
    visitor.length(value);
    for (auto& element : value) visit(visitor, element);
  } else {
    visit_fields(visitor, value);
  }
}

/// A visitor that handles all of a struct's members at once has `members(names, members&...)` instead, and is
/// started with `visit_fields`.
template <class Visitor, class... Members>
void visit_each(Visitor& visitor, std::string_view names, Members&... members) {
  if constexpr (requires { visitor.members(names, members...); }) {
    visitor.members(names, members...);
  } else {
    visitor.record(names);
    (maniple::visit(visitor, members), ...);
  }
}

/// A member of a state struct that is not itself state, since it can be derived from the rest.
template <class T>
struct Derived {
  T value{};
};

template <class Visitor, class T>
void visit_fields(Visitor& /*visitor*/, const Derived<T>& /*derived*/) {}

MANIPLE_FIELDS(Vec3, x, y, z)
MANIPLE_FIELDS(Id, index, generation)

}  // namespace maniple
