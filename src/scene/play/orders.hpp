// Gives one of a scene's orders to its world.
#pragma once

#include <optional>

#include "maniple/scene.hpp"
#include "scene/events.hpp"
#include "scene/names.hpp"

namespace maniple::scene {

/// `order` is in the scene's space, and holds no references. The result is why it could not be given, unless
/// the world reports that itself.
std::optional<Rejection> give_order(Order order, const Scene& scene, Names& names, const Space& space,
                                    World& world);

}  // namespace maniple::scene
