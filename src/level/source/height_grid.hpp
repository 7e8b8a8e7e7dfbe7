// A height field in Maniple's own space. Its triangles are made as they are asked for.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "level/geometry/faces.hpp"
#include "level/sight/segment.hpp"
#include "maniple/grids.hpp"

namespace maniple::store {

/// A whole field, or a rectangle cut from one. With no field, every list is empty.
struct HeightGrid {
  std::vector<float> xs;       ///< The X of each column, rising.
  std::vector<float> zs;       ///< The Z of each row, rising.
  std::vector<float> heights;  ///< Row by row, with NaN for a hole.
  /// The shared side of each rectangle joins low X and high Z to high X and low Z.
  bool has_other_diagonal = false;
  std::uint32_t first_number = 0;     ///< The face number of the first rectangle's first triangle.
  std::uint32_t numbers_per_row = 0;  ///< The faces in a row of the whole field.
};

/// Checks the field, and takes its heights over. Its faces are numbered from `first_number`.
Result<HeightGrid> make_height_grid(HeightField field, const Space& space, std::uint32_t first_number);

/// Appends, in the order of their numbers, the faces that touch both footprints.
void append_faces(const HeightGrid& grid, const Footprint& first, const Footprint& second,
                  std::vector<Face>& faces);

/// Whether a face that touches the footprint passes the test.
bool has_face(const HeightGrid& grid, const Footprint& footprint, bool (*test)(const Triangle&));

/// Whether a face stops the line where that passes over a tile.
bool stops_over(const HeightGrid& grid, TileKey key, const Segment& line);

/// The rectangles that touch a tile, with their heights if the grid has any. Their faces keep their numbers.
HeightGrid cropped(const HeightGrid& grid, TileKey key);

/// Copies the heights of a part back to where it was cropped from.
void paste(const HeightGrid& part, HeightGrid& whole);

/// Calls `action` with each of its triangles, in the order of their numbers.
void for_triangles(const HeightGrid& grid, const std::function<void(const Triangle&)>& action);

/// Appends all its triangles, which share their vertices.
void append_triangles(const HeightGrid& grid, Mesh& mesh);

}  // namespace maniple::store
