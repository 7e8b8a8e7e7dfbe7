// Picks out the few slots of a pool that need work in each tick, so that the rest are not even read.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "base/pool.hpp"

namespace maniple {

/// A slot is watched until a sweep finds that it needs no more work. Watching too many slots changes no
/// result, and a new list watches them all, so a list is `Derived` and need not be rebuilt.
class WatchList {
 public:
  /// Call whenever a slot may have begun to need work.
  void watch(Id id) {
    if (id.index / kBits < ignored_.size()) ignored_[id.index / kBits] &= ~bit_of(id.index);
  }

  /// Calls `action(id)` for each watched slot that is in use, in slot order.
  template <class T, class Action>
  void for_each(const Pool<T>& pool, const Action& action) const {
    for (std::uint32_t index = next_from(0); index < pool.generations.size(); index = next_from(index + 1)) {
      if (pool.generations[index] % 2 == 1) action(Id{index, pool.generations[index]});
    }
  }

  /// The same, and stops watching a slot if the action returns false. The action may add and remove.
  template <class T, class Action>
  void sweep(const Pool<T>& pool, const Action& action) {
    for (std::uint32_t index = next_from(0); index < pool.generations.size(); index = next_from(index + 1)) {
      if (index / kBits >= ignored_.size()) ignored_.resize(pool.generations.capacity() / kBits + 1);
      ignored_[index / kBits] |= bit_of(index);
      const Id id = {index, pool.generations[index]};
      if (id.generation % 2 == 1 && action(id)) watch(id);
    }
  }

 private:
  static constexpr std::uint32_t kBits = 64;

  static std::uint64_t bit_of(std::uint32_t index) { return std::uint64_t{1} << (index % kBits); }

  /// The first watched slot at or after `index`.
  std::uint32_t next_from(std::uint32_t index) const {
    for (; index / kBits < ignored_.size(); index += kBits - index % kBits) {
      if (const std::uint64_t watched = ~ignored_[index / kBits] >> (index % kBits); watched != 0)
        return index + static_cast<std::uint32_t>(std::countr_zero(watched));
    }
    return index;
  }

  std::vector<std::uint64_t> ignored_;  ///< A bit for each slot.
};

}  // namespace maniple
