// Assignment from a table of costs.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace maniple {

/// Returns the column assigned to each row. `costs` is row-major and finite, with at least as many columns as
/// rows. Ties break the same way on every machine.
std::vector<std::size_t> cheapest_matching(std::span<const double> costs, std::size_t columns);

}  // namespace maniple
