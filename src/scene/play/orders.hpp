// Gives one of a scene's orders to its world.
#pragma once

#include <optional>

#include "maniple/scene.hpp"
#include "scene/events.hpp"
#include "scene/names.hpp"
#include "scene/scripted_host.hpp"

namespace maniple::scene {

/// `order` is in the scene's space, and holds no references. Returns an `order_refused` event if the order
/// fails and the world does not report the failure itself.
std::optional<SceneEvent> give_order(const Order& order, const Scene& scene,
                                     std::span<const std::string> teams, Names& names, ScriptedHost& host,
                                     const Space& space, World& world);

}  // namespace maniple::scene
