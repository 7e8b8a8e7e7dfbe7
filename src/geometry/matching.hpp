// Assignment from a table of costs.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace maniple {

/// `costs` holds the rows one after another, and all are finite. There must be no fewer columns than rows.
/// Gives the column of each row. Ties go the same way on every machine.
std::vector<std::size_t> cheapest_matching(std::span<const double> costs, std::size_t columns);

}  // namespace maniple
