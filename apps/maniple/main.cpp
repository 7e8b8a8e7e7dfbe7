#include <fmt/core.h>

#include <array>
#include <cstdio>
#include <exception>

#include "commands/commands.hpp"
#include "io/interrupts.hpp"

namespace maniple::cli {
namespace {

Exit dispatch(int count, char** words) {
  CLI::App app("Moves crowds and squads through 3D levels.", "maniple");
  app.set_version_flag("--version", "maniple " MANIPLE_VERSION);
  app.require_subcommand(0, 1);
  const Examples examples(count > 0 ? words[0] : "");
  // In the order of the help.
  const std::array commands = {
      add_new_command(app),           add_examples_command(app, examples), add_check_command(app, examples),
      add_run_command(app, examples), add_play_command(app, examples),     add_bake_command(app, examples),
      add_inspect_command(app),       add_patterns_command(app),           add_lines_command(app),
      add_say_command(app),           add_audit_command(app, examples),
  };
  try {
    app.parse(count, words);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return Exit::success;
  } catch (const CLI::ParseError& error) {
    const std::vector<CLI::App*> chosen = app.get_subcommands();
    const std::string command = chosen.empty() ? "maniple" : "maniple " + chosen.front()->get_name();
    return exit_with_error(fmt::format("{0}: {1}\nSee \"{0} --help\".", command, error.what()));
  }
  for (const Command& command : commands) {
    if (!command.parser->parsed()) continue;
    if (!command.handles_signals) tidy_when_interrupted();
    return command.run();
  }
  return exit_with_error(app.help());
}

}  // namespace
}  // namespace maniple::cli

int main(int count, char** words) {
  using maniple::cli::Exit;
  try {
    const Exit status = maniple::cli::dispatch(count, words);
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return static_cast<int>(status);
    std::perror("maniple: cannot write to standard output");
  } catch (const std::exception& error) {
    // Above all for memory: an abort would look like neither of the documented failures.
    maniple::cli::print_error(std::string("maniple: ") + error.what());
  }
  return static_cast<int>(Exit::bad_input);
}
