// Assignment of state, member by member, so that records with lists of their own can be prefetched.
#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>

#include "base/archive/schema.hpp"
#include "world/persistence/shallow_walk.hpp"

namespace maniple {

/// Calls `action` with all of a record's members.
template <class Action>
struct AllMembers {
  Action action;

  template <class... Members>
  void members(std::string_view /*names*/, Members&... members) {
    action(members...);
  }
};

template <class T, class Action>
void with_members(T& record, Action action) {
  AllMembers<Action> visitor = {action};
  visit_fields(visitor, record);
}

template <class T>
concept ListOfRecordsWithLists =
    HeapList<T> && !HeapList<typename T::value_type> && !std::is_trivially_copyable_v<typename T::value_type>;

/// The same as `to = from`.
template <class T>
void deep_copy(const T& from, T& to) {
  if constexpr (ListOfRecordsWithLists<T>) {
    to.resize(from.size());
    for (std::size_t i = 0; i < from.size(); ++i) {
      prefetch_lists_after<typename T::value_type>(from, i);
      prefetch_lists_after<typename T::value_type>(to, i);
      to[i] = from[i];
    }
  } else if constexpr (std::is_trivially_copyable_v<T> || archive::kIsDerived<T> ||
                       archive::form_of<T>() != archive::Form::record) {
    to = from;
  } else {
    with_members(from, [&](const auto&... sources) {
      with_members(to, [&](auto&... targets) { (deep_copy(sources, targets), ...); });
    });
  }
}

}  // namespace maniple
