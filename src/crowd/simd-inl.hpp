// Short names for the SIMD code. Highway compiles this once for each instruction set, hence the unusual
// guard. MulAdd is left out, since it rounds differently where it is fused.
#if defined(MANIPLE_CROWD_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef MANIPLE_CROWD_LANES
#undef MANIPLE_CROWD_LANES
#else
#define MANIPLE_CROWD_LANES
#endif

#include <hwy/highway.h>

#include "crowd/sorted_crowd.hpp"

HWY_BEFORE_NAMESPACE();
namespace maniple::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::CappedTag<float, kBlock> kFloats;
inline constexpr hn::CappedTag<std::int32_t, kBlock> kInts;
using Floats = hn::Vec<std::remove_const_t<decltype(kFloats)>>;
using Ints = hn::Vec<std::remove_const_t<decltype(kInts)>>;
using Mask = hn::Mask<std::remove_const_t<decltype(kFloats)>>;

/// The number of lanes in a vector, which divides `kBlock`.
HWY_INLINE std::uint32_t lanes() { return static_cast<std::uint32_t>(hn::Lanes(kFloats)); }

/// For searches, in which a lane is a neighbour and not a body. Their results do not depend on the width.
namespace wide {

inline constexpr hn::CappedTag<float, kWidest> kFloats;
inline constexpr hn::CappedTag<std::int32_t, kWidest> kInts;
using Floats = hn::Vec<std::remove_const_t<decltype(kFloats)>>;
using Ints = hn::Vec<std::remove_const_t<decltype(kInts)>>;
using Mask = hn::Mask<std::remove_const_t<decltype(kFloats)>>;

HWY_INLINE std::uint32_t lanes() { return static_cast<std::uint32_t>(hn::Lanes(kFloats)); }

HWY_INLINE Floats all(float value) { return hn::Set(kFloats, value); }

template <class Array>
HWY_INLINE auto load(const Array& array, std::uint32_t at) {
  return hn::LoadU(hn::CappedTag<typename Array::value_type, kWidest>(), array.data() + at);
}

HWY_INLINE Ints indices_from(std::uint32_t at) {
  return hn::Set(kInts, static_cast<std::int32_t>(at)) + hn::Iota(kInts, 0);
}

HWY_INLINE Mask is_before(Ints indices, std::uint32_t end) {
  return hn::RebindMask(kFloats, indices < hn::Set(kInts, static_cast<std::int32_t>(end)));
}

/// A bit for each lane.
HWY_INLINE std::uint16_t bits_of(Mask mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(kFloats, mask, bytes.data());
  // A load that is wider than the store before it has to wait for that store.
  if constexpr (hn::MaxLanes(kFloats) <= 8) return bytes[0];
  return std::bit_cast<std::array<std::uint16_t, 4>>(bytes)[0];
}

/// For each byte, the numbers of its set bits.
inline constexpr auto kSetBits = [] {
  std::array<std::array<std::uint8_t, 8>, 256> table{};
  for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
    for (std::uint32_t bits = byte, count = 0; bits != 0; bits &= bits - 1)
      table[byte][count++] = static_cast<std::uint8_t>(std::countr_zero(bits));
  }
  return table;
}();

/// Writes `first` plus the number of each set bit to `list`, which needs room for a whole vector. Returns how
/// many bits are set.
HWY_INLINE std::uint32_t store_indices(std::uint32_t first, std::uint16_t bits, std::int32_t* list) {
  if constexpr (hn::MaxLanes(kInts) > 8) {
    const std::array<std::uint8_t, 8> bytes = {static_cast<std::uint8_t>(bits),
                                               static_cast<std::uint8_t>(bits >> 8U)};
    hn::StoreU(hn::CompressBits(indices_from(first), bytes.data()), kInts, list);
  } else {
    // Without an instruction for it, Highway 1.0 copies its whole table in each `CompressBits`.
    const auto numbers = hn::LoadU(hn::Rebind<std::uint8_t, decltype(kInts)>(), kSetBits[bits].data());
    hn::StoreU(hn::PromoteTo(kInts, numbers) + hn::Set(kInts, static_cast<std::int32_t>(first)), kInts, list);
  }
  return static_cast<std::uint32_t>(hwy::PopCount(bits));
}

}  // namespace wide

HWY_INLINE Floats all(float value) { return hn::Set(kFloats, value); }

template <class Array>
HWY_INLINE auto load(const Array& array, std::uint32_t at) {
  return hn::LoadU(hn::CappedTag<typename Array::value_type, kBlock>(), array.data() + at);
}

template <class Vector, class Array>
HWY_INLINE void store(Vector vector, Array& array, std::uint32_t at) {
  hn::StoreU(vector, hn::CappedTag<typename Array::value_type, kBlock>(), array.data() + at);
}

/// `indices` points to one for each lane.
template <class Array>
HWY_INLINE auto gather(const Array& array, const std::int32_t* indices) {
  const hn::CappedTag<typename Array::value_type, kBlock> tag;
#if HWY_TARGET <= HWY_AVX2
  // On most processors, eight broadcasts and seven blends are quicker than the instruction.
  const hn::Repartition<double, decltype(tag)> pairs;
  const auto two = [&](int lane) HWY_ATTR {
    return hn::BitCast(pairs, hn::OddEven(hn::Set(tag, array.data()[indices[lane + 1]]),
                                          hn::Set(tag, array.data()[indices[lane]])));
  };
  return hn::BitCast(tag,
                     hn::ConcatUpperLower(pairs, hn::OddEven(two(6), two(4)), hn::OddEven(two(2), two(0))));
#else
  return hn::GatherIndex(tag, array.data(), hn::LoadU(kInts, indices));
#endif
}

template <class First, class... Masks>
HWY_INLINE First all_of(First first, Masks... rest) {
  ((first = hn::And(first, rest)), ...);
  return first;
}

/// The lanes in which any of these flag bits is set.
HWY_INLINE Mask has(Ints flags, std::int32_t bits) {
  return hn::RebindMask(kFloats, hn::And(flags, hn::Set(kInts, bits)) > hn::Zero(kInts));
}

/// A bit for each lane.
HWY_INLINE std::uint8_t bits_of(Mask mask) {
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(kFloats, mask, bits.data());
  return bits[0];
}

/// The factor, at most 1, that scales a vector to within a length.
HWY_INLINE Floats scale_within(Floats x, Floats z, Floats limit) {
  return hn::Min(limit / hn::Sqrt(hn::Max(x * x + z * z, all(kTiny * kTiny))), all(1));
}

/// Quantises a step to 16 bits for each axis, in one word.
HWY_INLINE Ints pack_step(Floats x, Floats z, Floats quanta_per_metre) {
  const auto part = [&](Floats metres) HWY_ATTR { return hn::ConvertTo(kInts, metres * quanta_per_metre); };
  return hn::Or(hn::ShiftLeft<16>(part(x)), hn::And(part(z), hn::Set(kInts, 0xffff)));
}

/// Calls `action(row, at, lane)` for each vector of a chunk's pair rows, whose bodies start at index `at`. It
/// is one flat loop, since the processor could not predict how many rows each block has.
template <class Pairs, class Numbers, class Action>
HWY_INLINE void for_each_row(Pairs& pairs, const Numbers numbers, const Action& action) {
  const std::span rows(pairs.rows.data(), pairs.first_row.back());
  const std::span<const std::uint32_t> blocks = pairs.block_of_row;
  for (const std::uint32_t number : numbers) {
    for (std::uint32_t lane = 0; lane < kBlock; lane += lanes())
      action(rows[number], blocks[number] + lane, lane);
  }
}

template <class Pairs, class Action>
HWY_INLINE void for_each_row(Pairs& pairs, const Action& action) {
  for_each_row(pairs, std::views::iota(0U, pairs.first_row.back()), action);
}

}  // namespace maniple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
