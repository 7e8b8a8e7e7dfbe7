// A level as the page sees it.
#pragma once

#include "maniple/scene.hpp"
#include "viewer/packet.hpp"

namespace maniple::cli {

/// The scene's name and rate, the level's triangles and the level's own layers. A large height field is
/// thinned and has no navmesh layers, which the name then says.
Packet level_packet(const Scene& scene, const Level& level);

}  // namespace maniple::cli
