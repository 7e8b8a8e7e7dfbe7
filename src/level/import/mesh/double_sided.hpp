// A double-sided triangle can be stood on from whichever side is on top, so the importer flips it to face up.
// The faces of a solid are not flipped, because the bake recognises a solid by its winding.
#pragma once

#include <cstddef>
#include <vector>

#include "level/import/mesh/triangle_soup.hpp"

namespace maniple::importer {

/// For each triangle, whether it belongs to a closed surface that faces outward. Corners that are in the same
/// place count as one.
std::vector<bool> faces_of_solids(const TriangleSoup& soup);

/// Reverses the triangle if it faces against that axis.
void flip_to_face_up(Triangle& triangle, const std::vector<Point>& points, std::size_t up);

}  // namespace maniple::importer
