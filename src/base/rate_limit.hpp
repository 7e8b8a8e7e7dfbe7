// Limits on how fast a series may change.
#pragma once

#include <algorithm>
#include <span>

namespace maniple {

/// Raises values until none is more than `step` under a neighbour.
inline void raise_to_slope(std::span<float> values, float step) {
  for (std::size_t i = 1; i < values.size(); ++i) values[i] = std::max(values[i], values[i - 1] - step);
  for (std::size_t i = values.size(); i-- > 1;) values[i - 1] = std::max(values[i - 1], values[i] - step);
}

/// Lowers values until none is more than `step` over a neighbour.
inline void lower_to_slope(std::span<float> values, float step) {
  for (float& value : values) value = -value;
  raise_to_slope(values, step);
  for (float& value : values) value = -value;
}

}  // namespace maniple
