#pragma once

#include <span>
#include <vector>

#include "level/bake/bake_settings.hpp"

namespace maniple::store {

/// Which faces a build can walk on: faces no steeper than its slope, and bevels. A bevel is no higher than a
/// step, and is either a bank of steep faces that share corners or one face with floor at each corner.
std::vector<bool> find_walkable(std::span<const Face> faces, const BakeSettings& settings);

}  // namespace maniple::store
