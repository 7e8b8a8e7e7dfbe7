// Finds the walls and the exits round a formation. The edges of the subject's surface only say where to look,
// since they keep well clear of walls and do not say what is beyond them. Raycasts through the level do that.
#pragma once

#include "formations/formation.hpp"

namespace maniple {

/// m beyond the furthest slot within which walls count.
inline constexpr float kSurveyMargin = 2.5F;

/// Does a tick's share of the survey, while the units are still on their way.
void advance_survey(Formation& formation, Row subject, const FormationContext& ctx);

/// Does all that is left of the survey.
void finish_survey(Formation& formation, Row subject, const FormationContext& ctx);

}  // namespace maniple
