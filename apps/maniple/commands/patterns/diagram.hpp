// `maniple patterns --svg`.
#pragma once

#include <string>
#include <vector>

#include "maniple/world.hpp"

namespace maniple::cli {

/// An SVG picture of the formations from above.
std::string draw_diagram(const std::vector<FormationInfo>& formations);

}  // namespace maniple::cli
