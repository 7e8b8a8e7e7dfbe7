#include "commands/examples/examples.hpp"

#include <fmt/core.h>

#include <fstream>
#include <set>
#include <system_error>

#include "io/output.hpp"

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

}  // namespace

Examples::Examples(const std::string& invoked_as) {
  std::error_code error;
  fs::path program = fs::canonical("/proc/self/exe", error);
  if (error) program = fs::canonical(invoked_as, error);
  data_ = (program.parent_path() / MANIPLE_SHARE / "maniple").lexically_normal();
  // A build folder has this layout, whatever that of the installation is to be.
  const fs::path in_build = program.parent_path().parent_path() / "share" / "maniple";
  if (!fs::is_directory(data_, error) && fs::is_directory(in_build, error)) data_ = in_build;
}

std::string Examples::file_for(const std::string& given) const {
  if (given.empty() || given.find_first_of("./\\") != std::string::npos) return given;
  std::error_code error;
  if (fs::exists(given, error) && !fs::is_directory(given, error)) return given;
  const fs::path example = data_ / "scenes" / (given + ".toml");
  return fs::is_regular_file(example, error) ? example.string() : given;
}

Exit Examples::list() const {
  const fs::path folder = data_ / "scenes";
  std::error_code error;
  std::set<fs::path> scenes;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (entry.path().extension() == ".toml") scenes.insert(entry.path());
  }
  if (scenes.empty()) {
    return refuse(
        fmt::format("{}: there are no examples here; move the program only with the rest of its "
                    "installation, or link to it",
                    folder.string()));
  }
  fmt::print("In {}:\n", folder.string());
  for (const fs::path& scene : scenes) fmt::print("  {:<10} {}\n", scene.stem().string(), summary_of(scene));
  fmt::print("The machines' lines, to start your own from: {}\n", (data_ / "catalogue.toml").string());
  fmt::print("The schema, for an editor to complete scenes by: {}\n", (data_ / "scene.schema.json").string());
  fmt::print("Next: \"maniple play NAME\" or \"maniple run NAME\".\n");
  return Exit::success;
}

}  // namespace maniple::cli
