// Sizes a pattern so that a Custodian who comes in by its gate has room to stand beside the subject.
#pragma once

#include "formations/formation.hpp"
#include "geometry/formation_patterns.hpp"

namespace maniple {

/// The widest Custodian in the world, or else the default one.
BodyParams widest_custodian(const UnitView& ctx);

/// The pattern's slots for a gate. With a `count` of 0 it takes as many more units as she needs, up to
/// `most`. If that is not room enough, the gaps widen as far as still seals.
std::vector<PatternSlot> slots_with_gate(Pattern pattern, int count, int most, const PatternSizes& sizes,
                                         const BodyParams& custodian);

}  // namespace maniple
