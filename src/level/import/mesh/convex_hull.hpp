#pragma once

#include <span>

#include "level/import/mesh/triangle_soup.hpp"

namespace maniple::importer {

/// Closed, and facing outward. Its corners are among the points given.
TriangleSoup convex_hull(std::span<const Point> points);

}  // namespace maniple::importer
