// Assignment from a table of costs.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace maniple {

struct Matching {
  std::vector<std::size_t> columns;  ///< The column assigned to each row.
  /// The dual variable of each row. A further column could improve the matching only by costing some row
  /// less.
  std::vector<double> duals;
};

/// `costs` is row-major and finite, with at least as many columns as
/// rows. Ties break the same way on every machine.
Matching cheapest_matching(std::span<const double> costs, std::size_t columns);

}  // namespace maniple
