// The start times of a balanced assembly.
#pragma once

#include "formations/formation.hpp"

namespace maniple {

/// Delays the units whose routes would cross others' too closely.
void stagger_crossings(Formation& formation, const FormationContext& ctx);

}  // namespace maniple
