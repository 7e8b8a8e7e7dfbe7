// A rough measure of where a person could walk, had the level been stood another way up.
#pragma once

#include "maniple/scenery.hpp"

namespace maniple {

/// One end of an axis.
struct Upward {
  float Vec3::* axis = &Vec3::y;
  float sign = 1;
};

/// Square metres of the largest floor that has headroom and is all in one piece. It samples a grid that
/// coarsens as the mesh grows, so its memory is bounded, and it does not see walls without thickness.
double widest_floor(const Mesh& mesh, Upward up);

}  // namespace maniple
