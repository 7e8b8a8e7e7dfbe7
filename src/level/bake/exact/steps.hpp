// Finds where a body can step from one sheet to another, as at a kerb, a stair or a crack.
#pragma once

#include <vector>

#include "level/bake/exact/floor_groups.hpp"

namespace maniple::exact {

/// m by which a thing may be higher than a body's step, or lower than its head.
inline constexpr double kGraze = 0.005;

/// Sheets that steps join.
struct Layer {
  std::vector<std::uint32_t> sheets;  ///< In order.
  bool has_steps = false;             ///< Or cracks.
};

struct Steps {
  std::vector<Layer> layers;
  /// By sheet, as walls, the parts of its rim beyond which there is floor that is too high or too low.
  std::vector<Shape> ledges;
};

Steps find_steps(const Sheets& sheets, const Build& build);

}  // namespace maniple::exact
