// The support broker: whether a formation may ask for a Custodian, which one is asked, and by which marker.
#pragma once

#include "encounters/encounters.hpp"

namespace maniple {

/// For each formation whose moment has come.
void ask_for_support(const Theatre& theatre);

}  // namespace maniple
