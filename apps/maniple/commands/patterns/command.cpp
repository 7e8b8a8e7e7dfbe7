#include <fmt/core.h>

#include "commands/commands.hpp"
#include "io/json.hpp"
#include "io/output.hpp"
#include "simulation/sample_formations.hpp"

namespace maniple::cli {
namespace {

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

}  // namespace

Exit list_patterns(const PatternsFlags& flags) {
  const Result<std::vector<FormationInfo>> formations = parade();
  if (!formations) return refuse(formations.error().message);
  if (!flags.svg.empty()) {
    if (const Status written = replace_file(flags.svg, draw_gallery(*formations)); !written)
      return refuse(written.error().message);
  }
  fmt::print("{}", flags.json ? json_line(*formations) : table_of(*formations));
  return Exit::success;
}

}  // namespace maniple::cli
