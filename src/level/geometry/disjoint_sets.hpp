// Union-find. The root of a set is its lowest member.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace maniple::nav {

class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), 0U);
  }

  std::uint32_t root_of(std::uint32_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }

  /// Returns the root of the union.
  std::uint32_t unite(std::uint32_t a, std::uint32_t b) {
    const std::uint32_t first = root_of(a);
    const std::uint32_t second = root_of(b);
    return parents_[std::max(first, second)] = std::min(first, second);
  }

 private:
  std::vector<std::uint32_t> parents_;
};

}  // namespace maniple::nav
