// A file that another file names: a glTF's buffer, or a map's tileset.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace maniple::importer {

/// Where linked files may be. Levels are passed around, and must not be able to read the player's files.
struct LinkedFolder {
  std::filesystem::path path;
  bool outside_too = false;
};

struct LinkedKind {
  std::string_view noun;
  std::string_view embedding;  ///< How to do without the file, as "export one .glb".
};

/// Reads up to `most` bytes of the file. A URL or a network share is always refused.
std::string read_linked_file(std::string name, const LinkedKind& kind, const LinkedFolder& folder,
                             std::uint64_t most);

}  // namespace maniple::importer
