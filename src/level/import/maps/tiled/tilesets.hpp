#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "level/import/common/linked_file.hpp"
#include "level/import/maps/tiled/properties.hpp"

namespace maniple::importer {

/// Of a map, and again of all its tilesets.
inline constexpr std::uint64_t kMostTileMapBytes = std::uint64_t{256} << 20;

/// A map's tilesets. Each is read when a tile of it is first asked for, so one that is unused need not exist.
class Tilesets {
 public:
  /// The map must outlive this.
  Tilesets(const Json& map, SideFolder folder);

  /// `gid` is a tile's number in the map, without its flags.
  TileTraits traits(std::uint32_t gid);

 private:
  struct Tileset {
    TileTraits common;
    std::map<std::int64_t, TileTraits> tiles;
  };
  struct Entry {
    const Json* json = nullptr;
    std::optional<Tileset> read;
  };

  static Tileset read_tiles(const Json& tileset);
  Tileset read(const Json& entry);

  SideFolder folder_;
  std::uint64_t bytes_left_ = kMostTileMapBytes;
  std::map<std::int64_t, Entry> by_first_gid_;
};

}  // namespace maniple::importer
