// The parts of a baked file, to and from bytes. docs/baked-format.md gives the layout. Whatever is decoded
// has been checked: no index in it is out of range, and no number is one that a bake could not give.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "level/store/source.hpp"

namespace maniple::store {

using Bytes = std::vector<std::byte>;
using ByteView = std::span<const std::byte>;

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
  Catalogue catalogue;
  /// For each plot in turn: its faces, then its tile for each build.
  std::vector<Block> blocks;
  std::uint32_t version = kFormatVersion;  ///< As in the header.

  const Block& faces(std::size_t plot) const { return blocks[plot * (catalogue.builds.size() + 1)]; }
  const Block& tile(std::size_t build, std::size_t plot) const {
    return blocks[plot * (catalogue.builds.size() + 1) + 1 + build];
  }
};

bool starts_with_magic(ByteView bytes);

Bytes encode(const Header& header);
Bytes encode(const Index& index);
Bytes encode(const std::vector<Face>& faces);
Bytes encode(const Tile& tile);

/// Of `kHeaderSize` bytes. It checks nothing.
Header decode_header(ByteView bytes);
std::optional<Index> decode_index(ByteView bytes);
std::optional<std::vector<Face>> decode_faces(ByteView bytes, std::uint32_t version);
std::optional<Tile> decode_tile(ByteView bytes, TileKey key);

std::uint64_t checksum(ByteView bytes);
/// Both give nothing for more than a block may hold.
std::optional<Bytes> compress(ByteView bytes);
std::optional<Bytes> decompress(ByteView bytes);

}  // namespace maniple::store
