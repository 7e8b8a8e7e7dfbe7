#include "commands/commands.hpp"
#include "commands/play/play.hpp"
#include "options/level_options.hpp"

namespace maniple::cli {

Command add_play_command(CLI::App& app, const Examples& examples) {
  const auto flags = std::make_shared<PlayFlags>();
  CLI::App& command = *app.add_subcommand("play", "Watch and command a scene or a level in the browser");
  add_input(command, "file", flags->file, examples,
            "A .toml scene, an example's name, a mesh, a height map, a tile map or an .mlevel");
  add_number(command, "--port", flags->port, 0, 65535, "The port on 127.0.0.1; by default any that is free")
      ->type_name("N");
  command.add_flag("--paused", flags->paused, "Start paused");
  command.add_flag("--no-browser", flags->no_browser, "Only print the address");
  add_threads(command, flags->threads);
  add_bare_level(command, flags->bare, flags->level_flag);
  // On Ctrl-C it ends by itself, once any file that it is saving is complete.
  return {&command, [flags] { return play(*flags); }, true};
}

}  // namespace maniple::cli
