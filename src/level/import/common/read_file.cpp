#include "level/import/common/read_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "files/input_file.hpp"
#include "level/import/common/bad_file.hpp"

namespace maniple::importer {

std::string read_file(const std::filesystem::path& path, std::string_view subject, std::uint64_t most) {
  files::InputFile file(path);
  if (file.fault() != files::ReadFault::none) throw BadFile(describe(file.fault(), subject, file.error()));
  std::string bytes(std::min(file.size(), most), '\0');
  if (!file.read(0, std::as_writable_bytes(std::span(bytes))))
    throw BadFile(describe(files::ReadFault::unreadable, subject));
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
