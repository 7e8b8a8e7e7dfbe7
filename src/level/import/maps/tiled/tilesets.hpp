#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "level/import/common/linked_file.hpp"
#include "level/import/maps/tiled/properties.hpp"

namespace maniple::importer {

/// The limit on a map's file, and separately on all its tilesets together.
inline constexpr std::uint64_t kMostTileMapBytes = std::uint64_t{256} << 20;

/// A map's tilesets. Each is read on first use, so an unused tileset need not exist.
class Tilesets {
 public:
  /// The map must outlive this.
  Tilesets(const Json& map, LinkedFolder folder);

  /// `gid` is a tile's number in the map, without its flags.
  TileProperties properties(std::uint32_t gid);

 private:
  struct Tileset {
    TileProperties common;
    std::map<std::int64_t, TileProperties> tiles;
  };
  struct Entry {
    const Json* json = nullptr;
    std::optional<Tileset> read;
  };

  static Tileset read_tiles(const Json& tileset);
  Tileset read(const Json& entry);

  LinkedFolder folder_;
  std::uint64_t bytes_left_ = kMostTileMapBytes;
  std::map<std::int64_t, Entry> by_first_gid_;
};

}  // namespace maniple::importer
