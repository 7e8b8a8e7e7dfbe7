// From a scene's metres, with Y up and points at the feet, to the space of the world that plays it.
#pragma once

#include "maniple/scene.hpp"

namespace maniple::scene {

/// The position of a body of this height whose feet are at a point.
Vec3 pivot_position(const Space& space, Vec3 feet, float height);
/// Where the body's feet are, in the scene's space.
Vec3 feet_position(const Space& space, const BodyInfo& body);

Volume to_host_space(const Space& space, Volume volume);
PatrolDef to_host_space(const Space& space, PatrolDef patrol);
/// `who` is what the order's `who` names in `world`.
Order to_host_space(const Space& space, Order order, const World& world, Id who);

}  // namespace maniple::scene
