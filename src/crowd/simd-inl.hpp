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

HWY_INLINE Floats all(float value) { return hn::Set(kFloats, value); }

template <class Array>
HWY_INLINE auto load(const Array& array, std::uint32_t at) {
  return hn::LoadU(hn::CappedTag<typename Array::value_type, kBlock>(), array.data() + at);
}

template <class Vector, class Array>
HWY_INLINE void store(Vector vector, Array& array, std::uint32_t at) {
  hn::StoreU(vector, hn::CappedTag<typename Array::value_type, kBlock>(), array.data() + at);
}

template <class T>
HWY_INLINE auto gather(const std::vector<T>& array, Ints indices) {
  return hn::GatherIndex(hn::CappedTag<T, kBlock>(), array.data(), indices);
}

template <class... Masks>
HWY_INLINE Mask all_of(Mask first, Masks... rest) {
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
HWY_INLINE Ints pack_step(const SortedCrowd& crowd, Floats x, Floats z) {
  const auto part = [&](Floats metres)
                        HWY_ATTR { return hn::ConvertTo(kInts, metres * all(1 / crowd.quantum)); };
  return hn::Or(hn::ShiftLeft<16>(part(x)), hn::And(part(z), hn::Set(kInts, 0xffff)));
}

HWY_INLINE Mask on_same_storey(const SortedCrowd& crowd, std::uint32_t self, std::uint32_t at) {
  return hn::And(load(crowd.bottom, at) < all(crowd.top[self]),
                 load(crowd.top, at) > all(crowd.bottom[self]));
}

}  // namespace maniple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
