// The file of `run --save`.
#pragma once

#include <string>

#include "maniple/scene.hpp"

namespace maniple::cli {

/// Gives the save to a stage that has just been opened, or resumed. False if there is no such file yet.
Result<bool> read_save(const std::string& path, Stage& stage, Terrain& terrain, bool is_resumed);

}  // namespace maniple::cli
