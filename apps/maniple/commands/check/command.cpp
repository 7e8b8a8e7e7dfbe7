#include <fmt/core.h>

#include "commands/commands.hpp"
#include "io/json.hpp"
#include "io/progress.hpp"
#include "simulation/threads.hpp"

namespace maniple::cli {
namespace {

struct CheckFlags {
  std::vector<std::string> scenes;
  int threads = 0;
  bool json = false;
};

Json errors_json(const std::vector<std::string>& paths, const std::vector<SceneErrors>& results) {
  Json scenes = Json::array();
  for (std::size_t index = 0; index < paths.size(); ++index) {
    Json errors = Json::array();
    for (const Error::Detail& error : results[index].errors)
      errors.push_back({{"line", error.line}, {"message", error.message}});
    scenes.push_back({{"file", paths[index]}, {"errors", errors}, {"left_out", results[index].left_out}});
  }
  return {{"scenes", scenes}};
}

Exit check_scenes(const CheckFlags& flags) {
  LevelDef def;
  def.parallel_for = make_parallel_for(flags.threads);
  def.progress = make_progress_bar();
  std::vector<SceneErrors> results;
  Exit status = Exit::success;
  for (const std::string& path : flags.scenes) {
    const SceneErrors& found = results.emplace_back(check_scene_file(path, def));
    if (!found.errors.empty()) status = exit_with_error(found.text);
    if (flags.json) continue;
    const std::size_t count = found.errors.size() + found.left_out;
    fmt::print("{}: {} {}\n", printable(path), count == 0 ? "no" : std::to_string(count),
               count == 1 ? "error" : "errors");
    // So that it follows its own errors where both go to one file.
    std::fflush(stdout);
  }
  if (flags.json) print_json(errors_json(flags.scenes, results));
  return status;
}

}  // namespace

Command add_check_command(CLI::App& app, const Examples& examples) {
  const auto flags = std::make_shared<CheckFlags>();
  CLI::App& command =
      *app.add_subcommand("check", "List all that is wrong with scenes, without playing them");
  add_input(command, "scenes", flags->scenes, examples, ".toml files, or examples' names");
  command.add_flag("--json", flags->json, "Print the errors as one JSON object");
  add_threads(command, flags->threads);
  return {&command, [flags] { return check_scenes(*flags); }};
}

}  // namespace maniple::cli
