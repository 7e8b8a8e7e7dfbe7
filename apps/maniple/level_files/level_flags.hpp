// The library's advice names the keys of a scene's [level]. A bare level has flags in their place.
#pragma once

#include <string>

#include "maniple/result.hpp"

namespace maniple::cli {

/// The message of an error about a bare level, with each setting that its advice names spelt as a flag. The
/// advice is about `Error::field`, or about the settings that the message has in backticks.
std::string in_flags(const Error& error, const std::string& path);

}  // namespace maniple::cli
