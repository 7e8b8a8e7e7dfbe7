// The true shortest ways on a level floor, from its edges alone. It shares no code with the library's
// searches.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "maniple/terrain.hpp"

namespace maniple::test {

class VisibilityGraph {
 public:
  /// The graph of the storey at the height of `centre`, for `half` metres each way from there.
  VisibilityGraph(const Surface& surface, Vec3 centre, float half);

  /// Infinite if there is no way.
  double shortest(Vec3 from, Vec3 to) const;

 private:
  using Xz = std::array<double, 2>;

  /// A point just off a convex corner, with the directions of the corner's two walls from it.
  struct Corner {
    Xz at;
    Xz back;
    Xz on;
    std::vector<std::size_t> seen;
  };

  void find_corners();
  bool sees(Xz from, Xz to) const;

  std::vector<std::array<Xz, 2>> walls_;
  std::map<std::array<int, 2>, std::vector<std::size_t>> cells_;
  std::vector<Corner> corners_;
};

}  // namespace maniple::test
