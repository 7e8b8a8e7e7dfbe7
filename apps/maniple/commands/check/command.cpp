// `maniple check`.
#include <fmt/core.h>

#include "commands/commands.hpp"
#include "io/json.hpp"
#include "io/output.hpp"
#include "io/progress.hpp"
#include "simulation/threads.hpp"

namespace maniple::cli {

Exit check_scenes(const CheckFlags& flags) {
  LevelDef def;
  def.parallel_for = make_parallel_for(flags.threads);
  def.progress = make_progress_bar();
  std::vector<SceneErrors> results;
  Exit status = Exit::success;
  for (const std::string& path : flags.scenes) {
    const SceneErrors& found = results.emplace_back(check_scene_file(path, def));
    if (!found.errors.empty()) status = refuse(found.text);
    if (flags.json) continue;
    const std::size_t count = found.errors.size() + found.left_out;
    fmt::print("{}: {} {}\n", printable(path), count == 0 ? "no" : std::to_string(count),
               count == 1 ? "error" : "errors");
    // So that it follows its own errors where both go to one file.
    std::fflush(stdout);
  }
  if (flags.json) fmt::print("{}", json_line(flags.scenes, results));
  return status;
}

}  // namespace maniple::cli
