#include "scene/read/file.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <fstream>
#include <system_error>

#include "scene/limits.hpp"
#include "scene/paths.hpp"
#include "scene/wording.hpp"

namespace maniple::scene {

Result<std::string> read_bytes(const std::string& path, std::string_view what, std::uintmax_t most_bytes) {
  namespace fs = std::filesystem;
  const auto unreadable = [&](std::string_view why) {
    return Error{ErrorCode::bad_file, located(path, 0, fmt::format("cannot read {}: {}", what, why))};
  };
  std::error_code error;
  const fs::file_status found = fs::status(to_path(path), error);
  if (fs::is_directory(found)) return unreadable("it is a directory; name a file in it");
  if (fs::is_other(found)) return unreadable("it is a pipe or a device; name an ordinary file");
  const std::uintmax_t size = fs::file_size(to_path(path), error);
  if (error) return unreadable(lower_case(error.message()));
  if (size > most_bytes) {
    return unreadable(fmt::format("it has {} bytes, and the limit is {} MiB; see that it is the right file",
                                  size, most_bytes / kMebibyte));
  }
  std::ifstream file(to_path(path), std::ios::binary);
  if (!file) return unreadable(lower_case(std::generic_category().message(errno)));
  std::string bytes(static_cast<std::size_t>(size), '\0');
  if (!file.read(bytes.data(), std::ssize(bytes))) return unreadable("it ended early; try again");
  return bytes;
}

}  // namespace maniple::scene
