// The rows of the table of verbs that summon and steer formations.
#pragma once

#include <vector>

#include "scene/verbs.hpp"

namespace maniple::scene {

std::vector<Verb> formation_verbs();

}  // namespace maniple::scene
