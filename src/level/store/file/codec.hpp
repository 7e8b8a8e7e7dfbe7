// The parts of a baked file, to and from bytes. docs/baked-format.md gives the layout. Whatever is decoded
// has been checked: no index in it is out of range, and no number is one that a bake could not give.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "level/source/source.hpp"
#include "level/store/file/compression.hpp"

namespace maniple::store {

inline constexpr std::uint32_t kFormatVersion = 2;
inline constexpr std::size_t kMagicSize = 8;
inline constexpr std::size_t kHeaderSize = 32;

/// Where a compressed part lies in the file.
struct Block {
  std::uint64_t offset = 0;
  std::uint32_t size = 0;
  std::uint64_t checksum = 0;
};

struct Header {
  std::uint32_t version = kFormatVersion;
  Block index;  ///< The last thing in the file.
};

struct Index {
  Manifest manifest;
  HeightGrid field;  ///< Without its heights.
  std::vector<Block> blocks;
  /// Indices in `blocks`. For each source tile in turn: its geometry, then its baked tile for each build.
  std::vector<std::uint32_t> parts;
  std::uint32_t version = kFormatVersion;  ///< As in the header.

  std::size_t parts_per_tile() const { return manifest.builds.size() + 1; }
  const Block& geometry(std::size_t source_tile) const {
    return blocks[parts[source_tile * parts_per_tile()]];
  }
  const Block& tile(std::size_t build, std::size_t source_tile) const {
    return blocks[parts[source_tile * parts_per_tile() + 1 + build]];
  }
};

bool starts_with_magic(ByteView bytes);

Bytes encode(const Header& header);
Bytes encode(Index index);
Bytes encode(const TileGeometry& geometry, TileKey key);
/// `faces` are all the faces that touch the tile.
Bytes encode(const Tile& tile, TileKey key, std::span<const Face> faces);

/// `bytes` must have `kHeaderSize` bytes. Nothing is checked.
Header decode_header(ByteView bytes);
std::optional<Index> decode_index(ByteView bytes, std::uint32_t version);
std::optional<TileGeometry> decode_geometry(ByteView bytes, TileKey key, const Index& index);
std::optional<Tile> decode_tile(ByteView bytes, TileKey key, std::span<const Face> faces);
std::optional<Tile> decode_tile_of_version_1(ByteView bytes, TileKey key);

std::uint64_t checksum(ByteView bytes);

}  // namespace maniple::store
