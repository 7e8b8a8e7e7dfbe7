// Walks over what lies within one record, for code that handles a whole list of records at once.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <type_traits>

#include "base/fields.hpp"
#include "base/prefetch.hpp"

namespace maniple {

/// A list whose elements lie outside it.
template <class T>
concept HeapList = requires(const T& list) {
  list.begin();
  list.capacity();
};

/// Calls `action` with each number and each `HeapList` that lies within a value.
template <class Action>
struct ShallowWalk {
  Action action;

  template <class T>
  void walk(const T& value) {
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T> || HeapList<T>) {
      action(value);
    } else if constexpr (requires { value.begin(); }) {
      for (const auto& element : value) walk(element);
    } else {
      visit_fields(*this, value);
    }
  }

  template <class... Members>
  void members(std::string_view /*names*/, const Members&... members) {
    (walk(members), ...);
  }
};

template <class T, class Action>
void walk_shallow(const T& value, Action action) {
  ShallowWalk<Action>{action}.walk(value);
}

template <class T, class Action>
void for_each_list(const T& record, const Action& action) {
  walk_shallow(record, [&]<class Member>(const Member& member) {
    if constexpr (HeapList<Member>) action(member);
  });
}

/// Call at each record of a pass that reads their lists. Those are short and scattered over the heap, as
/// routes' are, so the processor cannot foresee them.
template <class T>
void prefetch_lists_after(std::span<const T> records, std::size_t index) {
  constexpr std::size_t kAhead = 4;
  if (index + kAhead < records.size())
    for_each_list(records[index + kAhead], [](const auto& list) { prefetch(list); });
}

}  // namespace maniple
