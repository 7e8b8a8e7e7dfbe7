// The rules of definitions that the API's description cannot state: those that involve more than one field.
#include <algorithm>
#include <string>

#include "base/text.hpp"
#include "base/vec.hpp"
#include "geometry/formation_patterns.hpp"
#include "services/presentation.hpp"
#include "world/api/field_checks.g.hpp"

namespace maniple {
namespace {

Status check_gate(std::string_view field, bool gate, Pattern pattern) {
  if (!gate || can_close(pattern) || pattern == Pattern::cinematic) return Done{};
  return wrong(field, "true", "false for " + std::string(name(pattern)) + ", which does not close");
}

/// The count of a formation of that pattern, where 0 stands for the pattern's own.
Status check_count(const FieldSpec& field, int count, Pattern pattern) {
  // A rollback checks the default profile, and must not allocate for words that it has no use for.
  if (count == 0) return Done{};
  return in_range(field.name, static_cast<float>(count), static_cast<float>(least_count(pattern)), field.most,
                  " for " + std::string(name(pattern)) + ", or 0 for its own");
}

Status check_alternatives(const FormDef& def) {
  if (def.pattern != Pattern::cinematic)
    return def.alternatives.empty()
               ? Status(Done{})
               : wrong("alternatives", "given", "left out, unless the pattern is cinematic");
  if (!def.slots.empty()) return wrong("slots", "given", "left out of a cinematic formation");
  for (const Pattern pattern : def.alternatives) {
    if (pattern == Pattern::cinematic) return wrong("alternatives", "cinematic", "patterns that have slots");
    if (Status valid = named("alternatives", all_of({check_enum("pattern", pattern),
                                                     check_count(kFormDefCount, def.count, pattern),
                                                     check_gate("gate", def.support.gate, pattern)}));
        !valid)
      return valid;
  }
  return Done{};
}

Status check_slots(const std::vector<SlotDef>& slots) {
  if (Status valid = in_range("slots", static_cast<float>(slots.size()), 0, kFormDefCount.most, " in number");
      !valid)
    return valid;
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    if (Status valid = check_fields(slots[slot]); !valid)
      return named("slots[" + std::to_string(slot) + "]", valid);
  }
  return Done{};
}

Status check_patrol_point(const PatrolPoint& point) {
  return all_of(
      {check_fields(point), point.facing == Vec3{} ? Done{} : check_direction("facing", point.facing)});
}

}  // namespace

Status check(const PatrolDef& def) {
  const auto count = static_cast<float>(def.points.size());
  if (Status valid = in_range("points", count, 0, kPatrolDefStart.most + 1, " in number"); !valid)
    return valid;
  for (std::size_t point = 0; point < def.points.size(); ++point) {
    if (Status valid = check_patrol_point(def.points[point]); !valid)
      return named("points[" + std::to_string(point) + "]", valid);
  }
  return all_of(
      {check_fields(def), in_range("start", static_cast<float>(def.start), 0, std::max(count - 1, 0.0F),
                                   ", since it counts the points from 0")});
}

Status check(const Profile& profile) {
  if (Status valid = check_fields(profile); !valid) return valid;
  if (profile.step >= profile.height)
    return wrong("step", text(profile.step), "less than the height, which is " + text(profile.height));
  return all_of({check_count(kProfileSupportCount, profile.support_count, profile.support_pattern),
                 check_gate("support_gate", profile.support_gate, profile.support_pattern)});
}

Status check(const SquadDef& def) {
  return all_of(
      {check_fields(def), in_range("spacing", def.spacing, 2 * def.profile.radius, kSquadDefSpacing.most,
                                   " m, which is at least twice the radius")});
}

Status check(const LinkDef& def) {
  if (def.from == def.to) return wrong("to", text(def.to), "another place than from");
  return check_fields(def);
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
  return mesh.blocks.empty() ? Done{} : check_enum("blocks", std::ranges::max(mesh.blocks));
}

Status check(const WorldDef& def) {
  if (def.terrain == nullptr) return wrong("terrain", "null", "a Level or a Terrain of your own");
  if (def.path_budget == 0) return wrong("path_budget", "0", "at least 1");
  return check_fields(def);
}

Status check(const FormDef& def) {
  if (Status valid = all_of({check_slots(def.slots), check_fields(def)}); !valid) return valid;
  if (def.track && def.at) return wrong("at", "given", "left out, for a formation that tracks");
  if (def.track && def.assembly == Assembly::ceremonial)
    return wrong("assembly", "ceremonial", "rapid or balanced, for a formation that tracks");
  return all_of({check_count(kFormDefCount, def.count, def.pattern),
                 check_gate("gate", def.support.gate, def.pattern), check_alternatives(def)});
}

Status check(const SupportDef& def) {
  if (def.concealed && !def.gate) return wrong("concealed", "true", "false, unless there is a gate");
  if (def.gate && def.at == SupportAt::never)
    return wrong("gate", "true", "false, unless the formation asks for support");
  return check_fields(def);
}

Status check(EventKind cue, const CueDef& def) {
  if (!can_be_cue(cue)) {
    return wrong("cue", name(cue).empty() ? "no event" : std::string(name(cue)),
                 "an event of a formation, a mission, a gate, a hunt or a conversation, or stunned or woke");
  }
  if (def.holds && !can_hold(cue))
    return wrong("holds", "true", "false for any cue but staging_ready and formation_established");
  return check_fields(def);
}

Status check(const LockDef& def) {
  if (def.axes == Controls{}) return wrong("axes", "empty", "movement, look or both");
  return check_fields(def);
}

Status check(const CameraDef& def) {
  // Unlike other directions, it may point straight up or down.
  const float size = distance_3d({}, def.facing);
  if (size > kTiny && std::isfinite(size)) return check_fields(def);
  return wrong("facing", text(def.facing), "a direction, such as [1, 0, 0]");
}

}  // namespace maniple
