#include "level/import/gltf/meshopt_attributes.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace maniple::importer {
namespace {

using Bytes = std::span<const unsigned char>;

constexpr std::size_t kGroupElements = 16;
constexpr std::size_t kMostBlockElements = 256;
constexpr std::size_t kMostBlockBytes = 8192;
constexpr std::size_t kLeastTailBytes = 24;
constexpr std::size_t kChannelBytes = 4;

/// Gives zeros once it has run out, and remembers that it did.
class Stream {
 public:
  explicit Stream(Bytes bytes) : bytes_(bytes) {}

  /// At most `kMostBlockElements`.
  Bytes take(std::size_t count) {
    static constexpr std::array<unsigned char, kMostBlockElements> kZeros{};
    taken_ += count;
    return taken_ <= bytes_.size() ? bytes_.subspan(taken_ - count, count) : Bytes(kZeros).first(count);
  }

  bool is_at_end() const { return taken_ == bytes_.size(); }

 private:
  Bytes bytes_;
  std::size_t taken_ = 0;
};

unsigned two_bits(Bytes bytes, std::size_t index) { return (bytes[index / 4] >> (2 * (index % 4))) & 3U; }

// A delta with all its bits set is a sentinel: the true one follows the group, as a whole byte.
void read_group(Stream& stream, std::size_t bits, std::span<unsigned char> deltas) {
  if (bits == 0) return;
  const Bytes packed = stream.take(kGroupElements * bits / 8);
  const unsigned sentinel = (1U << bits) - 1;
  for (std::size_t i = 0; i < kGroupElements; ++i) {
    const std::size_t shift = bits == 1 ? i % 8 : 8 - bits - i * bits % 8;
    const unsigned delta = (packed[i * bits / 8] >> shift) & sentinel;
    deltas[i] = bits < 8 && delta == sentinel ? stream.take(1)[0] : static_cast<unsigned char>(delta);
  }
}

// The deltas of one byte of each of a block's elements.
std::array<unsigned char, kMostBlockElements> read_deltas(Stream& stream, unsigned control,
                                                          std::size_t count) {
  constexpr unsigned kAllZero = 2;
  constexpr unsigned kLiteral = 3;
  constexpr std::array<std::size_t, 5> kBits = {0, 1, 2, 4, 8};
  std::array<unsigned char, kMostBlockElements> deltas{};
  if (control == kLiteral) std::ranges::copy(stream.take(count), deltas.begin());
  if (control == kLiteral || control == kAllZero) return deltas;
  const std::size_t groups = (count + kGroupElements - 1) / kGroupElements;
  const Bytes header = stream.take((groups + 3) / 4);
  for (std::size_t group = 0; group < groups; ++group) {
    read_group(stream, kBits[control + two_bits(header, group)],
               std::span(deltas).subspan(group * kGroupElements));
  }
  return deltas;
}

std::uint32_t add_zigzag_lanes(std::uint32_t previous, std::uint32_t deltas, unsigned lane_bits) {
  const std::uint32_t mask = (1U << lane_bits) - 1;
  std::uint32_t sum = 0;
  for (unsigned shift = 0; shift < 32; shift += lane_bits) {
    const std::uint32_t zigzag = (deltas >> shift) & mask;
    const std::uint32_t delta = (zigzag & 1U) != 0 ? ~(zigzag >> 1U) : zigzag >> 1U;
    sum |= (((previous >> shift) + delta) & mask) << shift;
  }
  return sum;
}

bool is_channel_mode(unsigned char mode) { return mode < 2 || (mode & 15U) == 2; }

void undo_deltas(unsigned char mode, Bytes baseline, std::size_t offset, std::span<unsigned char> elements) {
  std::uint32_t value = 0;
  std::memcpy(&value, &baseline[offset], kChannelBytes);
  for (std::size_t at = offset; at < elements.size(); at += baseline.size()) {
    std::uint32_t delta = 0;
    std::memcpy(&delta, &elements[at], kChannelBytes);
    value = mode < 2 ? add_zigzag_lanes(value, delta, 8U << mode) : value ^ std::rotr(delta, mode / 16);
    std::memcpy(&elements[at], &value, kChannelBytes);
  }
}

}  // namespace

bool decode_meshopt_version_1(Bytes packed, std::size_t stride, std::span<unsigned char> out) {
  const std::size_t channels = stride / kChannelBytes;
  const std::size_t padded_tail = std::max(stride + channels, kLeastTailBytes);
  if (packed.size() < 1 + padded_tail) return false;
  const Bytes baseline = packed.last(stride + channels).first(stride);
  const Bytes modes = packed.last(channels);
  if (!std::ranges::all_of(modes, is_channel_mode)) return false;

  Stream stream(packed.subspan(1, packed.size() - 1 - padded_tail));
  const std::size_t total = out.size() / stride;
  const std::size_t block =
      std::min(kMostBlockBytes / stride / kGroupElements * kGroupElements, kMostBlockElements);
  for (std::size_t first = 0; first < total; first += block) {
    const std::size_t count = std::min(block, total - first);
    const Bytes controls = stream.take(channels);
    for (std::size_t byte = 0; byte < stride; ++byte) {
      const auto deltas = read_deltas(stream, two_bits(controls, byte), count);
      for (std::size_t i = 0; i < count; ++i) out[(first + i) * stride + byte] = deltas[i];
    }
  }
  for (std::size_t channel = 0; channel < channels; ++channel)
    undo_deltas(modes[channel], baseline, channel * kChannelBytes, out);
  return stream.is_at_end();
}

}  // namespace maniple::importer
