// Tests an expectation against an event or a world, and words it for a message.
#pragma once

#include <string>
#include <string_view>

#include "maniple/scene.hpp"
#include "scene/names.hpp"

namespace maniple::scene {

/// The `who` that the claim asks for; empty if any will do.
std::string_view who_of(const EventClaim& claim);
bool has_fields(const SceneEvent& event, const EventClaim& claim);
/// Why the body or squad is not where it is expected; empty if it is there.
std::string placement_error(const PlaceClaim& claim, const World& world, const Names& names,
                            const Space& space);

std::string describe(const EventClaim& claim);
std::string describe(const PlaceClaim& claim);
std::string describe(const SceneEvent& event, int tick_rate);
/// "once", "twice", "3 times"
std::string times(std::size_t count);

}  // namespace maniple::scene
