#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "level/import/common/linked_file.hpp"

namespace maniple::importer {

/// The `length` bytes that a buffer's URI stands for: base64 data, or a file. A URL or a network share is
/// always refused.
std::vector<unsigned char> read_buffer_uri(const std::string& uri, std::size_t length,
                                           const LinkedFolder& folder);

}  // namespace maniple::importer
