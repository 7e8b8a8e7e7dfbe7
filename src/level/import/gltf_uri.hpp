#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

namespace maniple::importer {

/// Where a glTF's buffers may be. Levels are passed around, and must not be able to read the player's files.
struct BufferFolder {
  std::filesystem::path path;
  bool outside_too = false;
};

/// The `length` bytes that a buffer's URI stands for: base64 data, or a file. A URL or a network share is
/// always refused.
std::vector<unsigned char> read_buffer_uri(const std::string& uri, std::size_t length,
                                           const BufferFolder& folder);

}  // namespace maniple::importer
