// Chooses the pattern for a cinematic request.
#pragma once

#include <vector>

#include "formations/formation.hpp"

namespace maniple {

/// The patterns in order of preference. Until Cross-4 has succeeded once, it is the only choice. After that,
/// the pattern last shown comes last. `roll` is from 0 to 1.
std::vector<Pattern> patterns_to_try(const FormDef& def, const PatternHistory& history, float roll);

}  // namespace maniple
