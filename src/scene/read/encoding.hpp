// From a file's bytes to text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "scene/diagnostics.hpp"

namespace maniple::scene {

/// UTF-8 without a byte order mark, from UTF-8 or from UTF-16 with one. Anything else is a mistake.
std::optional<std::string> decode(std::string_view bytes, Diagnostics& diagnostics);

}  // namespace maniple::scene
