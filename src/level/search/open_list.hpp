// The open list of an A* search, as a binary heap. Ties go to the lower number, so the order does not depend
// on a standard library.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace maniple::nav {

class OpenList {
 public:
  bool empty() const { return keys_.empty(); }
  void clear() { keys_.clear(); }
  float least() const { return std::bit_cast<float>(static_cast<std::uint32_t>(keys_.front() >> 32U)); }

  /// The estimate must not be negative, so that its bits sort as it does.
  void push(float estimate, std::uint32_t number) {
    keys_.emplace_back();
    rise(keys_.size() - 1, key_of(estimate, number));
  }

  std::uint32_t pop() {
    const std::uint64_t last = keys_.back();
    keys_.pop_back();
    return keys_.empty() ? static_cast<std::uint32_t>(last) : replace_least(last);
  }

  /// Pops and then pushes, in about the time of one of them.
  std::uint32_t exchange(float estimate, std::uint32_t number) {
    return replace_least(key_of(estimate, number));
  }

  /// Empties the list into `numbers`, in no particular order.
  void drain(std::vector<std::uint32_t>& numbers) {
    numbers.clear();
    for (const std::uint64_t key : keys_) numbers.push_back(static_cast<std::uint32_t>(key));
    keys_.clear();
  }

 private:
  static std::uint64_t key_of(float estimate, std::uint32_t number) {
    return std::uint64_t{std::bit_cast<std::uint32_t>(estimate)} << 32U | number;
  }

  /// The hole sinks to the bottom without a branch that could be mispredicted, and the key rises from there.
  std::uint32_t replace_least(std::uint64_t key) {
    const auto number = static_cast<std::uint32_t>(keys_.front());
    std::size_t hole = 0;
    for (std::size_t child = 1; child < keys_.size(); child = 2 * hole + 1) {
      child += static_cast<std::size_t>(keys_[std::min(child + 1, keys_.size() - 1)] < keys_[child]);
      keys_[hole] = keys_[child];
      hole = child;
    }
    rise(hole, key);
    return number;
  }

  void rise(std::size_t hole, std::uint64_t key) {
    for (; hole > 0 && key < keys_[(hole - 1) / 2]; hole = (hole - 1) / 2)
      keys_[hole] = keys_[(hole - 1) / 2];
    keys_[hole] = key;
  }

  std::vector<std::uint64_t> keys_;
};

}  // namespace maniple::nav
