// The peer: a tiled Recast bake with the steps and settings of Recast's own sample.
#pragma once

#include <cstddef>

#include "maniple/scenery.hpp"
#include "maniple/terrain.hpp"

namespace maniple::bench {

/// Half of the default radius, which is the coarsest that Recast advises.
inline constexpr float kRecastCell = 0.2F;  // m

/// Bakes tiles of 16 m on one thread, and holds all their meshes until the end. Gives the number of polygons.
std::size_t bake_with_recast(const Mesh& mesh, const Build& build);

}  // namespace maniple::bench
