#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "level/import/mesh/triangle_soup.hpp"

namespace maniple::importer {

/// The limit for a concave polygon, since ear clipping takes quadratic time.
inline constexpr std::size_t kMostConcaveCorners = 10'000;

/// Appends the n - 2 triangles of a polygon of n corners, with the same winding, by ear clipping. The polygon
/// may be concave, in any plane, and have holes that are bridged to its outline. A self-crossing polygon
/// still yields n - 2. `corners` index `soup.points`. Returns false, with the work unfinished, if a concave
/// polygon would take too long.
[[nodiscard]] bool add_polygon(std::span<const std::uint32_t> corners, TriangleSoup& soup);

}  // namespace maniple::importer
