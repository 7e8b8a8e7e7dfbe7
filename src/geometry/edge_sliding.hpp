// Keeps a moving point on the inner side of a surface's edges.
#pragma once

#include <span>

#include "base/vec.hpp"
#include "maniple/terrain.hpp"

namespace maniple {

/// m; a body stops this far short of an edge, which is more than any rounding error.
inline constexpr float kSkin = 0.01F;

/// Slides a step along the edges that it hits. The result is one straight step that crosses no edge, so any
/// shorter part of it is safe too. It is no longer than the given step.
Vec2 slide_along(std::span<const Edge> edges, Vec3 from, Vec2 step);

}  // namespace maniple
