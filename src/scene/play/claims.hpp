// What each kind of claim means, and how it reads in a message.
#pragma once

#include <string>
#include <string_view>

#include "maniple/scene.hpp"
#include "scene/names.hpp"

namespace maniple::scene {

/// The `who` that the claim asks for; empty if any will do.
std::string_view subject_of(const EventClaim& claim);
bool has_fields(const SceneEvent& event, const EventClaim& claim);
/// What is so instead; empty if the claim is true of the world as it stands.
std::string contradiction(const PlaceClaim& claim, const World& world, const Names& names,
                          const Space& space);

std::string describe(const EventClaim& claim);
std::string describe(const PlaceClaim& claim);
std::string describe(const SceneEvent& event, int tick_rate);
/// "once", "twice", "3 times"
std::string times(std::size_t count);

}  // namespace maniple::scene
