#include "world/api/checks.hpp"

#include <algorithm>
#include <string>

#include "base/text.hpp"
#include "base/vec.hpp"

namespace maniple {
namespace {

constexpr float kMostSoldiers = 100000;

template <class Enum>
Status one_of(std::string_view field, Enum value, Enum last, const char* words) {
  if (value <= last) return Done{};
  return wrong(field, std::to_string(static_cast<int>(value)), words);
}

Status check_layout(Shape shape, int per_row) {
  return all_of({one_of("formation", shape, Shape::wedge, "line, column or wedge"),
                 in_range("per_row", static_cast<float>(per_row), 1, kMostSoldiers)});
}

Status check_patience(std::optional<float> patience) {
  return check_seconds("patience", patience.value_or(0));
}

Status check_weight(std::string_view field, std::optional<float> weight) {
  return in_range(field, weight.value_or(0), 0, 1000);
}

Status check_arms(const Profile& profile) {
  return all_of({in_range("health", profile.health, 0.001F, 1e9F),
                 in_range("damage", profile.damage, 0, 1e9F),
                 in_range("attack_interval", profile.attack_interval, 0.05F, 3600, " s"),
                 in_range("attack_range", profile.attack_range, 0, 30, " m"),
                 in_range("wind_up", profile.wind_up, 0, 3600, " s")});
}

Status check_conduct(const Profile& profile) {
  return all_of(
      {check_word("operation", profile.operation),
       check_word("disposition", profile.disposition),
       check_word("role", profile.role),
       check_patience(profile.patience),
       in_range("warm_up", profile.warm_up, 0, 3600, " s"),
       check_weight("idle_weight", profile.idle_weight),
       check_weight("roam_weight", profile.roam_weight),
       check_weight("observe_weight", profile.observe_weight),
       check_weight("dock_weight", profile.dock_weight),
       in_range("pause", profile.pause, 0.1F, 3600, " s"),
       in_range("dock_time", profile.dock_time, 0.1F, 3600, " s"),
       in_range("roam_speed", profile.roam_speed, 0.05F, 100, " m/s"),
       in_range("roam_radius", profile.roam_radius, 0.1F, 1000, " m"),
       in_range("roam_minimum", profile.roam_minimum, 0, 1000, " m"),
       in_range("sight_range", profile.sight_range, 0, 1000, " m"),
       in_range("field_of_view", profile.field_of_view, 0, 360, " degrees"),
       in_range("call_interval", profile.call_interval, 0.1F, 3600, " s"),
       in_range("repath_distance", profile.repath_distance, 0.05F, 100, " m"),
       in_range("stun_reach", profile.stun_reach, 0.05F, 10, " m"),
       in_range("stun_time", profile.stun_time, 0, 3600, " s"),
       in_range("shield", profile.shield, 0, 10, " m"),
       check_size("support_", profile.support_pattern, profile.support_count, profile.support_radius),
       check_seconds("support_time", profile.support_time),
       check_word("support_custodian", profile.support_custodian),
       check_gate("support_gate", profile.support_gate, profile.support_pattern),
       in_range("stalk_range", profile.stalk_range, 0, 1000, " m"),
       in_range("attack_time", profile.attack_time, 0, 60, " s"),
       in_range("talk_interval", profile.talk_interval, 0, 3600, " s")});
}

Status check_blocks(Blocks blocks) {
  return one_of("blocks", blocks, Blocks::sight, "both, bodies or sight");
}

Status check_volume(const Volume& volume) {
  const auto check_side = [](std::string_view field, float size) {
    return in_range(field, size, 0.01F, 10000, " m");
  };
  return all_of({check_point("at", volume.at), check_direction("facing", volume.facing),
                 check_side("length", volume.length), check_side("width", volume.width),
                 check_side("height", volume.height)});
}

}  // namespace

Error wrong(std::string_view field, const std::string& value, const std::string& rule) {
  return {ErrorCode::invalid_argument, std::string(field) + " is " + value + "; it must be " + rule,
          Cause::bad_value, std::string(field)};
}

Status in_range(std::string_view field, float value, float least, float most, std::string_view unit) {
  if (value >= least && value <= most) return Done{};
  return wrong(field, text(value), "from " + text(least) + " to " + text(most) + std::string(unit));
}

Status check_speed(float speed) { return in_range("speed", speed, 0.05F, 100, " m/s"); }

Status all_of(std::initializer_list<Status> checks) {
  for (const Status& status : checks) {
    if (!status) return status;
  }
  return Done{};
}

Status named(std::string_view field, const Status& status) {
  if (status) return status;
  return Error{status.error().code, std::string(field) + ": " + status.error().message, status.error().cause,
               std::string(field)};
}

Status check_seconds(std::string_view field, float seconds) {
  return in_range(field, seconds, 0, 1e6F, " s");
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
              in_range("slope", profile.slope, 0, 85, " degrees"), check_speed(profile.speed),
              in_range("tolerance", profile.tolerance, 0.01F, 10, " m"),
              in_range("settle", profile.settle, 0, 60, " s"), check_arms(profile), check_conduct(profile)});
  if (!ranges || profile.step < profile.height) return ranges;
  return wrong("step", text(profile.step), "less than the height, which is " + text(profile.height));
}

Status check(const SquadDef& def) {
  return all_of({check(def.profile), in_range("count", static_cast<float>(def.count), 0, kMostSoldiers),
                 check_point("at", def.at), check_direction("facing", def.facing),
                 check_layout(def.formation, def.per_row), check(def.mover),
                 in_range("spacing", def.spacing, 2 * def.profile.radius, 100,
                          " m, which is at least twice the radius"),
                 check(def.tactics)});
}

Status check(const Tactics& tactics) {
  return all_of({in_range("team", static_cast<float>(tactics.team), 0, 255),
                 in_range("engage_range", tactics.engage_range, 0, 30, " m"),
                 in_range("leash", tactics.leash, 0, 1000, " m"),
                 in_range("march_pace", tactics.march_pace, 0.05F, 1),
                 in_range("charge_range", tactics.charge_range, 0, 1000, " m"),
                 in_range("retreat_below", tactics.retreat_below, 0, 1),
                 in_range("retreat_distance", tactics.retreat_distance, 1, 1000, " m"),
                 check_point("rally", tactics.rally.value_or(Vec3{}))});
}

Status check(const MoveDef& def) {
  return all_of({check_point("to", def.to), check_direction("facing", def.facing.value_or(Vec3{1, 0, 0})),
                 check_layout(def.formation.value_or(Shape::line), def.per_row.value_or(1)),
                 in_range("snap", def.snap, 0, 100, " m"), check_patience(def.patience),
                 check_speed(def.speed.value_or(1))});
}

Status check(const FollowDef& def) {
  return all_of({in_range("gap", def.gap, 0.1F, 100, " m"), check_patience(def.patience)});
}

Status check(const ObstacleDef& def) { return all_of({check_volume(def.volume), check_blocks(def.blocks)}); }

Status check(const AreaDef& def) {
  return all_of({check_volume(def.volume), in_range("cost", def.cost, 0.1F, 1000)});
}

Status check(const LinkDef& def) {
  if (def.from == def.to) return wrong("to", text(def.to), "another place than from");
  return all_of({check_point("from", def.from), check_point("to", def.to),
                 in_range("speed", def.speed, 0.05F, 1000, " m/s"), in_range("cost", def.cost, 1, 1000)});
}

Status check(const ZoneDef& def) { return check_volume(def.volume); }

Status check(const SpotDef& def) {
  return all_of({check_point("at", def.at), check_direction("facing", def.facing),
                 in_range("lead", def.lead, 0, 100, " m"), check_seconds("cooling", def.cooling)});
}

Status check(const ReserveDef& def) {
  return all_of({in_range("count", static_cast<float>(def.count), 1, kMostSoldiers),
                 check_point("nearest_to", def.nearest_to)});
}

Status check(const Region& region) {
  const auto& [min, max] = region;
  if (min.x <= max.x && min.y <= max.y && min.z <= max.z) return Done{};
  return wrong("min", text(min), "nowhere greater than max, which is " + text(max));
}

Status check(const Mesh& mesh) {
  for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
    for (const std::uint32_t vertex : mesh.triangles[triangle]) {
      if (vertex >= mesh.vertices.size()) {
        return Error{ErrorCode::bad_level, "triangle " + std::to_string(triangle) + " uses vertex " +
                                               std::to_string(vertex) + ", but there are only " +
                                               std::to_string(mesh.vertices.size())};
      }
      if (!in_world(mesh.vertices[vertex])) {
        return Error{ErrorCode::bad_level,
                     "the level has a corner at " + text(mesh.vertices[vertex]) + ", which is not within " +
                         text(kWorldExtent) +
                         " m of the origin; move it, or check its scale: centimetres need 0.01, millimetres "
                         "0.001, inches 0.0254 and Quake units 0.03125"};
      }
    }
  }
  if (!mesh.blocks.empty() && mesh.blocks.size() != mesh.triangles.size()) {
    return wrong(
        "blocks", "a list of " + std::to_string(mesh.blocks.size()),
        "empty, or have one for each of the " + std::to_string(mesh.triangles.size()) + " triangles");
  }
  return mesh.blocks.empty() ? Done{} : check_blocks(std::ranges::max(mesh.blocks));
}

Status check(const Space& space) {
  return all_of({in_range("units_per_metre", space.units_per_metre, 0.001F, 1e6F),
                 one_of("up", space.up, Up::z, "y or z"),
                 one_of("handedness", space.handedness, Handedness::left_clockwise,
                        "right, left, right_clockwise or left_clockwise"),
                 one_of("pivot", space.pivot, Pivot::centre, "feet or centre"),
                 in_range("hover", space.hover, 0, 1, " m")});
}

Status check(Mover mover) {
  return one_of("mover", mover, Mover::host_navigates, "simulated, host_collides or host_navigates");
}

Status check(const WorldDef& def) {
  if (def.terrain == nullptr) return wrong("terrain", "null", "a Level or a Terrain of your own");
  if (def.path_budget == 0) return wrong("path_budget", "0", "at least 1");
  return all_of({in_range("tick_rate", static_cast<float>(def.tick_rate), 1, 1000, " ticks a second"),
                 check(def.space)});
}

}  // namespace maniple
