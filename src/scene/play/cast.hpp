// Puts a scene's actors into a world.
#pragma once

#include "maniple/scene.hpp"
#include "scene/names.hpp"

namespace maniple::scene {

/// Adds the actors in order and names them. The error lists every one that is off the level.
Status add_actors(const Scene& scene, World& world, Names& names);

}  // namespace maniple::scene
