#include "scene/read/file.hpp"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "scene/paths.hpp"
#include "scene/wording.hpp"

namespace maniple::scene {

Result<std::string> read_bytes(const std::string& path, std::string_view what) {
  const auto unreadable = [&](std::errc cause) {
    const std::string why = lower_case(std::make_error_code(cause).message());
    return Error{ErrorCode::bad_file, located(path, 0, fmt::format("cannot read {}: {}", what, why))};
  };
  std::error_code ignored;
  if (std::filesystem::is_directory(to_path(path), ignored)) return unreadable(std::errc::is_a_directory);
  std::ifstream file(to_path(path), std::ios::binary);
  if (!file) return unreadable(static_cast<std::errc>(errno));
  // In pieces, because a pipe has no size to ask for.
  std::string bytes;
  std::array<char, 16384> piece{};
  while (file) {
    file.read(piece.data(), piece.size());
    bytes.append(piece.data(), static_cast<std::size_t>(file.gcount()));
  }
  if (file.bad()) return unreadable(std::errc::io_error);
  return bytes;
}

}  // namespace maniple::scene
