#include "geometry/matching.hpp"

#include "geometry/augmenting_path.hpp"

namespace maniple {

std::vector<std::size_t> cheapest_matching(std::span<const double> costs, std::size_t columns) {
  AugmentingPaths<double> paths;
  paths.reset(costs.size() / columns, columns);
  const auto cost = [&](std::uint32_t row, std::uint32_t column) { return costs[row * columns + column]; };
  const auto relax = [&](std::uint32_t row, double offset) {
    std::uint32_t nearest = AugmentingPaths<double>::kNone;
    for (std::uint32_t column = 0; column < columns; ++column) {
      if (paths.closed[column] != 0) continue;
      if (const double through = offset + (cost(row, column) + paths.price[column]);
          through < paths.distance[column]) {
        paths.distance[column] = through;
        paths.came_from[column] = static_cast<std::int32_t>(row);
      }
      if (nearest >= columns || paths.distance[column] < paths.distance[nearest]) nearest = column;
    }
    return nearest;
  };
  for (std::uint32_t row = 0; row < paths.column_of.size(); ++row) paths.add_row(row, cost, relax);
  return {paths.column_of.begin(), paths.column_of.end()};
}

}  // namespace maniple
