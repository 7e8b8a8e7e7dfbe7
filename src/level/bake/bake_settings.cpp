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
  // Rounding takes a height just over a multiple of 5 cm down to that multiple, unless the step lies between.
  const float height = up(build.height) > build.step ? up(build.height) : up(build.height + 0.025F);
  return {.radius = up(build.radius), .height = height, .step = build.step, .slope = build.slope};
}

BakeSettings bake_settings_for(const Build& build, const Manifest& manifest) {
  const float wanted = manifest.cell > 0 ? manifest.cell : chosen_cell(build.radius);
  BakeSettings settings{.build = build, .cells = ceil_to_int(kTileSide / wanted - 0.01F)};
  settings.border = ceil_to_int(build.radius / settings.cell()) + 3;
  settings.outline_error = std::max(kFineCell, chosen_cell(build.radius));
  settings.least_normal_y = rotation(radians(build.slope)).x - 1e-4F;
  return settings;
}

}  // namespace maniple::store
