// Keeps what was played as a scene.
#pragma once

#include <string>

#include "maniple/scene.hpp"

namespace maniple::cli {

/// Writes `NAME-played.toml` in the working folder, or `NAME-played-2.toml` and so on: never a file that is
/// there already. Gives the name that it chose.
Result<std::string> save_played(const Stage& stage);

}  // namespace maniple::cli
