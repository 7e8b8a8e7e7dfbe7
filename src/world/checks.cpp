#include "world/checks.hpp"

#include <string>

#include "base/text.hpp"
#include "base/vec.hpp"

namespace maniple {
namespace {

constexpr float kMostSoldiers = 100000;

Error wrong(std::string_view field, const std::string& value, const std::string& rule) {
  return {ErrorCode::invalid_argument, std::string(field) + " is " + value + "; it must be " + rule};
}

Status in_range(std::string_view field, float value, float least, float most, std::string_view unit = "") {
  if (value >= least && value <= most) return Done{};
  return wrong(field, text(value), "from " + text(least) + " to " + text(most) + std::string(unit));
}

Status check_layout(Shape shape, int per_row) {
  if (shape > Shape::wedge)
    return wrong("formation", std::to_string(static_cast<int>(shape)), "line, column or wedge");
  return in_range("per_row", static_cast<float>(per_row), 1, kMostSoldiers);
}

}  // namespace

Status all_of(std::initializer_list<Status> checks) {
  for (const Status& status : checks) {
    if (!status) return status;
  }
  return Done{};
}

Status check_point(std::string_view field, Vec3 point) {
  if (in_world(point)) return Done{};
  return wrong(field, text(point), "within " + text(kWorldExtent) + " m of the origin");
}

Status check_direction(std::string_view field, Vec3 direction) {
  const float size = length(flat(direction));
  if (size > kTiny && std::isfinite(size) && std::isfinite(direction.y)) return Done{};
  return wrong(field, text(direction), "a direction along the ground, such as [1, 0, 0]");
}

Status check(const Profile& profile) {
  Status ranges =
      all_of({in_range("radius", profile.radius, 0.05F, 10, " m"),
              in_range("height", profile.height, 0.2F, 30, " m"), in_range("step", profile.step, 0, 10, " m"),
              in_range("slope", profile.slope, 0, 85, " degrees"),
              in_range("speed", profile.speed, 0.05F, 100, " m/s"),
              in_range("tolerance", profile.tolerance, 0.01F, 10, " m"),
              in_range("settle", profile.settle, 0, 60, " s")});
  if (!ranges || profile.step < profile.height) return ranges;
  return wrong("step", text(profile.step), "less than the height, which is " + text(profile.height));
}

Status check(const SquadDef& def) {
  return all_of({check(def.profile), in_range("count", static_cast<float>(def.count), 0, kMostSoldiers),
                 check_point("at", def.at), check_direction("facing", def.facing),
                 check_layout(def.formation, def.per_row),
                 in_range("spacing", def.spacing, 2 * def.profile.radius, 100,
                          " m, which is at least twice the radius")});
}

Status check(const MoveDef& def) {
  return all_of({check_point("to", def.to), check_direction("facing", def.facing.value_or(Vec3{1, 0, 0})),
                 check_layout(def.formation.value_or(Shape::line), def.per_row.value_or(1)),
                 in_range("snap", def.snap, 0, 100, " m")});
}

Status check(const FollowDef& def) { return in_range("gap", def.gap, 0.1F, 100, " m"); }

Status check(const WorldDef& def) {
  if (def.terrain == nullptr) return wrong("terrain", "null", "a Level or a Terrain of your own");
  if (def.path_budget == 0) return wrong("path_budget", "0", "at least 1");
  return in_range("tick_rate", static_cast<float>(def.tick_rate), 1, 1000, " ticks a second");
}

}  // namespace maniple
