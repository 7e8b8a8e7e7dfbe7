#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace maniple::importer {

std::filesystem::path path_from_utf8(std::string_view text);

/// All the bytes of a regular file. `subject` is what a message calls it, such as "the file".
std::string read_file(const std::filesystem::path& path, std::string_view subject);

/// The text after any UTF-8 byte order mark. UTF-16 is refused.
std::string_view without_byte_order_mark(std::string_view text);

}  // namespace maniple::importer
