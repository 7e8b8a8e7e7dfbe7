#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "level/import/mesh/triangle_soup.hpp"

namespace maniple::importer {

/// Of a concave polygon, whose cutting takes time by the square of this.
inline constexpr std::size_t kMostConcaveCorners = 10'000;

/// Appends the n - 2 triangles of a polygon of n corners, wound as it is, by clipping ears. It may be
/// concave, in any plane, and have holes that are bridged to its outline. One that crosses itself still
/// yields n - 2. `corners` index `soup.points`.
/// False, with the work unfinished, for a concave one that would take too long.
[[nodiscard]] bool add_polygon(std::span<const std::uint32_t> corners, Soup& soup);

}  // namespace maniple::importer
