// Tight growth for vectors with a row for every body, where doubling would waste a third of a crowd's memory.
#pragma once

#include <cstddef>
#include <vector>

namespace maniple {

template <class T>
void reserve_tight(std::vector<T>& table, std::size_t size) {
  if (size > table.capacity()) table.reserve(size + size / 32 + 4);
}

template <class T>
void append(std::vector<T>& table, const T& value = {}) {
  reserve_tight(table, table.size() + 1);
  table.push_back(value);
}

template <class T>
void resize_tight(std::vector<T>& table, std::size_t size) {
  reserve_tight(table, size);
  table.resize(size);
}

}  // namespace maniple
