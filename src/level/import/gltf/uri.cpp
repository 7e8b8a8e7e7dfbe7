#include "level/import/gltf/uri.hpp"

#include <fmt/core.h>
#include <tiny_gltf.h>

#include <algorithm>
#include <charconv>

#include "level/import/common/bad_file.hpp"
#include "level/import/common/read_file.hpp"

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

std::vector<unsigned char> read_beside(const std::string& uri, std::size_t length,
                                       const LinkedFolder& folder) {
  const std::string bytes = read_linked_file(percent_decoded(uri), {"buffer", "export one .glb"}, folder,
                                             std::max(length, kSignatureBytes));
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
                                           const LinkedFolder& folder) {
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
