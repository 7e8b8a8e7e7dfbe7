#include "level/import/common/linked_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "files/utf8_path.hpp"
#include "level/import/common/bad_file.hpp"
#include "level/import/common/read_file.hpp"

namespace maniple::importer {
namespace {

bool escapes_folder(const std::filesystem::path& relative) {
  return relative.empty() || *relative.begin() == "..";
}

bool has_drive(const std::string& name) { return name.size() > 2 && name[1] == ':' && name[2] == '/'; }

// Windows takes "//host" and "/??/UNC/host" for shares. A colon that follows no drive ends a scheme.
bool is_remote(const std::string& name) {
  return name.starts_with("//") || name.starts_with("/?") ||
         name.find(':', has_drive(name) ? 2 : 0) != std::string::npos;
}

bool is_inside(const std::string& name, const std::filesystem::path& folder) {
  // Check the path's text first, so that nothing outside the folder is even looked up.
  if (has_drive(name)) return false;
  const std::filesystem::path path = files::to_path(name);
  if (path.has_root_path() || escapes_folder(path.lexically_normal())) return false;
  const std::filesystem::path real_folder = std::filesystem::weakly_canonical(folder);
  return !escapes_folder(
      std::filesystem::weakly_canonical(real_folder / path).lexically_relative(real_folder));
}

}  // namespace

std::string read_linked_file(std::string name, const LinkedKind& kind, const LinkedFolder& folder,
                             std::uint64_t most) {
  // Some exporters on Windows write backslashes.
  std::ranges::replace(name, '\\', '/');
  if (name.empty() || name.find('\0') != std::string::npos)
    throw damaged(fmt::format("a {}'s URI is no file's name", kind.noun));
  const std::string subject = fmt::format("its {} \"{}\"", kind.noun, name);
  if (is_remote(name)) {
    throw BadFile(
        fmt::format("{} is a URL or a network share, and those are never read; "
                    "put the {} beside the file and name it by its path, or {}",
                    subject, kind.noun, kind.embedding));
  }
  if (!folder.outside_too && !is_inside(name, folder.path)) {
    throw BadFile(
        fmt::format("{} is outside the file's own folder; put the {} beside it, "
                    "or if you trust the file, set outside_files (--outside-files)",
                    subject, kind.noun));
  }
  return read_file(folder.path / files::to_path(name), subject, most);
}

}  // namespace maniple::importer
