#include "level_files/level_hints.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace maniple::cli {
namespace {

// A level with a wall in it is at least this large every way, in any of the other units.
constexpr float kLeastSuspectSize = 64;  // m
// Walls, and the undersides of things, often add up to somewhat more than the floor.
constexpr double kSuspectAreaRatio = 2;

std::string scale_hint(float height, const ImportDef& import) {
  std::vector<std::string> scales;
  scales.reserve(kFileUnits.size());
  for (const FileUnit& unit : kFileUnits) scales.push_back(fmt::format("{} for {}", unit.metres, unit.name));
  return fmt::format("if it should not be {:.0f} m high, change --scale from {} to {}", height, import.scale,
                     fmt::join(scales, ", or "));
}

double area_with_other_up(Mesh& mesh, Up up, float slope) {
  for (Vec3& vertex : mesh.vertices) vertex = with_other_up(vertex, up);
  const double area = summarise(mesh, slope).walkable_area;
  for (Vec3& vertex : mesh.vertices) vertex = with_other_up(vertex, up == Up::y ? Up::z : Up::y);
  return area;
}

}  // namespace

std::vector<std::string> import_hints(Mesh& mesh, const MeshSummary& summary, const ImportDef& import,
                                      float slope) {
  const Vec3 size = {summary.max.x - summary.min.x, summary.max.y - summary.min.y,
                     summary.max.z - summary.min.z};
  std::vector<std::string> hints;
  if (std::min({size.x, size.y, size.z}) >= kLeastSuspectSize) hints.push_back(scale_hint(size.y, import));

  const double other_area = size.y > size.z ? area_with_other_up(mesh, import.up, slope) : 0;
  if (other_area > kSuspectAreaRatio * summary.walkable_area) {
    hints.push_back(
        fmt::format("if it stands on its side, try --up {}, which makes {:.0f} square metres walkable",
                    import.up == Up::y ? 'z' : 'y', other_area));
  }
  if (summary.walkable_area > 0 && summary.inverted_area > kSuspectAreaRatio * summary.walkable_area) {
    hints.push_back(fmt::format("{:.0f} square metres face down; if they are floor, reverse their winding",
                                summary.inverted_area));
  }
  return hints;
}

}  // namespace maniple::cli
