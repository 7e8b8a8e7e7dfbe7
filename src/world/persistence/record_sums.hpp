// Reduces a list of records to a few sums at the speed of memory, for the hash. A sum is the multilinear hash
// of Carter and Wegman (1979): each 32-bit word of state times a key of its own, modulo 2^64. No change to
// one word leaves it the same, and nor does a swap of two.
//
// A word's key depends only on how many words of state come before it. Padding, pointers and `Derived`
// members take up whole words more on one platform than on another, and so change nothing.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "world/persistence/shallow_walk.hpp"

namespace maniple {

/// Any size of record then fills whole vectors.
inline constexpr std::size_t kRecordsPerSum = 16;
inline constexpr std::size_t kWordBytes = sizeof(std::uint32_t);

/// Three columns, with a row for each word of `kRecordsPerSum` records.
template <class Word>
struct WordColumns {
  std::span<Word> masks;           ///< The bits that are state.
  std::span<Word> negative_zeros;  ///< The bits of -0 for a float, and otherwise 0.
  std::span<Word> keys;
};

/// Notes that a number lies at that offset in the first record.
void mark_number(const WordColumns<std::uint32_t>& columns, std::size_t offset, std::size_t size,
                 bool is_float);
/// Repeats the first record's rows for the others, and gives out the keys.
void finish_columns(const WordColumns<std::uint32_t>& columns);
/// Writes a sum for each `kRecordsPerSum` records, and one for any that are left. Returns how many.
std::size_t sum_words(const WordColumns<const std::uint32_t>& columns, std::span<const std::byte> records,
                      std::uint64_t* sums);

/// Which words of a record are state.
template <class T>
  requires(sizeof(T) % kWordBytes == 0)
class RecordLayout {
 public:
  /// Sums the numbers that lie within the records, as `sum_words` does. Their lists are left out.
  static std::size_t sum(std::span<const T> records, std::uint64_t* sums) {
    static const RecordLayout kLayout;
    return sum_words({kLayout.masks_, kLayout.negative_zeros_, kLayout.keys_}, std::as_bytes(records), sums);
  }

 private:
  using Column = std::array<std::uint32_t, kRecordsPerSum * sizeof(T) / kWordBytes>;

  RecordLayout() {
    const WordColumns<std::uint32_t> columns = {masks_, negative_zeros_, keys_};
    const T sample{};
    const auto address = [](const void* object) { return std::bit_cast<std::uintptr_t>(object); };
    walk_shallow(sample, [&]<class Member>(const Member& member) {
      static_assert(!std::is_floating_point_v<Member> || sizeof(Member) == kWordBytes,
                    "the sign of a zero is dropped word by word, so a list cannot hold doubles");
      if constexpr (!HeapList<Member>) {
        mark_number(columns, address(&member) - address(&sample), sizeof member,
                    std::is_floating_point_v<Member>);
      }
    });
    finish_columns(columns);
  }

  alignas(64) Column masks_ = {};
  Column negative_zeros_ = {};
  Column keys_ = {};
};

}  // namespace maniple
