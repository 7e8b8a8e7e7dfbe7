// Puts a scene's actors into a world.
#pragma once

#include "maniple/scene.hpp"
#include "scene/names.hpp"

namespace maniple::scene {

/// Adds one actor and names it.
Status add_actor(const Actor& actor, World& world, Names& names);

/// Adds the actors of tick 0 in order, and tries the later ones in `rehearsal`, a spare world on the same
/// terrain. The error lists every one that is off the level.
Status add_actors(const Scene& scene, World& world, Names& names, World& rehearsal);

}  // namespace maniple::scene
