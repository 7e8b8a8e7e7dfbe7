// Finds the slots of a pool that refer to an entity, such as the moves that follow a body.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "base/pool.hpp"

namespace maniple {

/// A doubly linked list of slots for each entity. The first `find` builds the lists from the pool, and until
/// then nothing is kept. An index is therefore `Derived`, and costs nothing in a world that never asks.
class ReverseIndex {
 public:
  /// Call when the slot has begun to refer to `key`, which may be null.
  void add(Id key, Id slot) {
    if (!is_built_ || !key) return;
    if (key.index >= first_.size()) first_.resize(std::size_t{key.index} + 1, kNoSlot);
    if (slot.index >= links_.size()) links_.resize(std::size_t{slot.index} + 1);
    const std::uint32_t next = std::exchange(first_[key.index], slot.index);
    links_[slot.index] = {kNoSlot, next};
    if (next != kNoSlot) links_[next].previous = slot.index;
  }

  /// Call when the slot no longer refers to `key`, which may be null.
  void remove(Id key, Id slot) {
    if (!is_built_ || !key) return;
    const auto [previous, next] = links_[slot.index];
    (previous != kNoSlot ? links_[previous].next : first_[key.index]) = next;
    if (next != kNoSlot) links_[next].previous = previous;
  }

  /// Appends to `found` the slots whose `member` is `key`, in no particular order.
  template <class T>
  void find(const Pool<T>& pool, Id T::* member, Id key, std::vector<Id>& found) {
    if (!std::exchange(is_built_, true)) pool.for_each([&](Id slot) { add(pool[slot].*member, slot); });
    if (key.index >= first_.size()) return;
    for (std::uint32_t index = first_[key.index]; index != kNoSlot; index = links_[index].next) {
      if (pool.values[index].*member == key) found.push_back({index, pool.generations[index]});
    }
  }

 private:
  static constexpr std::uint32_t kNoSlot = ~0U;

  struct Links {
    std::uint32_t previous = kNoSlot;
    std::uint32_t next = kNoSlot;
  };

  bool is_built_ = false;
  std::vector<std::uint32_t> first_;  ///< By the index of a key.
  std::vector<Links> links_;          ///< By slot.
};

}  // namespace maniple
