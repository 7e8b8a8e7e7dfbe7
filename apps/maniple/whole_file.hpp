// Files that are read or written in one piece.
#pragma once

#include <string>
#include <string_view>

#include "maniple/result.hpp"

namespace maniple::cli {

Result<std::string> read_file(const std::string& path);

/// Whatever goes wrong, the file is left either as it was or with all of the bytes.
Status replace_file(const std::string& path, std::string_view bytes);
/// Whether `replace_file` has a place to write in. It leaves nothing behind.
Status check_replaceable(const std::string& path);

}  // namespace maniple::cli
