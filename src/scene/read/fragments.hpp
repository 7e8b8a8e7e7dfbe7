// Parses an actor or orders from a TOML fragment, for a stage that is already playing. The stage checks their
// values.
#pragma once

#include <string_view>
#include <vector>

#include "maniple/scene.hpp"

namespace maniple::scene {

/// The text must hold just one actor, which may use the scene's profiles.
Result<Actor> parse_actor(std::string_view text, const Scene& scene);
/// Their files of slots are named from the scene's folder.
Result<std::vector<Order>> parse_orders(std::string_view text, const Scene& scene);

}  // namespace maniple::scene
