// One formation of each pattern, simulated round a player on open ground.
#pragma once

#include <vector>

#include "maniple/world.hpp"

namespace maniple::cli {

/// With every default, in the order of `Pattern`, as each stands once its containment is known. They face +X
/// from the origin.
Result<std::vector<FormationInfo>> sample_formations();

}  // namespace maniple::cli
