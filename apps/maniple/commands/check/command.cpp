// `maniple check`.
#include <fmt/core.h>

#include "commands/commands.hpp"
#include "io/json.hpp"
#include "io/output.hpp"
#include "io/progress.hpp"
#include "scene/review.hpp"
#include "scene/wording.hpp"
#include "simulation/threads.hpp"

namespace maniple::cli {

Exit check_scenes(const CheckFlags& flags) {
  LevelDef def;
  def.parallel_for = make_parallel_for(flags.threads);
  def.progress = make_progress_bar();
  std::vector<scene::Mistakes> reviews;
  Exit status = Exit::success;
  for (const std::string& path : flags.scenes) {
    const scene::Mistakes& mistakes = reviews.emplace_back(scene::review(path, def));
    if (!mistakes.empty()) status = refuse(mistakes.error().message);
    if (flags.json) continue;
    const std::size_t count = mistakes.kept().size() + mistakes.left_out();
    fmt::print("{}: {} {}\n", scene::printable(path), count == 0 ? "no" : std::to_string(count),
               count == 1 ? "error" : "errors");
    // So that it follows its own errors where both go to one file.
    std::fflush(stdout);
  }
  if (flags.json) fmt::print("{}", json_line(reviews));
  return status;
}

}  // namespace maniple::cli
