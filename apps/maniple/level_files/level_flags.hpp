// The library's advice names the keys of a scene's [level]. A bare level has flags in their place.
#pragma once

#include <string>

namespace maniple::cli {

/// A message about a bare level, with its advice put in terms of flags.
std::string in_flags(std::string message, const std::string& path);

}  // namespace maniple::cli
