// All that a level is made of, checked and in Maniple's own space.
#pragma once

#include <cstddef>
#include <vector>

#include "level/source/height_grid.hpp"
#include "level/source/source.hpp"

namespace maniple::store {

struct LevelGeometry {
  Mesh mesh;                      ///< The host's own triangles, then those of the boxes and of the tile grid.
  std::size_t own_triangles = 0;  ///< Only these can belong to a shell.
  HeightGrid field;               ///< Its faces are numbered after the mesh's.
  Catalogue catalogue;            ///< It has no identity yet, and of each plot only the key.
  std::vector<Quad> wall_covers;  ///< Only for drawing.
};

/// The mesh is in Maniple's own space already. The boxes and the grids are taken out of the definition.
Result<LevelGeometry> gather_geometry(Mesh mesh, LevelDef& def);

/// Of all that answers depend on. How triangles share their vertices is no part of that.
std::uint64_t identity_of(const LevelGeometry& geometry);

}  // namespace maniple::store
