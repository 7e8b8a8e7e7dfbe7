// Updates a navmesh's graph after a change, tile by tile and cluster by cluster.
#pragma once

#include <span>

#include "level/navmesh/navmesh.hpp"

namespace maniple::nav {

/// The last stage of `build_navmesh`. `changed` lists, sorted, the tiles that were added, removed or carved
/// again since `old`.
void update_graph(NavMesh& mesh, const NavMesh& old, std::span<const TileKey> changed,
                  const ParallelFor& parallel_for);

}  // namespace maniple::nav
