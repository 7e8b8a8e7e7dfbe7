// Where the soldiers of a squad stand, on open ground.
#pragma once

#include <cstddef>

#include "base/vec.hpp"
#include "maniple/defs.hpp"

namespace maniple {

struct Layout {
  Shape shape = Shape::line;
  int per_row = 8;
  float spacing = 1.5F;  ///< m
  Vec2 facing = {1, 0};  ///< A unit vector.
};
MANIPLE_FIELDS(Layout, shape, per_row, spacing, facing)

/// The number of soldiers in a full rank.
constexpr std::size_t file_count(const Layout& layout) {
  return layout.shape == Shape::line ? static_cast<std::size_t>(layout.per_row) : 2;
}

/// From the anchor to a slot.
Vec2 slot_offset(const Layout& layout, std::size_t slot);

}  // namespace maniple
