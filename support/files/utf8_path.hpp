// Paths are UTF-8 in the API, whatever the system's own encoding.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace maniple::files {

inline std::filesystem::path to_path(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

}  // namespace maniple::files
