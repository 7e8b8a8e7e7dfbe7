// Rows of costs, in blocks whose loops a compiler vectorises.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace maniple::nav {

/// As a cost.
inline constexpr float kUnreachable = std::numeric_limits<float>::infinity();

inline constexpr std::size_t kBlockSize = 4;
using CostBlock = std::array<float, kBlockSize>;
/// What pads a row.
inline constexpr CostBlock kUnreachableBlock = {kUnreachable, kUnreachable, kUnreachable, kUnreachable};

constexpr std::uint32_t blocks_for(std::size_t costs) {
  return static_cast<std::uint32_t>((costs + kBlockSize - 1) / kBlockSize);
}

inline float cost_at(const CostBlock* row, std::size_t column) {
  return row[column / kBlockSize][column % kBlockSize];
}
inline float& cost_at(CostBlock* row, std::size_t column) {
  return row[column / kBlockSize][column % kBlockSize];
}

/// By value, since `std::min` is compiled to a branch.
constexpr float lesser(float a, float b) { return a < b ? a : b; }

/// Lowers each cost of `row` to that of `other` plus `step`, if that is less. True if any was.
inline bool relax_row(CostBlock* row, const CostBlock* other, std::size_t blocks, float step) {
  std::array<std::int32_t, kBlockSize> lowered{};
  for (std::size_t block = 0; block < blocks; ++block) {
    const CostBlock offered = other[block];
    CostBlock costs = row[block];
    for (std::size_t i = 0; i < kBlockSize; ++i) {
      const float cost = offered[i] + step;
      lowered[i] |= cost < costs[i] ? -1 : 0;
      costs[i] = lesser(cost, costs[i]);
    }
    row[block] = costs;
  }
  return (lowered[0] | lowered[1] | lowered[2] | lowered[3]) != 0;
}

/// The least sum of two costs in one column.
inline float least_sum(const CostBlock* row, const CostBlock* other, std::size_t blocks) {
  CostBlock least = kUnreachableBlock;
  for (std::size_t block = 0; block < blocks; ++block) {
    for (std::size_t i = 0; i < kBlockSize; ++i) least[i] = lesser(least[i], row[block][i] + other[block][i]);
  }
  return lesser(lesser(least[0], least[1]), lesser(least[2], least[3]));
}

class CostMatrix {
 public:
  CostMatrix() = default;
  /// All `kUnreachable`.
  CostMatrix(std::size_t rows, std::size_t columns)
      : stride_(blocks_for(columns)), blocks_(rows * stride_, kUnreachableBlock) {}

  bool empty() const { return blocks_.empty(); }
  /// The blocks in a row.
  std::uint32_t stride() const { return stride_; }
  CostBlock* operator[](std::size_t row) { return blocks_.data() + row * stride_; }
  const CostBlock* operator[](std::size_t row) const { return blocks_.data() + row * stride_; }
  std::span<const CostBlock> blocks() const { return blocks_; }

 private:
  std::uint32_t stride_ = 0;
  std::vector<CostBlock> blocks_;
};

}  // namespace maniple::nav
