// Updates a navmesh's graph after a change, tile by tile and cluster by cluster.
#pragma once

#include <span>

#include "level/navmesh/navmesh.hpp"

namespace maniple::nav {

/// The last stage of `build_navmesh`. `changed` lists, sorted, the tiles that were added, removed or carved
/// again since `old`. Without `measures`, the costs of walks are left until a search needs them.
void update_graph(NavMesh& mesh, const NavMesh& old, std::span<const TileKey> changed, bool measures,
                  const ParallelFor& parallel_for);

}  // namespace maniple::nav
