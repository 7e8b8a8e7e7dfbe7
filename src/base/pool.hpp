// A pool of values addressed by generational ids.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "base/fields.hpp"
#include "base/vector_growth.hpp"

namespace maniple {

/// A slot's generation is odd while it is in use. A slot that has run out of generations is retired.
template <class T>
struct Pool {
  std::vector<T> values;
  std::vector<std::uint32_t> generations;
  std::vector<std::uint32_t> vacant;

  /// The id that the next `add` will return.
  Id next_id() const {
    if (vacant.empty()) return {static_cast<std::uint32_t>(values.size()), 1};
    return {vacant.back(), generations[vacant.back()] + 1};
  }

  Id add(const T& value) {
    if (vacant.empty()) {
      // A pool may grow by thousands in one tick, and tighter growth would copy its large values too often.
      if (values.size() == values.capacity()) values.reserve(values.size() + values.size() / 8 + 4);
      generations.reserve(values.capacity());
      values.push_back(value);
      generations.push_back(1);
      return {static_cast<std::uint32_t>(values.size() - 1), 1};
    }
    const std::uint32_t index = vacant.back();
    vacant.pop_back();
    values[index] = value;  // Copied, not moved, so that the slot's vectors keep their capacity.
    return {index, ++generations[index]};
  }

  void remove(Id id) {
    if (!contains(id)) return;
    static const T kEmpty{};
    values[id.index] = kEmpty;
    if (++generations[id.index] < std::numeric_limits<std::uint32_t>::max() - 1) vacant.push_back(id.index);
  }

  bool contains(Id id) const {
    return id.generation % 2 == 1 && id.index < values.size() && generations[id.index] == id.generation;
  }
  T* find(Id id) { return contains(id) ? &values[id.index] : nullptr; }
  const T* find(Id id) const { return contains(id) ? &values[id.index] : nullptr; }
  /// For an id that is known to be live.
  T& operator[](Id id) { return values[id.index]; }
  const T& operator[](Id id) const { return values[id.index]; }

  /// Calls `action(id)` in slot order. The action may add and remove.
  template <class Action>
  void for_each(const Action& action) const {
    if (vacant.size() == values.size()) return;
    for (std::uint32_t index = 0; index < generations.size(); ++index) {
      if (generations[index] % 2 == 1) action(Id{index, generations[index]});
    }
  }
};

template <class Visitor, class Whole>
  requires Is<Whole, Pool<typename decltype(Whole::values)::value_type>>
void visit_fields(Visitor& visitor, Whole& pool) {
  auto& [values, generations, vacant] = pool;
  visit_each(visitor, "values, generations, vacant", values, generations, vacant);
}

}  // namespace maniple
