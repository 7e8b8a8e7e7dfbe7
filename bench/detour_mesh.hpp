// Maniple's baked polygons in Detour's format, so that both crowds walk the very same mesh.
#pragma once

#include <DetourNavMesh.h>

#include "level/navmesh/navmesh.hpp"

namespace maniple::bench {

/// Fills an empty mesh. The battlefields are level, so it has no detail heights.
void copy_to_detour(const nav::NavMesh& source, dtNavMesh& mesh);

}  // namespace maniple::bench
