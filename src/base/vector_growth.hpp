// Tight growth for vectors with a row for every body, where doubling would waste a third of a crowd's memory.
#pragma once

#include <cstddef>
#include <vector>

namespace maniple {

template <class T>
void reserve_tight(std::vector<T>& table, std::size_t size) {
  if (size > table.capacity()) table.reserve(size + size / 32 + 4);
}

/// Makes room for one more in a table that may rise to `likely` elements in one burst. The steps are few and
/// the last is exactly `likely`, since the first touch of each new page costs more than all that is put on
/// it.
template <class T>
void reserve_toward(std::vector<T>& table, std::size_t likely) {
  constexpr std::size_t kStep = 8;
  if (table.size() < table.capacity()) return;
  while (likely / kStep > table.size()) likely /= kStep;
  table.reserve(likely);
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
