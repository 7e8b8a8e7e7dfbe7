#include "world/persistence/hash.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "world/persistence/record_sums.hpp"
#include "world/state.hpp"

namespace maniple {
namespace {

static_assert(std::endian::native == std::endian::little, "the hash takes numbers as they lie in memory");

class Hasher {
 public:
  Hasher() { XXH64_reset(&state_, 0); }

  template <class T>
  void number(T value) {
    if constexpr (std::is_floating_point_v<T>) {
      if (value == 0) value = 0;  // -0 acts like 0, and which zero a minimum picks differs by processor.
    }
    if (used_ + sizeof value > buffer_.size()) flush();
    std::memcpy(buffer_.data() + used_, &value, sizeof value);
    used_ += sizeof value;
  }

  template <class Vector>
  void length(const Vector& vector) {
    number(static_cast<std::uint64_t>(vector.size()));
  }

  void record(std::string_view /*names*/) {}

  std::uint64_t finish() {
    flush();
    return XXH64_digest(&state_);
  }

 private:
  void flush() {
    XXH64_update(&state_, buffer_.data(), used_);
    used_ = 0;
  }

  XXH64_state_t state_{};
  std::array<unsigned char, 4096> buffer_{};
  std::size_t used_ = 0;
};

template <class T>
void add_value(Hasher& hasher, const T& value);

template <class T>
void add_sums(Hasher& hasher, std::span<const T> records) {
  constexpr std::size_t kBatch = 32;
  std::array<std::uint64_t, kBatch> sums;  // NOLINT(*-member-init): most lists need only the first.
  while (!records.empty()) {
    const std::size_t taken = std::min(records.size(), kBatch * kRecordsPerSum);
    const std::size_t count = RecordLayout<T>::sum(records.first(taken), sums.data());
    for (std::size_t i = 0; i < count; ++i) hasher.number(sums[i]);
    records = records.subspan(taken);
  }
}

/// Adds a list's length, the sums of its records, and then the lists that each record has.
template <HeapList List>
void add_list(Hasher& hasher, const List& list) {
  using Record = typename List::value_type;
  hasher.length(list);
  if constexpr (HeapList<Record> || sizeof(Record) % kWordBytes != 0) {
    for (const Record& record : list) add_value(hasher, record);
  } else {
    add_sums<Record>(hasher, list);
    if constexpr (!std::is_trivially_copyable_v<Record>) {
      for (std::size_t i = 0; i < list.size(); ++i) {
        prefetch_lists_after<Record>(list, i);
        for_each_list(list[i], [&](const auto& inner) { add_list(hasher, inner); });
      }
    }
  }
}

template <class T>
void add_value(Hasher& hasher, const T& value) {
  walk_shallow(value, [&]<class Member>(const Member& member) {
    if constexpr (HeapList<Member>) {
      add_list(hasher, member);
    } else {
      hasher.number(member);
    }
  });
}

}  // namespace

std::uint64_t hash_of(const State& state) {
  Hasher hasher;
  add_value(hasher, state);
  return hasher.finish();
}

// Files hold this hash, so it must stay XXH64 of every number.
std::uint64_t hash_of(const Mesh& mesh) {
  Hasher hasher;
  visit(hasher, mesh);
  return hasher.finish();
}

}  // namespace maniple
