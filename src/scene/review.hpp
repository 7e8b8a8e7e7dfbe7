// All that would keep a scene from starting, found without playing it.
#pragma once

#include <string>

#include "maniple/scene.hpp"
#include "scene/mistakes.hpp"

namespace maniple::scene {

/// Where `load_scene` stops at the scene's own mistakes, this goes on to its files and to where its bodies
/// stand, as far as what is sound allows. `def` is as for `load_scene_level`.
Mistakes review(const std::string& path, const LevelDef& def);

}  // namespace maniple::scene
