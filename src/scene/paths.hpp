// Paths are UTF-8 in the API, whatever the system's own encoding.
#pragma once

#include <filesystem>
#include <string>

#include "files/utf8_path.hpp"

namespace maniple::scene {

using files::to_path;

inline std::string to_text(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

/// A file that the scene at `scene_path` names, as the program must open it; empty for no file.
inline std::string beside(const std::string& scene_path, const std::string& file) {
  return file.empty() ? file : to_text(to_path(scene_path).parent_path() / to_path(file));
}

}  // namespace maniple::scene
