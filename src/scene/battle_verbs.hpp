// The orders of a battle: a march of several squads, wounds, and changes of tactics.
#pragma once

#include <vector>

#include "scene/verbs.hpp"

namespace maniple::scene {

std::vector<Verb> battle_verbs();

}  // namespace maniple::scene
