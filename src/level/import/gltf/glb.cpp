#include "level/import/gltf/glb.hpp"

#include <fmt/core.h>

#include <cstdint>

#include "level/import/common/bad_file.hpp"
#include "level/import/common/byte_order.hpp"
#include "level/import/common/read_file.hpp"

namespace maniple::importer {
namespace {

std::string_view take(std::string_view& bytes, std::size_t count) {
  if (count > bytes.size()) throw BadFile("the file is cut short; copy or export it again");
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}

std::uint32_t take_little_endian(std::string_view& bytes) { return unsigned_of(take(bytes, 4)); }

}  // namespace

GltfChunks split_chunks(std::string_view bytes) {
  if (!bytes.starts_with("glTF")) return {.json = without_byte_order_mark(bytes)};

  std::string_view header = bytes.substr(4);
  if (const std::uint32_t version = take_little_endian(header); version != 2) {
    throw BadFile(fmt::format("this is version {} of GLB; export the level as glTF 2.0", version));
  }
  const std::size_t length = take_little_endian(header);
  const std::size_t header_size = bytes.size() - header.size();
  std::string_view rest = take(bytes, length);
  take(rest, header_size);

  GltfChunks chunks{.is_glb = true};
  while (!rest.empty()) {
    const std::size_t size = take_little_endian(rest);
    const std::string_view type = take(rest, 4);
    const std::string_view content = take(rest, size);
    if (type == "JSON" && chunks.json.empty()) chunks.json = content;
    if (type.starts_with("BIN") && chunks.binary.empty()) chunks.binary = content;
  }
  if (chunks.json.empty()) throw damaged("there is no JSON chunk");
  return chunks;
}

}  // namespace maniple::importer
