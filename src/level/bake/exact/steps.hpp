// Finds where a body can step from one floor group to another, as at a kerb, a stair or a crack.
#pragma once

#include <vector>

#include "level/bake/exact/floor_groups.hpp"

namespace maniple::exact {

/// m by which a thing may be higher than a body's step, or lower than its head.
inline constexpr double kHeightTolerance = 0.005;

/// Floor groups that are joined by steps.
struct Storey {
  std::vector<std::uint32_t> groups;  ///< In order.
  bool has_steps = false;             ///< Or cracks.
};

struct Steps {
  std::vector<Storey> storeys;
  /// For each group, thin walls along the parts of its boundary where the floor beyond is too high or too
  /// low.
  std::vector<Shape> ledges;
};

Steps find_steps(const FloorGroups& groups, const Build& build);

}  // namespace maniple::exact
