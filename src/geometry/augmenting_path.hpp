// The assignment problem, by shortest augmenting paths: Jonker and Volgenant, "A shortest augmenting path
// algorithm for dense and sparse linear assignment problems", Computing 38 (1987).
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

namespace maniple {

/// Assigns a distinct column to each row, at the least total cost. The caller computes the costs, so they can
/// come from a table or from SIMD code.
template <class Cost>
struct AugmentingPaths {
  static constexpr std::uint32_t kNone = ~0U;
  static constexpr Cost kUnreached = std::numeric_limits<Cost>::max() / 4;

  std::vector<std::uint32_t> column_of;  ///< By row.
  // The rest are by column.
  std::vector<std::uint32_t> row_of;
  std::vector<Cost> price;
  std::vector<Cost> distance;           ///< Of the cheapest path to the column in this search.
  std::vector<Cost> closed;             ///< 0, or `kUnreached` if the search must not choose the column.
  std::vector<std::int32_t> came_from;  ///< The last row on that path.
  std::vector<std::uint32_t> visited;   ///< The columns that the last search closed.

  /// The `padding` columns come last, and are always closed.
  void reset(std::size_t rows, std::size_t columns, std::size_t padding = 0) {
    column_of.assign(rows, kNone);
    row_of.assign(columns, kNone);
    price.assign(columns + padding, 0);
    distance.resize(price.size());
    came_from.resize(price.size());
    closed.assign(columns, 0);
    closed.resize(price.size(), kUnreached);
  }

  /// Adds a row by Dijkstra's search to a free column. `cost(row, column)` excludes the price. `relax(row,
  /// offset)` lowers each open column's `distance` to its cost plus its price plus the offset, and returns
  /// the nearest open column, or the first of a tie.
  template <class CostOf, class Relax>
  void add_row(std::uint32_t row, const CostOf& cost, const Relax& relax) {
    std::ranges::fill(distance, kUnreached);
    visited.clear();
    std::uint32_t column = relax(row, Cost{0});
    while (row_of[column] != kNone) {
      visited.push_back(column);
      closed[column] = kUnreached;
      column = relax(row_of[column], distance[column] - (cost(row_of[column], column) + price[column]));
    }
    for (const std::uint32_t passed : visited) {
      price[passed] += distance[column] - distance[passed];
      closed[passed] = 0;
    }
    while (column != kNone) {
      row_of[column] = static_cast<std::uint32_t>(came_from[column]);
      column = std::exchange(column_of[row_of[column]], column);
    }
  }
};

}  // namespace maniple
