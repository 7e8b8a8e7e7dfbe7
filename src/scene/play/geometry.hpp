// The triangles of a scene's added geometry.
#pragma once

#include <vector>

#include "maniple/scene.hpp"

namespace maniple::scene {

/// One for each of the scene's pieces, and empty unless that is geometry. The error lists every file that
/// cannot be read.
Result<std::vector<Mesh>> load_geometry(const Scene& scene);

}  // namespace maniple::scene
