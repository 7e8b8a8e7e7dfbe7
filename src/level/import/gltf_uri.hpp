#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

namespace maniple::importer {

/// The `length` bytes that a buffer's URI stands for: base64 data, or a file in or below `folder`. Any other
/// address is refused, as levels are passed around and must not be able to read the player's own files.
std::vector<unsigned char> read_buffer_uri(const std::string& uri, std::size_t length,
                                           const std::filesystem::path& folder);

}  // namespace maniple::importer
