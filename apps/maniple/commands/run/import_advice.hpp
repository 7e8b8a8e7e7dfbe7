#pragma once

#include <string>

#include "maniple/scene.hpp"

namespace maniple::cli {

/// For a scene whose bodies found no floor: a line that says how the level's file would have to be read for
/// them to stand on it. Empty if most do as it is, or if no other reading helps.
std::string import_advice(const Scene& scene, const Mesh& mesh);

}  // namespace maniple::cli
