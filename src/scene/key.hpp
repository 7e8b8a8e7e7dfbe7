// One key of a scene's table. keys.g.hpp has a key list for each table: `list(visit, objects...)` calls
// `visit(key, member of each object...)` for every key, so one list serves to read, check, copy and write.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "world/api/checks.hpp"

namespace maniple::scene {

struct Key {
  FieldSpec field;  ///< Its `name` is the key.
  bool is_required = false;
  bool is_always_written = false;  ///< Even if it has its default value.
  bool is_checked_by_hand = false;
  bool is_scene_only = false;  ///< No definition of the core has this field.
  bool zero_is_unset = false;  ///< 0 is allowed besides the range.
};

/// Calls `visit(key, value, member of each of others...)` for the keys that an order changes: those that it
/// lists in `given`, and those whose value in `changes` is not the default.
template <class Def, class... Others>
void for_each_change(const auto& keys, const Def& changes, const std::vector<std::string>& given,
                     const auto& visit, Others&... others) {
  const Def defaults;
  keys(
      [&](const Key& key, const auto& value, const auto& by_default, auto&... members) {
        if (value != by_default || std::ranges::find(given, key.field.name) != given.end())
          visit(key, value, members...);
      },
      changes, defaults, others...);
}

}  // namespace maniple::scene
