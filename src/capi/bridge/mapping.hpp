// Maps a C++ type to its C form, so that one list of fields converts both ways.
#pragma once

#include <cstdint>

#include "base/fields.hpp"
#include "maniple/c/base.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define MANIPLE_SCAN(...) MANIPLE_SCAN_16(MANIPLE_SCAN_16(MANIPLE_SCAN_16(MANIPLE_SCAN_16(__VA_ARGS__))))
#define MANIPLE_SCAN_16(...) MANIPLE_SCAN_4(MANIPLE_SCAN_4(MANIPLE_SCAN_4(MANIPLE_SCAN_4(__VA_ARGS__))))
#define MANIPLE_SCAN_4(...) MANIPLE_SCAN_1(MANIPLE_SCAN_1(MANIPLE_SCAN_1(MANIPLE_SCAN_1(__VA_ARGS__))))
#define MANIPLE_SCAN_1(...) __VA_ARGS__
#define MANIPLE_LATER ()
#define MANIPLE_PAIR_REST() MANIPLE_PAIR
#define MANIPLE_PAIR(field, ...)                         \
  the_visitor(#field, the_own.field, the_foreign.field); \
  __VA_OPT__(MANIPLE_PAIR_REST MANIPLE_LATER(__VA_ARGS__))

/// Calls a visitor with the name of each field and its two members. A structured binding must have a name for
/// every member, so one that is added in C++ alone does not compile. `others` are those that C has elsewhere.
#define MANIPLE_C_STRUCT_EXCEPT(Own, Foreign, others, ...)                   \
  template <class Visitor, Is<Own> O, Is<Foreign> F>                         \
  void visit_field_pairs(Visitor& the_visitor, O& the_own, F& the_foreign) { \
    [[maybe_unused]] auto& [MANIPLE_SCAN_1 others __VA_ARGS__] = the_own;    \
    MANIPLE_SCAN(MANIPLE_PAIR(__VA_ARGS__))                                  \
  }
#define MANIPLE_C_STRUCT(Own, Foreign, ...) MANIPLE_C_STRUCT_EXCEPT(Own, Foreign, (), __VA_ARGS__)

/// An enumeration, by the name of its C type and its last enumerator in each.
#define MANIPLE_C_ENUM(Own, Foreign, last, foreign_last)          \
  static_assert(static_cast<Foreign>(Own::last) == foreign_last); \
  constexpr ::maniple::CEnum c_enum_of(Own) { return {#Foreign, foreign_last}; }
// NOLINTEND(bugprone-macro-parentheses)

namespace maniple {

struct CEnum {
  const char* type = "";
  std::int32_t last = 0;
};

MANIPLE_C_STRUCT(Vec3, maniple_vec3, x, y, z)
MANIPLE_C_STRUCT(Id, maniple_id, index, generation)

}  // namespace maniple
