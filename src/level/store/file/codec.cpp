#include "level/store/file/codec.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>
#include <type_traits>
#include <utility>

#include "level/store/file/delta_coding.hpp"
#include "level/store/file/validation.hpp"

namespace maniple::store {
namespace {

static_assert(std::endian::native == std::endian::little, "numbers are copied as they lie in memory");

// As in PNG, the first and last bytes reveal a transfer that treated the file as text.
constexpr std::array<std::uint8_t, kMagicSize> kMagic = {0x89, 'M', 'L', 'E', 'V', 'E', 'L', '\n'};

// The file format, which both the encoder and the decoder follow. A change needs a new version, and the old
// version must stay readable.
template <class Coder, class T>
void lay_out(Coder& code, T& value) {
  using Plain = std::remove_const_t<T>;
  if constexpr (std::is_same_v<Plain, Vec3>) {
    code(value.x, value.y, value.z);
  } else if constexpr (std::is_same_v<Plain, Region>) {
    code(value.min, value.max);
  } else if constexpr (std::is_same_v<Plain, Build>) {
    code(value.radius, value.height, value.step, value.slope);
  } else if constexpr (std::is_same_v<Plain, Block>) {
    code(value.offset, value.size, value.checksum);
  } else if constexpr (std::is_same_v<Plain, SourceTile>) {
    code(value.key.x, value.key.z, value.heights.low, value.heights.high, value.has_floor);
  } else if constexpr (std::is_same_v<Plain, CostlyFloor>) {
    code(value.key.x, value.key.z, value.region, value.cost);
  } else if constexpr (std::is_same_v<Plain, Manifest>) {
    std::uint32_t unused = 0;
    code(value.identity, value.cell);
    if (code.version() == 1) code(unused);
    code(value.solids, value.builds, value.source_tiles);
    if (code.version() >= 2) code(value.costly_floors);
  } else if constexpr (std::is_same_v<Plain, Index>) {
    code(value.manifest, value.blocks);
    if (code.version() >= 2) code(value.parts, value.field);
  } else if constexpr (std::is_same_v<Plain, HeightGrid>) {
    code(value.xs, value.zs, value.has_other_diagonal, value.first_number);
  } else if constexpr (std::is_same_v<Plain, Face>) {
    code(value.corners, value.number, value.blocks);
  } else if constexpr (std::is_same_v<Plain, EncodedFace>) {
    code(value.corners, value.number_step, value.blocks, value.closed_mesh.volume, value.closed_mesh.low);
  } else if constexpr (std::is_same_v<Plain, EncodedFaces>) {
    code(value.vertices, value.faces);
  } else if constexpr (std::is_same_v<Plain, TilePolygon>) {
    code(value.vertices, value.neighbours, value.vertex_count, value.first_detail, value.detail_count);
  } else if constexpr (std::is_same_v<Plain, Tile>) {
    code(value.cell, value.polygons, value.details, value.floors);
  } else if constexpr (std::is_same_v<Plain, EncodedTile>) {
    code(value.tile, value.floor_steps);
  } else {
    for (auto& item : value) code(item);
  }
}

template <class T>
constexpr bool kIsNumber = std::is_arithmetic_v<T> || std::is_enum_v<T>;

class Encoder {
 public:
  template <class... Values>
  void operator()(const Values&... values) {
    (put(values), ...);
  }

  static std::uint32_t version() { return kFormatVersion; }

  Bytes finish() && {
    bytes_.resize(size_);
    return std::move(bytes_);
  }

 private:
  void append(const void* data, std::size_t size) {
    constexpr std::size_t kRoom = 1024;  // So that a number seldom needs a resize.
    if (size > bytes_.size() - size_) bytes_.resize(size_ + size + kRoom);
    std::memcpy(&bytes_[size_], data, size);
    size_ += size;
  }

  template <class T>
  void put(const T& value) {
    if constexpr (kIsNumber<T>) {
      append(&value, sizeof value);
    } else {
      lay_out(*this, value);
    }
  }

  template <class T>
  void put(const std::vector<T>& list) {
    put(static_cast<std::uint32_t>(list.size()));
    for (const T& item : list) put(item);
  }

  Bytes bytes_;
  std::size_t size_ = 0;  ///< In use.
};

class Decoder {
 public:
  Decoder(ByteView bytes, std::uint32_t version) : rest_(bytes), version_(version) {}

  template <class... Values>
  void operator()(Values&... values) {
    (take(values), ...);
  }

  std::uint32_t version() const { return version_; }
  bool ended_well() const { return !failed_ && rest_.empty(); }

 private:
  template <class T>
  void take(T& value) {
    if constexpr (kIsNumber<T>) {
      failed_ = failed_ || rest_.size() < sizeof value;
      if (failed_) return;
      std::memcpy(&value, rest_.data(), sizeof value);
      rest_ = rest_.subspan(sizeof value);
    } else {
      lay_out(*this, value);
    }
  }

  void take(bool& value) {
    std::uint8_t byte = 0;
    take(byte);
    value = byte != 0;
  }

  // A list grows only as its items are read, so a wrong count costs no memory.
  template <class T>
  void take(std::vector<T>& list) {
    std::uint32_t count = 0;
    take(count);
    list.reserve(std::min<std::size_t>(count, rest_.size() / sizeof(T)));
    while (list.size() < count && !failed_) take(list.emplace_back());
  }

  ByteView rest_;
  std::uint32_t version_;
  bool failed_ = false;
};

template <class... Values>
Bytes bytes_of(const Values&... values) {
  Encoder encoder;
  encoder(values...);
  return std::move(encoder).finish();
}

template <class... Values>
bool fill(ByteView bytes, std::uint32_t version, Values&... values) {
  Decoder decoder(bytes, version);
  decoder(values...);
  return decoder.ended_well();
}

}  // namespace

bool starts_with_magic(ByteView bytes) {
  return bytes.size() >= kMagicSize && std::memcmp(bytes.data(), kMagic.data(), kMagicSize) == 0;
}

Bytes encode(const Header& header) { return bytes_of(kMagic, header.version, header.index); }

Bytes encode(Index index) {
  keys_to_deltas(index.manifest.source_tiles);
  return bytes_of(index);
}

Bytes encode(const TileGeometry& geometry, TileKey key) {
  return bytes_of(delta_encode(geometry.faces),
                  residuals_of(geometry.field ? cropped(*geometry.field, key) : HeightGrid{}));
}

Bytes encode(const Tile& tile, TileKey key, std::span<const Face> faces) {
  return bytes_of(delta_encode(tile, key, faces));
}

Header decode_header(ByteView bytes) {
  Header header;
  fill(bytes.subspan(kMagicSize), kFormatVersion, header.version, header.index);
  return header;
}

std::optional<Index> decode_index(ByteView bytes, std::uint32_t version) {
  Index index{.version = version};
  if (!fill(bytes, version, index)) return std::nullopt;
  if (version == 1) {
    index.parts.resize(index.blocks.size());
    std::iota(index.parts.begin(), index.parts.end(), 0U);
  } else {
    keys_from_deltas(index.manifest.source_tiles);
  }
  if (!is_valid(index.manifest) || !has_valid_lines(index.field) ||
      index.parts.size() != std::uint64_t{index.manifest.source_tiles.size()} * index.parts_per_tile() ||
      std::ranges::max(index.parts) >= index.blocks.size()) {
    return std::nullopt;
  }
  if (!index.field.xs.empty())
    index.field.numbers_per_row = 2 * static_cast<std::uint32_t>(index.field.xs.size() - 1);
  return index;
}

std::optional<TileGeometry> decode_geometry(ByteView bytes, TileKey key, const Index& index) {
  TileGeometry geometry;
  if (index.version == 1) {
    if (!fill(bytes, 1, geometry.faces) || !is_valid(geometry.faces)) return std::nullopt;
    return geometry;
  }
  EncodedFaces stored;
  std::vector<std::uint8_t> residuals;
  if (!fill(bytes, index.version, stored, residuals)) return std::nullopt;
  std::optional<std::vector<Face>> faces = delta_decode(stored);
  if (!faces || !is_valid(*faces)) return std::nullopt;
  geometry.faces = std::move(*faces);
  HeightGrid part = cropped(index.field, key);
  if (residuals.size() != part.xs.size() * part.zs.size() * sizeof(float)) return std::nullopt;
  if (residuals.empty()) return geometry;
  part.heights = heights_from(residuals, part.xs.size());
  if (!has_valid_heights(part)) return std::nullopt;
  geometry.field = std::make_shared<const HeightGrid>(std::move(part));
  return geometry;
}

std::optional<Tile> decode_tile(ByteView bytes, TileKey key, std::span<const Face> faces) {
  EncodedTile stored;
  // The floors may take no more memory than a block could.
  if (!fill(bytes, kFormatVersion, stored) || stored.floor_steps.size() > kLargestBlock / sizeof(Triangle))
    return std::nullopt;
  std::optional<Tile> tile = delta_decode(std::move(stored), key, faces);
  if (tile && !is_valid(*tile, key)) tile.reset();
  return tile;
}

std::optional<Tile> decode_tile_of_version_1(ByteView bytes, TileKey key) {
  Tile tile;
  if (!fill(bytes, 1, tile) || !is_valid(tile, key)) return std::nullopt;
  return tile;
}

std::uint64_t checksum(ByteView bytes) {
  const auto* const data = bytes.data();
  return data == nullptr ? XXH64("", 0, 0) : XXH64(data, bytes.size(), 0);
}

}  // namespace maniple::store
