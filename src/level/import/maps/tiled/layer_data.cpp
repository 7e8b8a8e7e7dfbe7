#include "level/import/maps/tiled/layer_data.hpp"

#include <fmt/core.h>
#include <zlib.h>
#include <zstd.h>

#include <limits>
#include <new>
#include <string>

#include "level/import/common/bad_file.hpp"
#include "level/import/common/byte_order.hpp"
#include "level/import/maps/tiled/base64.hpp"
#include "level/import/maps/tiled/json_fields.hpp"

namespace maniple::importer {
namespace {

constexpr std::uint32_t kGidWithoutFlags = 0x0FFF'FFFF;
constexpr std::size_t kGidBytes = 4;

/// Whether zlib or gzip data unpacks to just as many bytes as `into` has.
bool inflate_into(std::vector<unsigned char>& packed, std::string& into) {
  constexpr int kEitherHeader = 32;
  z_stream stream = {.next_in = packed.data(),
                     .avail_in = static_cast<uInt>(packed.size()),
                     .next_out = reinterpret_cast<Bytef*>(into.data()),
                     .avail_out = static_cast<uInt>(into.size())};
  if (inflateInit2(&stream, MAX_WBITS + kEitherHeader) != Z_OK) throw std::bad_alloc();
  const bool is_whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
  inflateEnd(&stream);
  return is_whole;
}

std::string unpacked(std::vector<unsigned char> packed, const std::string& compression, std::size_t count) {
  std::string bytes(count * kGidBytes, '\0');
  bool is_whole = false;
  if (compression.empty()) {
    is_whole = packed.size() == bytes.size();
    bytes.assign(packed.begin(), packed.end());
  } else if (compression == "zlib" || compression == "gzip") {
    is_whole = inflate_into(packed, bytes);
  } else if (compression == "zstd") {
    is_whole = ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size()) == bytes.size();
  } else {
    throw BadFile(fmt::format(R"(the compression "{}" is unknown; set the map's Tile Layer Format to CSV)",
                              compression));
  }
  if (!is_whole) throw damaged(fmt::format("its data does not unpack to {} tiles", count));
  return bytes;
}

std::vector<std::uint32_t> listed_gids(const Json& data, std::size_t count) {
  if (!data.is_array() || data.size() != count)
    throw damaged(fmt::format("its data is not a list of {} tiles", count));
  std::vector<std::uint32_t> gids(count);
  for (std::size_t i = 0; i < count; ++i) {
    if (!is_integer_between(data[i], 0, std::numeric_limits<std::uint32_t>::max()))
      throw damaged(fmt::format("item {} of its data is no tile's number", i + 1));
    gids[i] = data[i].get<std::uint32_t>();
  }
  return gids;
}

std::vector<std::uint32_t> packed_gids(const std::string& text, const Json& layer, std::size_t count) {
  const std::string bytes = unpacked(from_base64(text), layer.value("compression", ""), count);
  std::vector<std::uint32_t> gids(count);
  for (std::size_t i = 0; i < count; ++i)
    gids[i] = unsigned_of(std::string_view(bytes).substr(i * kGidBytes, kGidBytes));
  return gids;
}

}  // namespace

std::vector<std::uint32_t> gids_in(const Json& data, const Json& layer, std::size_t count) {
  std::vector<std::uint32_t> gids = data.is_string()
                                        ? packed_gids(data.get_ref<const std::string&>(), layer, count)
                                        : listed_gids(data, count);
  for (std::uint32_t& gid : gids) gid &= kGidWithoutFlags;
  return gids;
}

}  // namespace maniple::importer
