// Paths are UTF-8 in the API, whatever the system's own encoding.
#pragma once

#include <filesystem>
#include <string>

namespace maniple::scene {

inline std::filesystem::path to_path(const std::string& text) {
  return std::u8string(text.begin(), text.end());
}

inline std::string to_text(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

}  // namespace maniple::scene
