#include "level_files/level_report.hpp"

#include <fmt/core.h>

namespace maniple::cli {

Json mesh_json(const MeshSummary& summary) {
  return {{"triangles", summary.triangles},
          {"min", point_json(summary.min)},
          {"max", point_json(summary.max)},
          {"walkable_area", rounded(summary.walkable_area)},
          {"inverted_area", rounded(summary.inverted_area)}};
}

Json baked_json(const MeshSummary& summary, const Level& baked, std::uintmax_t bytes) {
  Json object = mesh_json(summary);
  object["bytes"] = bytes;
  object["identity"] = fmt::format("{:016x}", baked.identity());
  Json& builds = object["builds"] = Json::array();
  for (const Build& build : baked_builds(baked)) {
    builds.push_back({{"radius", rounded(build.radius)},
                      {"height", rounded(build.height)},
                      {"step", rounded(build.step)},
                      {"slope", rounded(build.slope)}});
  }
  return object;
}

std::string describe_baked(const Level& level) {
  std::string text = fmt::format("  identity  {:016x}\n", level.identity());
  for (const Build& build : baked_builds(level)) {
    text += fmt::format("  baked for radius {} m, height {} m, step {} m, slope {} degrees\n", build.radius,
                        build.height, build.step, build.slope);
  }
  return text;
}

}  // namespace maniple::cli
