#include "level/bake/bake_settings.hpp"

#include <algorithm>

#include "base/angle.hpp"
#include "maniple/world.hpp"

namespace maniple::store {
namespace {

// At this cell a body keeps its radius from a wall to within 0.1 m, and a door half as wide again as the
// body stays open at any angle.
constexpr float kFineCell = 0.05F;
constexpr float kFinestCell = 0.035F;

float chosen_cell(float radius) {
  const int finest = std::max(1, floor_to_int(radius / kFinestCell));
  const int parts = std::min(std::clamp(ceil_to_int(radius / kFineCell - 0.01F), 4, 16), finest);
  return radius / static_cast<float>(parts);
}

}  // namespace

Status check_build(const Build& build) {
  return check(
      Profile{.radius = build.radius, .height = build.height, .step = build.step, .slope = build.slope});
}

Build rounded(const Build& build) {
  const auto up = [](float metres) { return static_cast<float>(ceil_to_int(metres * 20 - 0.01F)) / 20; };
  // A height just over a round one goes down to it, unless the step is in between.
  const float height = up(build.height) > build.step ? up(build.height) : up(build.height + 0.025F);
  return {.radius = up(build.radius), .height = height, .step = build.step, .slope = build.slope};
}

Recipe recipe_for(const Build& build, const Catalogue& catalogue) {
  const float wanted = catalogue.cell > 0 ? catalogue.cell : chosen_cell(build.radius);
  Recipe recipe{.build = build, .cells = ceil_to_int(kTileSide / wanted - 0.01F)};
  recipe.border = ceil_to_int(build.radius / recipe.cell()) + 3;
  recipe.outline_error = std::max(kFineCell, chosen_cell(build.radius));
  recipe.least_upright = rotation(radians(build.slope)).x - 1e-4F;
  return recipe;
}

}  // namespace maniple::store
