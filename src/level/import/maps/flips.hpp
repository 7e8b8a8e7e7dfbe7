// Mirror images of values that are kept row by row.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

namespace maniple::importer {

inline void flip_columns(std::span<float> values, std::size_t columns) {
  for (std::size_t first = 0; first < values.size(); first += columns)
    std::ranges::reverse(values.subspan(first, columns));
}

inline void flip_rows(std::span<float> values, std::size_t columns) {
  std::ranges::reverse(values);
  flip_columns(values, columns);
}

}  // namespace maniple::importer
