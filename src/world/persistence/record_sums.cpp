#include "world/persistence/record_sums.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/persistence/record_sums.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace maniple::HWY_NAMESPACE {

using Columns = WordColumns<const std::uint32_t>;

HWY_INLINE std::uint64_t sum_one_by_one(const Columns& columns, const std::byte* bytes, std::size_t count) {
  std::uint64_t sum = 0;
  for (std::size_t at = 0; at < count; ++at) {
    std::uint32_t word = 0;
    std::memcpy(&word, bytes + at * kWordBytes, kWordBytes);
    word &= columns.masks[at];
    sum += std::uint64_t{word == columns.negative_zeros[at] ? 0 : word} * columns.keys[at];
  }
  return sum;
}

HWY_INLINE std::uint64_t sum_block(const Columns& columns, const std::byte* bytes, std::size_t count) {
#if HWY_TARGET != HWY_SCALAR
  namespace hn = hwy::HWY_NAMESPACE;
  const hn::ScalableTag<std::uint8_t> as_bytes;
  const hn::ScalableTag<std::uint32_t> as_words;
  const hn::ScalableTag<std::uint64_t> as_pairs;
  if (const std::size_t lanes = hn::Lanes(as_words); count >= lanes) {
    auto sums = hn::Zero(as_pairs);
    for (std::size_t done = 0; done < count; done += lanes) {
      // The last vector may overlap the one before it.
      const std::size_t at = std::min(done, count - lanes);
      const auto* source = reinterpret_cast<const std::uint8_t*>(bytes + at * kWordBytes);
      auto words =
          hn::BitCast(as_words, hn::LoadU(as_bytes, source)) & hn::LoadU(as_words, &columns.masks[at]);
      if (HWY_UNLIKELY(at < done)) words = hn::IfThenZeroElse(hn::FirstN(as_words, done - at), words);
      words = hn::IfThenZeroElse(words == hn::LoadU(as_words, &columns.negative_zeros[at]), words);
      const auto keys = hn::LoadU(as_words, &columns.keys[at]);
      const auto odd_words = hn::BitCast(as_words, hn::ShiftRight<32>(hn::BitCast(as_pairs, words)));
      const auto odd_keys = hn::BitCast(as_words, hn::ShiftRight<32>(hn::BitCast(as_pairs, keys)));
      sums = sums + (hn::MulEven(words, keys) + hn::MulEven(odd_words, odd_keys));
    }
    return hn::GetLane(hn::SumOfLanes(as_pairs, sums));
  }
#endif
  return sum_one_by_one(columns, bytes, count);
}

std::size_t sum_words_simd(const Columns& columns, std::span<const std::byte> records, std::uint64_t* sums) {
  const std::size_t words = records.size() / kWordBytes;
  const std::size_t block = columns.keys.size();
  std::size_t count = 0;
  for (std::size_t at = 0; at < words; at += block)
    sums[count++] = sum_block(columns, &records[at * kWordBytes], std::min(block, words - at));
  return count;
}

}  // namespace maniple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace maniple {
namespace {

/// MurmurHash3's finaliser. It is one to one, so the keys differ, and only that of 0 is 0.
constexpr std::uint32_t key_of(std::uint32_t number) {
  number = (number ^ number >> 16U) * 0x85ebca6bU;
  number = (number ^ number >> 13U) * 0xc2b2ae35U;
  return number ^ number >> 16U;
}

}  // namespace

HWY_EXPORT(sum_words_simd);

void mark_number(const WordColumns<std::uint32_t>& columns, std::size_t offset, std::size_t size,
                 bool is_float) {
  std::ranges::fill(std::as_writable_bytes(columns.masks).subspan(offset, size), std::byte{0xff});
  if (is_float) columns.negative_zeros[offset / kWordBytes] = std::bit_cast<std::uint32_t>(-0.0F);
}

void finish_columns(const WordColumns<std::uint32_t>& columns) {
  const std::size_t record_words = columns.keys.size() / kRecordsPerSum;
  std::uint32_t state_words = 0;
  for (std::size_t at = 0; at < columns.keys.size(); ++at) {
    columns.masks[at] = columns.masks[at % record_words];
    columns.negative_zeros[at] = columns.negative_zeros[at % record_words];
    if (columns.masks[at] != 0) columns.keys[at] = key_of(++state_words);
  }
}

std::size_t sum_words(const WordColumns<const std::uint32_t>& columns, std::span<const std::byte> records,
                      std::uint64_t* sums) {
  return HWY_DYNAMIC_DISPATCH(sum_words_simd)(columns, records, sums);
}

}  // namespace maniple
#endif
