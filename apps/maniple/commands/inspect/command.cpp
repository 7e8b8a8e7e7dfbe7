#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <span>
#include <utility>

#include "commands/commands.hpp"
#include "level_files/level_flags.hpp"
#include "level_files/level_hints.hpp"
#include "level_files/level_report.hpp"
#include "options/level_options.hpp"

namespace maniple::cli {
namespace {

struct InspectFlags {
  std::string level;
  LevelFlags bare;
  float slope = 45;
  bool json = false;
};

std::string describe_mesh(const std::string& name, const MeshSummary& summary, float slope) {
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
  const Result<Level> loaded = load_bare_level(flags.level, flags.bare, {});
  if (!loaded) return exit_with_error(in_flags(loaded.error(), flags.level));
  const Level& level = *loaded;
  const MeshSummary summary = summarise_level(level, flags.slope);
  if (flags.json) {
    print_json(baked_json(summary, level, std::filesystem::file_size(flags.level)));
  } else {
    fmt::print("{}{}", describe_mesh(flags.level, summary, flags.slope), describe_baked(level));
  }
  return Exit::success;
}

/// Summarises the triangles from `first` up to `end`. It borrows the mesh's vertices, to save copying them.
MeshSummary summarise_range(Mesh& mesh, std::size_t first, std::size_t end, float slope) {
  const auto range_of = [&](const auto& all) {
    const auto range = all.empty() ? std::span(all) : std::span(all).subspan(first, end - first);
    return std::vector(range.begin(), range.end());
  };
  Mesh part{std::move(mesh.vertices), range_of(mesh.triangles), range_of(mesh.blocks)};
  const MeshSummary summary = summarise(part, slope);
  mesh.vertices = std::move(part.vertices);
  return summary;
}

Exit inspect_mesh(const InspectFlags& flags) {
  Result<MeshFile> file = load_mesh_file(flags.level, flags.bare.import);
  if (!file) return exit_with_error(in_flags(file.error(), flags.level));
  Mesh& mesh = file->mesh;

  // Apart, so that the meshes' figures are those that the designer's own tool shows.
  const std::size_t all = mesh.triangles.size();
  const std::size_t shown = all - file->collider_triangles;
  const MeshSummary whole = summarise(mesh, flags.slope);
  const MeshSummary meshes = shown == all ? whole : summarise_range(mesh, 0, shown, flags.slope);
  const MeshSummary colliders = summarise_range(mesh, shown, all, flags.slope);
  const std::vector<std::string> hints = import_hints(mesh, whole, flags.bare.import, flags.slope);

  // A mesh that makes no level is measured all the same: the figures are what the fix is worked out from.
  const Result<Level> level = make_level(std::move(mesh));
  const Error why = level ? Error{.message = why_unwalkable(whole), .field = "up"} : level.error();
  if (!why.message.empty()) print_error(fmt::format("{}: warning: {}", flags.level, in_flags(why, {})));
  for (const std::string& hint : hints) print_error(fmt::format("{}: hint: {}", flags.level, hint));

  if (flags.json) {
    Json object = mesh_json(shown == 0 ? colliders : meshes);
    if (colliders.triangles > 0) object["colliders"] = mesh_json(colliders);
    print_json(object);
  } else {
    fmt::print("{}", describe_mesh(flags.level, meshes, flags.slope));
    if (colliders.triangles > 0) fmt::print("{}", describe_mesh("colliders", colliders, flags.slope));
  }
  return Exit::success;
}

std::string describe_grids(const LevelDef& def) {
  if (const HeightField& field = def.height_field; field.columns != 0) {
    const auto holes = std::ranges::count_if(field.heights, [](float height) { return std::isnan(height); });
    return fmt::format("  heights   {} by {}, of which {} are holes\n", field.columns, field.rows, holes);
  }
  const TileGrid& grid = def.tile_grid;
  return fmt::format("  tiles     {} by {}, of which {} are blocked and {} cost more than 1\n", grid.columns,
                     grid.rows, std::ranges::count(grid.costs, kBlockedTile),
                     std::ranges::count_if(grid.costs, [](float cost) { return cost > 1; }));
}

Exit inspect_map(const InspectFlags& flags) {
  Result<LevelDef> def = with_map(flags.level, flags.bare, {});
  if (!def) return exit_with_error(in_flags(def.error(), flags.level));
  const std::string grids = describe_grids(*def);
  const Result<Level> level = make_level({}, *std::move(def));
  if (!level) return exit_with_error(fmt::format("{}: {}", flags.level, level.error().message));
  const MeshSummary summary = summarise_level(*level, flags.slope);
  if (flags.json) {
    print_json(mesh_json(summary));
  } else {
    fmt::print("{}{}", describe_mesh(flags.level, summary, flags.slope), grids);
  }
  return Exit::success;
}

Exit inspect(const InspectFlags& flags) {
  if (const Status fits = check_flags_fit(flags.level, flags.bare); !fits)
    return exit_with_error(fits.error().message);
  if (is_map(flags.level)) return inspect_map(flags);
  return is_baked(flags.level) ? inspect_baked(flags) : inspect_mesh(flags);
}

}  // namespace

Command add_inspect_command(CLI::App& app) {
  const auto flags = std::make_shared<InspectFlags>();
  CLI::App& command = *app.add_subcommand("inspect", "Measure a level without baking it");
  command.add_option("level", flags->level, "A mesh, a height map, a tile map or an .mlevel")
      ->type_name("FILE")
      ->required();
  add_import(command, flags->bare);
  add_number(command, "--slope", flags->slope, 0.0F, 85.0F,
             "The steepest that counts as walkable; 45 by default")
      ->type_name("DEGREES");
  command.add_flag("--json", flags->json, "Print the figures as one JSON object");
  return {&command, [flags] { return inspect(*flags); }};
}

}  // namespace maniple::cli
