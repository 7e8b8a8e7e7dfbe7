#include <fmt/core.h>

#include <filesystem>

#include "commands.hpp"
#include "json.hpp"
#include "level_flags.hpp"
#include "level_hints.hpp"
#include "output.hpp"

namespace maniple::cli {
namespace {

std::string describe(const std::string& name, const MeshSummary& summary, float slope) {
  const Vec3 min = summary.min;
  const Vec3 max = summary.max;
  std::string count = fmt::format("{}: {} triangles\n", name, summary.triangles);
  if (summary.triangles == 0) return count;
  return count + fmt::format("  min       [{:.2f}, {:.2f}, {:.2f}]\n", min.x, min.y, min.z) +
         fmt::format("  max       [{:.2f}, {:.2f}, {:.2f}]\n", max.x, max.y, max.z) +
         fmt::format("  size      {:.2f} by {:.2f} m, {:.2f} m high\n", max.x - min.x, max.z - min.z,
                     max.y - min.y) +
         fmt::format("  walkable  {:.1f} square metres, at up to {} degrees\n", summary.walkable_area, slope);
}

Exit inspect_baked(const InspectFlags& flags) {
  const Result<Level> loaded = load_level(flags.level, {}, flags.import);
  if (!loaded) return refuse(in_flags(loaded.error().message, flags.level));
  const Level& level = *loaded;
  const MeshSummary summary = summarise(level.mesh(), flags.slope);
  fmt::print("{}", flags.json ? json_line(summary, level, std::filesystem::file_size(flags.level))
                              : describe(flags.level, summary, flags.slope) + describe_baked(level));
  return Exit::success;
}

/// Of the triangles from `first` up to `end`.
MeshSummary summarise_part(const Mesh& mesh, std::size_t first, std::size_t end, float slope) {
  const auto part_of = [&]<class T>(const std::vector<T>& all) {
    return all.empty() ? all : std::vector<T>(all.data() + first, all.data() + end);
  };
  return summarise({mesh.vertices, part_of(mesh.triangles), part_of(mesh.blocks)}, slope);
}

Exit inspect_mesh(const InspectFlags& flags) {
  const Result<MeshFile> file = load_mesh_file(flags.level, flags.import);
  if (!file) return refuse(in_flags(file.error().message, flags.level));
  const Mesh& mesh = file->mesh;

  // A mesh that makes no level is measured all the same: the figures are what the fix is worked out from.
  const Result<Level> level = make_level(mesh);
  const std::string why = level ? why_unwalkable(summarise(mesh, flags.slope)) : level.error().message;
  if (!why.empty()) complain(fmt::format("{}: warning: {}", flags.level, in_flags(why, {})));
  for (const std::string& hint : hints_on(mesh, flags.import, flags.slope))
    complain(fmt::format("{}: hint: {}", flags.level, hint));

  // Apart, so that the meshes' figures are those that the designer's own tool shows.
  const std::size_t shown = mesh.triangles.size() - file->collider_triangles;
  const MeshSummary meshes = summarise_part(mesh, 0, shown, flags.slope);
  const MeshSummary colliders = summarise_part(mesh, shown, mesh.triangles.size(), flags.slope);
  fmt::print("{}", flags.json ? json_line(meshes, colliders) : describe(flags.level, meshes, flags.slope));
  if (!flags.json && colliders.triangles > 0) fmt::print("{}", describe("colliders", colliders, flags.slope));
  return Exit::success;
}

}  // namespace

Exit inspect(const InspectFlags& flags) {
  return is_baked(flags.level) ? inspect_baked(flags) : inspect_mesh(flags);
}

}  // namespace maniple::cli
