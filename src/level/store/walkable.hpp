#pragma once

#include <span>
#include <vector>

#include "level/store/recipe.hpp"

namespace maniple::store {

/// Which faces a build can walk on: those that are no steeper than its slope, and the bevels between them. A
/// bevel is no higher than a step, and has such a floor at each corner.
std::vector<bool> find_walkable(std::span<const Face> faces, const Recipe& recipe);

}  // namespace maniple::store
