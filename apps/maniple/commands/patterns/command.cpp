#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "commands/commands.hpp"
#include "commands/patterns/diagram.hpp"
#include "io/json.hpp"
#include "io/output.hpp"
#include "simulation/sample_formations.hpp"

namespace maniple::cli {
namespace {

struct PatternsFlags {
  std::string svg;
  bool json = false;
};

/// With the slots as a `form` order takes them. The formations must face +X from the origin.
Json patterns_json(const std::vector<FormationInfo>& formations) {
  Json list = Json::array();
  for (const FormationInfo& formation : formations) {
    Json slots = Json::array();
    for (const SlotInfo& slot : formation.slots) {
      const double heading =
          std::atan2(double{slot.facing.z}, double{slot.facing.x}) * 180 / std::numbers::pi;
      slots.push_back({{"forward", rounded(slot.at.x)},
                       {"right", rounded(slot.at.z)},
                       {"heading", rounded(heading)},
                       {"duty", name(slot.duty)}});
    }
    list.push_back({{"pattern", name(formation.pattern)},
                    {"can_close", can_close(formation.pattern)},
                    {"sealed", formation.containment.opening == Opening::none},
                    {"slots", slots}});
  }
  return list;
}

/// m from the centre to the furthest slot.
float reach_of(const FormationInfo& formation) {
  float reach = 0;
  for (const SlotInfo& slot : formation.slots)
    reach = std::max(reach, std::hypot(slot.at.x - formation.centre.x, slot.at.z - formation.centre.z));
  return reach;
}

std::string table_of(const std::vector<FormationInfo>& formations) {
  std::string text = fmt::format("{:<17}{:>5}{:>9}  {}\n", "pattern", "units", "reach", "containment");
  for (const FormationInfo& formation : formations) {
    const Opening opening = formation.containment.opening;
    text += fmt::format("{:<17}{:>5}{:>7.1f} m  {}\n", name(formation.pattern), formation.slots.size(),
                        reach_of(formation),
                        opening == Opening::none ? "sealed" : fmt::format("open ({})", name(opening)));
  }
  return text;
}

Exit list_patterns(const PatternsFlags& flags) {
  const Result<std::vector<FormationInfo>> formations = sample_formations();
  if (!formations) return exit_with_error(formations.error().message);
  if (!flags.svg.empty()) {
    if (const Status written = replace_file(flags.svg, draw_diagram(*formations)); !written)
      return exit_with_error(written.error().message);
  }
  if (flags.json) {
    print_json(patterns_json(*formations));
  } else {
    fmt::print("{}", table_of(*formations));
  }
  return Exit::success;
}

}  // namespace

Command add_patterns_command(CLI::App& app) {
  const auto flags = std::make_shared<PatternsFlags>();
  CLI::App& command = *app.add_subcommand("patterns", "Summon each formation pattern, and list or draw them");
  add_file(command, "--svg", flags->svg, "Draw them from above in an SVG file");
  command.add_flag("--json", flags->json, "Print them and their slots as one JSON list");
  return {&command, [flags] { return list_patterns(*flags); }};
}

}  // namespace maniple::cli
