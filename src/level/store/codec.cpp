#include "level/store/codec.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>
#include <zstd.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <type_traits>

#include "level/store/soundness.hpp"

namespace maniple::store {
namespace {

static_assert(std::endian::native == std::endian::little, "numbers are copied as they lie in memory");

// As in PNG, the first and last bytes show up a transfer that took the file for text.
constexpr std::array<std::uint8_t, kMagicSize> kMagic = {0x89, 'M', 'L', 'E', 'V', 'E', 'L', '\n'};
constexpr std::size_t kLargestBlock = 1U << 30U;
constexpr int kCompressionLevel = 9;

// The layout has one home, which both directions follow. It is the format: a change needs a new version,
// and the reading of the old one must stay.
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
  } else if constexpr (std::is_same_v<Plain, Plot>) {
    code(value.key.x, value.key.z, value.heights.low, value.heights.high, value.has_floor);
  } else if constexpr (std::is_same_v<Plain, Catalogue>) {
    code(value.identity, value.cell, value.busy_tiles, value.solids, value.builds, value.plots);
  } else if constexpr (std::is_same_v<Plain, Face>) {
    code(value.corners, value.number, value.blocks);
    if (code.version() >= 2) code(value.shell.volume, value.shell.low);
  } else if constexpr (std::is_same_v<Plain, TilePolygon>) {
    code(value.vertices, value.neighbours, value.vertex_count, value.first_detail, value.detail_count);
  } else if constexpr (std::is_same_v<Plain, Tile>) {
    code(value.cell, value.polygons, value.details, value.floors);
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
  Bytes finish() && { return std::move(bytes_); }

 private:
  template <class T>
  void put(const T& value) {
    if constexpr (kIsNumber<T>) {
      bytes_.resize(bytes_.size() + sizeof value);
      std::memcpy(&bytes_[bytes_.size() - sizeof value], &value, sizeof value);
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
};

class Decoder {
 public:
  explicit Decoder(ByteView bytes, std::uint32_t version = kFormatVersion)
      : rest_(bytes), version_(version) {}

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

  // A list grows only as its items turn up, so a wrong count costs no memory.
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
bool fill(ByteView bytes, Values&... values) {
  Decoder decoder(bytes);
  decoder(values...);
  return decoder.ended_well();
}

}  // namespace

bool starts_with_magic(ByteView bytes) {
  return bytes.size() >= kMagicSize && std::memcmp(bytes.data(), kMagic.data(), kMagicSize) == 0;
}

Bytes encode(const Header& header) { return bytes_of(kMagic, header.version, header.index); }
Bytes encode(const Index& index) { return bytes_of(index.catalogue, index.blocks); }
Bytes encode(const std::vector<Face>& faces) { return bytes_of(faces); }
Bytes encode(const Tile& tile) { return bytes_of(tile); }

Header decode_header(ByteView bytes) {
  Header header;
  fill(bytes.subspan(kMagicSize), header.version, header.index);
  return header;
}

std::optional<Index> decode_index(ByteView bytes) {
  Index index;
  const Catalogue& catalogue = index.catalogue;
  if (!fill(bytes, index.catalogue, index.blocks) || !is_sound(catalogue) ||
      index.blocks.size() != std::uint64_t{catalogue.plots.size()} * (catalogue.builds.size() + 1)) {
    return std::nullopt;
  }
  return index;
}

std::optional<std::vector<Face>> decode_faces(ByteView bytes, std::uint32_t version) {
  std::vector<Face> faces;
  Decoder decoder(bytes, version);
  decoder(faces);
  if (!decoder.ended_well() || !is_sound(faces)) return std::nullopt;
  return faces;
}

std::optional<Tile> decode_tile(ByteView bytes, TileKey key) {
  Tile tile;
  if (!fill(bytes, tile) || !is_sound(tile, key)) return std::nullopt;
  return tile;
}

std::uint64_t checksum(ByteView bytes) {
  const auto* const data = bytes.data();
  return data == nullptr ? XXH64("", 0, 0) : XXH64(data, bytes.size(), 0);
}

std::optional<Bytes> compress(ByteView bytes) {
  if (bytes.size() > kLargestBlock) return std::nullopt;
  Bytes packed(ZSTD_compressBound(bytes.size()));
  const std::size_t size =
      ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), kCompressionLevel);
  if (ZSTD_isError(size) != 0) return std::nullopt;
  return Bytes(packed.begin(), packed.begin() + static_cast<std::ptrdiff_t>(size));
}

std::optional<Bytes> decompress(ByteView bytes) {
  // Its codes for an unknown size and for an error are huge too.
  const unsigned long long size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
  if (size > kLargestBlock) return std::nullopt;
  Bytes plain(static_cast<std::size_t>(size));
  if (ZSTD_decompress(plain.data(), plain.size(), bytes.data(), bytes.size()) != size) return std::nullopt;
  return plain;
}

}  // namespace maniple::store
