// The points of a patrol, each of which is written as a point or as a table.
#include <fmt/core.h>

#include "scene/check/checks.hpp"
#include "scene/keys.g.hpp"
#include "scene/read/table.hpp"

namespace maniple::scene {

bool Table::convert(const Node& node, std::string_view key, std::vector<PatrolPoint>& value) {
  if (node.type != Node::Type::list)
    return wrong(node, key, "a list of points, as in [[0, 0, 0], [5, 0, 0]]");
  std::vector<PatrolPoint> points;
  for (const Node& item : node.items) {
    PatrolPoint& point = points.emplace_back();
    Lines lines = {.table = item.line};
    if (item.type == Node::Type::table) {
      Table table(item, "a patrol's point", *diagnostics_);
      table.read_keys(kPatrolPointKeys, point);
      lines = table.finish();
    } else if (!convert(item, fmt::format("each entry of {}", key), point.at)) {
      return false;
    }
    const TableChecker checker(lines, *diagnostics_);
    const bool has_facing = point.facing == Vec3{} || checker.accept(check_direction("facing", point.facing));
    // A point that is wrong is left at its defaults, so that it is reported once.
    if (!checker.check_keys(kPatrolPointKeys, point) || !has_facing) point = {};
  }
  value = points;
  return true;
}

}  // namespace maniple::scene
