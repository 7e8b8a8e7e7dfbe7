// Formats numbers and points for messages, whatever the host's locale.
#pragma once

#include <string>

#include "maniple/types.hpp"

namespace maniple {

/// The shortest text that reads back as the same float.
std::string text(float value);
/// As `[x, y, z]`.
std::string text(Vec3 point);

}  // namespace maniple
