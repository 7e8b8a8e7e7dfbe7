// Height fields and tile grids from files, for a `LevelDef`. Part of maniple::level. Paths are UTF-8.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "maniple/grids.hpp"
#include "maniple/result.hpp"
#include "maniple/space.hpp"

namespace maniple {

/// What a height map's file does not say about itself.
struct HeightMapDef {
  float lowest = 0;           ///< m above `origin` of black, or of 0 in an .r32 file.
  float highest = 0;          ///< Likewise of white, or of 1. It must be set, and be above `lowest`.
  float spacing = 1;          ///< m from one column to the next.
  float row_spacing = 0;      ///< m from one row to the next; 0 for the same as `spacing`.
  Vec3 origin = {};           ///< Of the first height, in the level's space.
  bool flip_columns = false;  ///< Takes each row from its end.
  bool flip_rows = false;     ///< Takes the file's last row first.
  std::uint32_t columns = 0;  ///< Of a RAW file; 0 for a square one.
  bool big_endian = false;    ///< Of a RAW file. Unity calls this byte order "Mac".
};

/// Reads a grey .png, a .raw or .r16 of 16-bit samples, or an .r32 of floats. A pixel with an alpha of 0 is a
/// hole, and so is a NaN.
Result<HeightField> load_height_field(const std::string& path, const HeightMapDef& def);

/// In the lists of names, `*` stands for any run of characters and `?` for any one. A group's name stands for
/// all of its layers.
struct TileMapDef {
  float tile_size = 1;    ///< m
  float wall_height = 3;  ///< m, as in `TileGrid`.
  Vec3 origin = {};       ///< Of the top left corner of the map's tile (0, 0), in `space`.
  std::vector<std::string> blocked_layers = {};  ///< Names of Tiled layers whose every tile is a wall.
  std::vector<std::string> leave_out = {};       ///< Names of those that do not count.
  bool empty_is_open = false;  ///< Whether a cell of a Tiled map that has no tile is floor, and not a wall.
  bool outside_files = false;  ///< Lets a map read tilesets from outside its own folder.
  Space space = {};            ///< The level's. Seen from above in it, the map is not mirrored.
};

/// Reads an orthogonal Tiled map in JSON (.tmj, .json), or a Moving AI .map.
Result<TileGrid> load_tile_grid(const std::string& path, const TileMapDef& def = {});

/// Whether a file's extension, in any case, is a height map's.
bool is_height_map(const std::string& path);
/// Whether it is a tile map's.
bool is_tile_map(const std::string& path);

}  // namespace maniple
