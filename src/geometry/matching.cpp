#include "geometry/matching.hpp"

#include "geometry/augmenting_path.hpp"

namespace maniple {

Matching cheapest_matching(std::span<const double> costs, std::size_t columns) {
  AugmentingPaths<double> paths;
  paths.reset(costs.size() / columns, columns);
  const auto cost = [&](std::uint32_t row, std::uint32_t column) { return costs[row * columns + column]; };
  const auto relax = [&](std::uint32_t row, double offset) {
    const double* own = &costs[row * columns];
    std::uint32_t nearest = 0;
    double least = std::numeric_limits<double>::max();
    // Without branches, which would be mispredicted. A closed column is so far away that nothing lowers it.
    for (std::uint32_t column = 0; column < columns; ++column) {
      const double was = paths.distance[column];
      const double through = offset + (own[column] + paths.price[column]) + paths.closed[column];
      const std::int32_t is_nearer = -static_cast<std::int32_t>(through < was);
      paths.came_from[column] ^= (paths.came_from[column] ^ static_cast<std::int32_t>(row)) & is_nearer;
      paths.distance[column] = std::min(was, through);
      const double key = paths.distance[column] + paths.closed[column];
      nearest = key < least ? column : nearest;
      least = std::min(least, key);
    }
    return nearest;
  };
  for (std::uint32_t row = 0; row < paths.column_of.size(); ++row) paths.add_row(row, cost, relax);
  Matching matching = {{paths.column_of.begin(), paths.column_of.end()}};
  for (std::uint32_t row = 0; row < paths.column_of.size(); ++row)
    matching.duals.push_back(cost(row, paths.column_of[row]) + paths.price[paths.column_of[row]]);
  return matching;
}

}  // namespace maniple
