#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace maniple::importer {

/// Enough of the start of a file to tell its kind.
inline constexpr std::size_t kSignatureBytes = 64;

/// The bytes of a regular file, up to `most`. `subject` is what a message calls it, such as "the file".
std::string read_file(const std::filesystem::path& path, std::string_view subject, std::uint64_t most);

/// The text after any UTF-8 byte order mark. UTF-16 is refused.
std::string_view without_byte_order_mark(std::string_view text);

}  // namespace maniple::importer
