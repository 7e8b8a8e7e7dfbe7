#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "maniple/types.hpp"

namespace maniple {

/// For each vertex, the index of the first vertex at the same position.
std::vector<std::uint32_t> weld(std::span<const Vec3> vertices);

}  // namespace maniple
