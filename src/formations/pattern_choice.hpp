// Which pattern a cinematic request gets.
#pragma once

#include <vector>

#include "formations/formation.hpp"

namespace maniple {

/// In the order of preference. Cross-4 has no second choice, so that it is the first to succeed; after it,
/// the last one shown comes last. `roll` is from 0 to 1.
std::vector<Pattern> patterns_to_try(const FormDef& def, const PatternHistory& repertoire, float roll);

}  // namespace maniple
