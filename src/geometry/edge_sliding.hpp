// Keeps a moving point on the inner side of a surface's edges.
#pragma once

#include <span>

#include "base/vec.hpp"
#include "maniple/terrain.hpp"

namespace maniple {

/// m; a body stops this short of an edge, which is more than rounding can carry it.
inline constexpr float kSkin = 0.01F;

/// Turns a step along the edges that it meets. The result is one straight step that crosses none, so any
/// shorter part of it is safe too. It is no longer than the step given.
Vec2 slide_along(std::span<const Edge> edges, Vec3 from, Vec2 step);

}  // namespace maniple
