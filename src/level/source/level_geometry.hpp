// All that a level is made of, checked and in Maniple's own space.
#pragma once

#include <cstddef>
#include <vector>

#include "level/source/height_grid.hpp"
#include "level/source/source.hpp"

namespace maniple::store {

struct LevelGeometry {
  Mesh mesh;                      ///< The host's own triangles, then those of the boxes and of the tile grid.
  std::size_t own_triangles = 0;  ///< The number of the host's triangles. Only they can form closed meshes.
  HeightGrid field;               ///< Its faces are numbered after the mesh's.
  Manifest manifest;              ///< Has no identity yet, and only the key of each tile.
  std::vector<Quad> wall_covers;  ///< Only for drawing.
};

/// The mesh is in Maniple's own space already. The boxes and the grids are taken out of the definition.
Result<LevelGeometry> gather_geometry(Mesh mesh, LevelDef& def);

/// A hash of all that a level's answers depend on. How triangles share vertices does not count.
std::uint64_t identity_of(const LevelGeometry& geometry);

}  // namespace maniple::store
