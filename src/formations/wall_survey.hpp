// Tells the walls round a formation from its ways out. The subject's surface only says where to look: its
// edges keep well clear of walls, and do not say what is beyond them. Rays through the level say that.
#pragma once

#include "formations/formation.hpp"

namespace maniple {

/// m beyond the furthest slot in which walls count.
inline constexpr float kSurveyMargin = 2.5F;

void survey_walls(Formation& formation, Row subject, const FormationContext& ctx);

}  // namespace maniple
