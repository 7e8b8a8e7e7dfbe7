#include "level/import/gltf_uri.hpp"

#include <fmt/core.h>
#include <tiny_gltf.h>

#include <algorithm>
#include <charconv>

#include "level/import/bad_file.hpp"
#include "level/import/file.hpp"

namespace maniple::importer {
namespace {

std::string percent_decoded(const std::string& uri) {
  std::string text;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    unsigned char byte = 0;
    const char* const digits = uri.data() + i + 1;
    if (uri[i] == '%' && i + 2 < uri.size() &&
        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      text += static_cast<char>(byte);
      i += 2;
    } else {
      text += uri[i];
    }
  }
  return text;
}

bool leads_out(const std::filesystem::path& relative) {
  return relative.empty() || *relative.begin() == "..";
}

bool has_drive(const std::string& name) { return name.size() > 2 && name[1] == ':' && name[2] == '/'; }

// Windows takes "//host" and "/??/UNC/host" for shares. A colon that follows no drive ends a scheme.
bool is_remote(const std::string& name) {
  return name.starts_with("//") || name.starts_with("/?") ||
         name.find(':', has_drive(name) ? 2 : 0) != std::string::npos;
}

bool is_inside(const std::string& name, const std::filesystem::path& folder) {
  // The spelling is judged first, so that nothing outside is even looked up.
  if (has_drive(name)) return false;
  const std::filesystem::path path = path_from_utf8(name);
  if (path.has_root_path() || leads_out(path.lexically_normal())) return false;
  const std::filesystem::path real_folder = std::filesystem::weakly_canonical(folder);
  return !leads_out(std::filesystem::weakly_canonical(real_folder / path).lexically_relative(real_folder));
}

std::vector<unsigned char> read_beside(const std::string& uri, std::size_t length,
                                       const BufferFolder& folder) {
  std::string name = percent_decoded(uri);
  // Some exporters on Windows write paths where the format asks for URIs.
  std::ranges::replace(name, '\\', '/');
  if (name.empty() || name.find('\0') != std::string::npos) throw damaged("a buffer's URI is no file's name");
  if (is_remote(name)) {
    throw BadFile(
        fmt::format("its buffer \"{}\" is a URL or a network share, and those are never read; "
                    "put the buffer beside the file and name it by its path, or export one .glb",
                    uri));
  }
  if (!folder.outside_too && !is_inside(name, folder.path)) {
    throw BadFile(
        fmt::format("its buffer \"{}\" is outside the file's own folder; put the buffer beside it, "
                    "or if you trust the file, set outside_files (--outside-files)",
                    uri));
  }
  const std::string bytes =
      read_file(folder.path / path_from_utf8(name), fmt::format("its buffer \"{}\"", name),
                std::max(length, kTellingBytes));
  return {bytes.begin(), bytes.end()};
}

std::vector<unsigned char> read_embedded(const std::string& uri) {
  std::vector<unsigned char> bytes;
  std::string media_type;
  if (!tinygltf::DecodeDataURI(&bytes, media_type, uri, 0, false))
    throw damaged("an embedded buffer is not base64");
  return bytes;
}

}  // namespace

std::vector<unsigned char> read_buffer_uri(const std::string& uri, std::size_t length,
                                           const BufferFolder& folder) {
  const bool embedded = uri.starts_with("data:");
  std::vector<unsigned char> bytes = embedded ? read_embedded(uri) : read_beside(uri, length, folder);
  if (bytes.size() < length) {
    throw damaged(fmt::format("{} has {} of its {} bytes",
                              embedded ? "an embedded buffer" : fmt::format("its buffer \"{}\"", uri),
                              bytes.size(), length));
  }
  bytes.resize(length);
  return bytes;
}

}  // namespace maniple::importer
