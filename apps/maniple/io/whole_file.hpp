// Files that are read or written in one piece.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "maniple/result.hpp"
#include "scene/limits.hpp"
#include "scene/read/file.hpp"

namespace maniple::cli {

using scene::read_bytes;

inline constexpr std::uintmax_t kMostSaveBytes = 256 * scene::kMebibyte;
inline constexpr std::uintmax_t kMostSnapshotBytes = 2048 * scene::kMebibyte;
inline constexpr std::uintmax_t kMostReportBytes = 1024 * scene::kMebibyte;

/// Whatever goes wrong, the file is left either as it was or with all of the bytes.
Status replace_file(const std::string& path, std::string_view bytes);
/// The same for a new file. If the name is taken, the error's code is `refused`.
Status create_file(const std::string& path, std::string_view bytes);
/// Whether there is a place to write the file in. It leaves nothing behind.
Status check_replaceable(const std::string& path);

}  // namespace maniple::cli
