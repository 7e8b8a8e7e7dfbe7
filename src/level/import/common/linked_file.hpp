// A file that another file names: a glTF's buffer, or a map's tileset.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace maniple::importer {

/// Where such files may be. Levels are passed around, and must not be able to read the player's files.
struct SideFolder {
  std::filesystem::path path;
  bool outside_too = false;
};

struct SideKind {
  std::string_view noun;
  std::string_view embedding;  ///< How to do without the file, as "export one .glb".
};

/// Up to `most` bytes of it. A URL or a network share is always refused.
std::string read_side_file(std::string name, const SideKind& kind, const SideFolder& folder,
                           std::uint64_t most);

}  // namespace maniple::importer
