#include "level/import/common/read_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <system_error>

#include "level/import/common/bad_file.hpp"

namespace maniple::importer {

std::filesystem::path path_from_utf8(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

std::string read_file(const std::filesystem::path& path, std::string_view subject, std::uint64_t most) {
  std::error_code error;
  const auto status = std::filesystem::status(path, error);
  if (status.type() == std::filesystem::file_type::not_found) {
    throw BadFile(fmt::format("{} does not exist; check its name and folder", subject));
  }
  if (error) throw BadFile(fmt::format("{} cannot be opened: {}", subject, error.message()));
  if (!std::filesystem::is_regular_file(status)) {
    throw BadFile(fmt::format("{} is a folder or a device; name an ordinary file", subject));
  }

  std::string bytes(std::min<std::uint64_t>(std::filesystem::file_size(path), most), '\0');
  std::ifstream stream(path, std::ios::binary);
  if (!stream.read(bytes.data(), static_cast<std::streamsize>(bytes.size()))) {
    throw BadFile(fmt::format("{} cannot be read; check its permissions", subject));
  }
  if (bytes.starts_with("version https://git-lfs")) {
    throw BadFile(fmt::format("{} is only a Git LFS pointer; run \"git lfs pull\"", subject));
  }
  return bytes;
}

std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    throw BadFile("the text is UTF-16; save it as UTF-8");
  }
  return text.starts_with(kUtf8Mark) ? text.substr(kUtf8Mark.size()) : text;
}

}  // namespace maniple::importer
