#include "io/paths.hpp"

#include <filesystem>
#include <locale>
#include <system_error>

namespace maniple::cli {

bool same_file(const std::string& left, const std::string& right) {
  namespace fs = std::filesystem;
  if (left.empty() || right.empty()) return false;
  std::error_code ignored;
  if (fs::exists(left, ignored))
    return fs::is_regular_file(left, ignored) && fs::equivalent(left, right, ignored);
  const fs::path resolved = fs::weakly_canonical(fs::absolute(left, ignored), ignored);
  return !resolved.empty() && resolved == fs::weakly_canonical(fs::absolute(right, ignored), ignored);
}

std::vector<std::string> level_files(const Scene& scene) {
  std::vector<std::string> paths = scene.map_paths();
  if (!scene.level.file.empty()) paths.push_back(scene.level_path());
  return paths;
}

std::string extension_of(const std::string& path) {
  std::string extension = std::filesystem::path(path).extension().string();
  for (char& letter : extension) letter = std::tolower(letter, std::locale::classic());
  return extension;
}

bool is_named_as_scene(const std::string& path) { return extension_of(path) == ".toml"; }

}  // namespace maniple::cli
