// A level's file that is named on the command line, with the flags that stand for a scene's [level].
#pragma once

#include <string>

#include "maniple/scene.hpp"

namespace maniple::cli {

struct LevelFlags {
  ImportDef import;
  HeightMapDef height_map;
  TileMapDef tile_map;  ///< Its `leave_out` and `outside_files` come from `import`.
  float cell = 0;
  // For each kind of file, the name of one of its flags if any was given.
  std::string mesh_flag;
  std::string parts_flag;  ///< For a mesh or a tile map.
  std::string height_map_flag;
  std::string tile_map_flag;
};

/// Whether the file is a height map or a tile map.
bool is_map(const std::string& path);

/// Refuses a flag that is for another kind of file.
Status check_flags_fit(const std::string& path, const LevelFlags& flags);

SceneLevel as_scene_level(const std::string& file, const LevelFlags& flags);

/// `def` with the grid of a file that `is_map`.
Result<LevelDef> with_map(const std::string& path, const LevelFlags& flags, LevelDef def);

Result<Level> load_bare_level(const std::string& path, const LevelFlags& flags, LevelDef def);

}  // namespace maniple::cli
