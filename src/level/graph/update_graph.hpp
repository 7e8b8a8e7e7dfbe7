// Keeps a navmesh's graph up, tile by tile and cluster by cluster.
#pragma once

#include <span>

#include "level/navmesh/navmesh.hpp"

namespace maniple::nav {

/// The last stage of `assemble`. `changed` are the tiles, in order, that have come or gone since `old`, or
/// have another patch.
void update_graph(NavMesh& mesh, const NavMesh& old, std::span<const TileKey> changed,
                  const ParallelFor& parallel_for);

}  // namespace maniple::nav
