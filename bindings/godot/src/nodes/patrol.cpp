// A unit's patrol, from the points that a script lists.
#include <string>
#include <vector>

#include "nodes/unit.hpp"
#include "status.hpp"

namespace binding {
namespace {

using gd::Variant;

/// A Vector3; a Dictionary of `at`, `pause` and `facing`; or a Node3D, which stands for a stop if it has the
/// metadata `pause`.
std::optional<maniple_patrol_point> patrol_point_of(const Variant& entry) {
  if (entry.type() == GDEXTENSION_VARIANT_TYPE_VECTOR3)
    return maniple_patrol_point{entry.as<gd::Vec3>(), 0, {}};
  if (entry.type() == GDEXTENSION_VARIANT_TYPE_DICTIONARY) {
    const Variant at = entry.call("get", "at");
    if (at.type() != GDEXTENSION_VARIANT_TYPE_VECTOR3) return std::nullopt;
    return maniple_patrol_point{at.as<gd::Vec3>(), entry.call("get", "pause", 0.0).as<float>(),
                                entry.call("get", "facing", gd::Vec3{}).as<gd::Vec3>()};
  }
  if (!entry || !entry.is_a("Node3D") || !entry.call("is_inside_tree").is_true()) return std::nullopt;
  const gd::Transform place = gd::global_transform(entry);
  if (!entry.call("has_meta", "pause").is_true()) return maniple_patrol_point{place.origin, 0, {}};
  return maniple_patrol_point{place.origin, entry.call("get_meta", "pause").as<float>(), place.facing()};
}

}  // namespace

bool Unit::set_patrol(const Variant& entries, maniple_patrol_mode mode, std::int32_t start) {
  std::vector<maniple_patrol_point> points;
  for (std::int64_t i = 0; i < entries.size(); ++i) {
    const std::optional<maniple_patrol_point> point = patrol_point_of(entries.at(i));
    if (!point) {
      report_error("set_patrol: points[" + std::to_string(i) +
                   "] is not a Vector3, a Dictionary with a Vector3 \"at\", or a Node3D in the tree");
      return false;
    }
    points.push_back(*point);
  }
  maniple_patrol_def def = maniple_default_patrol_def();
  def.points = {points.data(), points.size()};
  def.mode = mode;
  def.start = start;
  return run("set_patrol", maniple_world_set_patrol, &def);
}

}  // namespace binding
