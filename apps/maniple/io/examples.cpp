#include "io/examples.hpp"

#include <system_error>

namespace maniple::cli {

namespace fs = std::filesystem;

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

}  // namespace maniple::cli
