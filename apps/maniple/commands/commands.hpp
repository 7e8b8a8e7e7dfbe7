// The program's commands. Each has a folder here, whose `command.cpp` declares its flags.
#pragma once

#include <functional>

#include "io/console.hpp"
#include "options/options.hpp"

namespace maniple::cli {

struct Command {
  const CLI::App* parser = nullptr;
  std::function<Exit()> run;  ///< Call it once the flags are parsed.
  bool handles_signals = false;
};

// `examples` must outlive the command.
Command add_new_command(CLI::App& app);
Command add_examples_command(CLI::App& app, const Examples& examples);
Command add_check_command(CLI::App& app, const Examples& examples);
Command add_run_command(CLI::App& app, const Examples& examples);
Command add_play_command(CLI::App& app, const Examples& examples);
Command add_bake_command(CLI::App& app, const Examples& examples);
Command add_inspect_command(CLI::App& app);
Command add_patterns_command(CLI::App& app);
Command add_lines_command(CLI::App& app);
Command add_say_command(CLI::App& app);
Command add_audit_command(CLI::App& app, const Examples& examples);

}  // namespace maniple::cli
