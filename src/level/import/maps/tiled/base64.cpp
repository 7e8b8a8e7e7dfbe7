#include "level/import/maps/tiled/base64.hpp"

#include <tiny_gltf.h>

namespace maniple::importer {

std::vector<unsigned char> from_base64(const std::string& text) {
  std::vector<unsigned char> bytes;
  std::string media_type;
  tinygltf::DecodeDataURI(&bytes, media_type, "data:application/octet-stream;base64," + text, 0, false);
  return bytes;
}

}  // namespace maniple::importer
