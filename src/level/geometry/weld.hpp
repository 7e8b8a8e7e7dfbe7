#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "maniple/types.hpp"

namespace maniple {

/// For each vertex, the number of the first in its place.
std::vector<std::uint32_t> weld(std::span<const Vec3> vertices);

}  // namespace maniple
