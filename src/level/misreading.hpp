// Signs that a file was read in the wrong units or axes, or was exported with a fault.
#pragma once

#include <string>

#include "maniple/level.hpp"

namespace maniple {

/// The cause and the fix, or nothing. Such a level would often bake, slowly, into something that nobody
/// meant. Only plain cases count, and as a shape can mislead, a level whose `cell` is set is taken at its
/// word so long as it lies in the world.
std::string misreading_of(const Mesh& mesh, const LevelDef& def, const ImportDef& import);

}  // namespace maniple
