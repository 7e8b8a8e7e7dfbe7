// The rows of the table of verbs that do a game's share of an encounter.
#pragma once

#include <vector>

#include "scene/verbs.hpp"

namespace maniple::scene {

std::vector<Verb> encounter_verbs();

}  // namespace maniple::scene
