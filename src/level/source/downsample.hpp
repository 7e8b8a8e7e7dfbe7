// Downsamples a height field that is too large to draw.
#pragma once

#include <cstddef>

#include "level/source/height_grid.hpp"

namespace maniple::store {

/// The least stride that leaves at most this many rectangles. It is 1 or more, and needs only the lines.
std::size_t stride_for(const HeightGrid& field, std::size_t most_rectangles);

/// Appends the triangles between every `stride`-th line of the field, and its last.
Mesh with_thinned_field(Mesh mesh, const HeightGrid& field, std::size_t stride);

}  // namespace maniple::store
