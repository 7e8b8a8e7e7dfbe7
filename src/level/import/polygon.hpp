#pragma once

#include <cstdint>
#include <span>

#include "level/import/soup.hpp"

namespace maniple::importer {

/// Appends the n - 2 triangles of a polygon of n corners, wound as it is, by clipping ears. It may be
/// concave, in any plane, and have holes that are bridged to its outline. One that crosses itself still
/// yields n - 2. `corners` index `soup.points`.
void add_polygon(std::span<const std::uint32_t> corners, Soup& soup);

}  // namespace maniple::importer
