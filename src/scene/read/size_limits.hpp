// A look at a text's size and depth before it is parsed, as the parser would spend memory and stack on any.
#pragma once

#include <string_view>

#include "scene/diagnostics.hpp"

namespace maniple::scene {

/// To pass a limit is a mistake, on the line where that happens.
bool is_within_limits(std::string_view text, Diagnostics& diagnostics);

}  // namespace maniple::scene
