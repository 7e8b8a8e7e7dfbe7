// A world's hash as the program prints it.
#pragma once

#include <fmt/core.h>
#include <string>

#include "maniple/world.hpp"

namespace maniple::cli {

inline std::string hash_text(const World& world) { return fmt::format("{:016x}", world.hash()); }

}  // namespace maniple::cli
