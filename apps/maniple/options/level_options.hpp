// The flags that say how to read a level's file.
#pragma once

#include <string>

#include "level_files/bare_level.hpp"
#include "options/options.hpp"

namespace maniple::cli {

/// For meshes, height maps and tile maps.
void add_import(CLI::App& command, LevelFlags& flags);

/// `add_import` and `--cell`, as a group. `given` gets the name of a flag of the group if any is used, so
/// that the command can refuse it for a scene.
CLI::App& add_bare_level(CLI::App& command, LevelFlags& flags, std::string& given);

}  // namespace maniple::cli
