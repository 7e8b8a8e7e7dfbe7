#include <fmt/core.h>

#include <fstream>
#include <set>
#include <system_error>

#include "commands/commands.hpp"

namespace maniple::cli {
namespace {

namespace fs = std::filesystem;

/// The first sentence of the comment that heads a scene.
std::string summary_of(const fs::path& scene) {
  std::ifstream file(scene);
  std::string comment;
  for (std::string line; std::getline(file, line) && line.starts_with("# ");) comment += line.substr(2) + ' ';
  const std::size_t stop = comment.find(". ");
  return stop == std::string::npos ? comment : comment.substr(0, stop + 1);
}

Exit list_examples(const fs::path& data) {
  const fs::path folder = data / "scenes";
  std::error_code error;
  std::set<fs::path> scenes;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (entry.path().extension() == ".toml") scenes.insert(entry.path());
  }
  if (scenes.empty()) {
    return exit_with_error(
        fmt::format("{}: there are no examples here; move the program only with the rest of its "
                    "installation, or link to it",
                    folder.string()));
  }
  fmt::print("In {}:\n", folder.string());
  for (const fs::path& scene : scenes) fmt::print("  {:<10} {}\n", scene.stem().string(), summary_of(scene));
  fmt::print("The machines' lines, to start your own from: {}\n", (data / "catalogue.toml").string());
  fmt::print("The schema, for an editor to complete scenes by: {}\n", (data / "scene.schema.json").string());
  fmt::print("Next: \"maniple play NAME\" or \"maniple run NAME\".\n");
  return Exit::success;
}

}  // namespace

Command add_examples_command(CLI::App& app, const Examples& examples) {
  return {app.add_subcommand("examples", "List the scenes that come with Maniple"),
          [&examples] { return list_examples(examples.data_folder()); }};
}

}  // namespace maniple::cli
