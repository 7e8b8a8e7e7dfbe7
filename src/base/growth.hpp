// Growth for the tables that have a row for every body, where doubling would waste a third of a crowd's
// memory.
#pragma once

#include <cstddef>
#include <vector>

namespace maniple {

template <class T>
void make_room(std::vector<T>& table, std::size_t size) {
  if (size > table.capacity()) table.reserve(size + size / 32 + 4);
}

template <class T>
void append(std::vector<T>& table, const T& value = {}) {
  make_room(table, table.size() + 1);
  table.push_back(value);
}

template <class T>
void resize_snugly(std::vector<T>& table, std::size_t size) {
  make_room(table, size);
  table.resize(size);
}

}  // namespace maniple
