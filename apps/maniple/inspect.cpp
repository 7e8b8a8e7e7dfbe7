#include <fmt/core.h>

#include <filesystem>

#include "commands.hpp"
#include "json.hpp"
#include "level_flags.hpp"
#include "level_hints.hpp"
#include "output.hpp"

namespace maniple::cli {
namespace {

std::string describe(const MeshSummary& summary, const InspectFlags& flags) {
  const Vec3 min = summary.min;
  const Vec3 max = summary.max;
  return fmt::format("{}: {} triangles\n", flags.level, summary.triangles) +
         fmt::format("  min       [{:.2f}, {:.2f}, {:.2f}]\n", min.x, min.y, min.z) +
         fmt::format("  max       [{:.2f}, {:.2f}, {:.2f}]\n", max.x, max.y, max.z) +
         fmt::format("  size      {:.2f} by {:.2f} m, {:.2f} m high\n", max.x - min.x, max.z - min.z,
                     max.y - min.y) +
         fmt::format("  walkable  {:.1f} square metres, at up to {} degrees\n", summary.walkable_area,
                     flags.slope);
}

Exit inspect_baked(const Level& level, const InspectFlags& flags) {
  const MeshSummary summary = summarise(level.mesh(), flags.slope);
  fmt::print("{}", flags.json ? json_line(summary, level, std::filesystem::file_size(flags.level))
                              : describe(summary, flags) + describe_baked(level));
  return Exit::success;
}

/// `refusal` is why it cannot be a level, if it cannot.
Exit inspect_mesh(const Mesh& mesh, const std::string& refusal, const InspectFlags& flags) {
  const MeshSummary summary = summarise(mesh, flags.slope);
  const std::string why = refusal.empty() ? why_unwalkable(summary) : refusal;
  if (!why.empty()) complain(fmt::format("{}: warning: {}", flags.level, in_flags(why, {})));
  for (const std::string& hint : hints_on(mesh, flags.import, flags.slope))
    complain(fmt::format("{}: hint: {}", flags.level, hint));
  fmt::print("{}", flags.json ? json_line(summary) : describe(summary, flags));
  return Exit::success;
}

}  // namespace

Exit inspect(const InspectFlags& flags) {
  const Result<Level> level = load_level(flags.level, {}, flags.import);
  if (level)
    return is_baked(flags.level) ? inspect_baked(*level, flags) : inspect_mesh(level->mesh(), {}, flags);
  const auto& [code, message] = level.error();
  if (code != ErrorCode::bad_level || is_baked(flags.level)) return refuse(in_flags(message, flags.level));

  // A mesh that makes no level is measured all the same: the figures are what the fix is worked out from.
  const Result<Mesh> mesh = load_mesh(flags.level, flags.import);
  if (!mesh) return refuse(in_flags(mesh.error().message, flags.level));
  const std::string place = flags.level + ": ";
  return inspect_mesh(*mesh, message.substr(message.starts_with(place) ? place.size() : 0), flags);
}

}  // namespace maniple::cli
