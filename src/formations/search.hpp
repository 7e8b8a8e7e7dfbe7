// The search of a formation that has come to where its subject was last seen, and sees nobody.
#pragma once

#include "formations/formation.hpp"

namespace maniple {

/// Sends each unit out to a place of its own round the centre.
void begin_search(Formation& formation, const FormationContext& ctx);

/// Sends the units that have looked at their places on to others. False once the search is given up.
bool keep_searching(Formation& formation, const FormationContext& ctx);

}  // namespace maniple
