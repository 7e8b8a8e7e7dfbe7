// Each pattern, summoned for real round a player on open ground.
#pragma once

#include <string>
#include <vector>

#include "maniple/world.hpp"

namespace maniple::cli {

/// With every default, in the order of `Pattern`, as each stands once it has a verdict. They face +X from the
/// origin.
Result<std::vector<FormationInfo>> parade();

/// m from the centre to the furthest slot.
float reach_of(const FormationInfo& formation);

/// An SVG picture of them from above.
std::string draw_gallery(const std::vector<FormationInfo>& formations);

}  // namespace maniple::cli
