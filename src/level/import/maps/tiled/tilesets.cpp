#include "level/import/maps/tiled/tilesets.hpp"

#include <utility>

#include "level/import/common/read_file.hpp"
#include "level/import/maps/tiled/json_fields.hpp"

namespace maniple::importer {
namespace {

constexpr std::string_view kEmbedTilesets = R"(export the map with "Embed tilesets")";

bool has_collision_shapes(const Json& tile) {
  return tile.contains("objectgroup") && !list_in(tile["objectgroup"], "objects").empty();
}

}  // namespace

Tilesets::Tilesets(const Json& map, LinkedFolder folder) : folder_(std::move(folder)) {
  for (const Json& entry : list_in(map, "tilesets"))
    by_first_gid_[with_context("a tileset", [&] { return integer_in(entry, "firstgid"); })].json = &entry;
}

TileProperties Tilesets::properties(std::uint32_t gid) {
  const auto after = by_first_gid_.upper_bound(gid);
  if (after == by_first_gid_.begin()) throw damaged(fmt::format("tile {} is in no tileset", gid));
  auto& [first_gid, entry] = *std::prev(after);
  if (!entry.read) entry.read = read(*entry.json);
  const auto tile = entry.read->tiles.find(gid - first_gid);
  return tile == entry.read->tiles.end() ? entry.read->common : tile->second;
}

Tilesets::Tileset Tilesets::read_tiles(const Json& tileset) {
  if (tileset.contains("tileproperties"))
    throw BadFile("its tiles' properties are in an old form; save the file with Tiled 1.2 or later");
  Tileset result = {properties_of(tileset), {}};
  for (const Json& tile : list_in(tileset, "tiles")) {
    const std::int64_t id = integer_in(tile, "id");
    TileProperties properties = with_context(fmt::format("tile {}", id), [&] { return properties_of(tile); });
    if (!properties.blocked) properties.blocked = has_collision_shapes(tile) ? true : result.common.blocked;
    if (!properties.cost) properties.cost = result.common.cost;
    result.tiles[id] = properties;
  }
  return result;
}

Tilesets::Tileset Tilesets::read(const Json& entry) {
  if (!entry.contains("source"))
    return with_context(fmt::format(R"(tileset "{}")", entry.value("name", "")),
                        [&] { return read_tiles(entry); });
  const auto source = entry["source"].get<std::string>();
  const std::string bytes = read_linked_file(source, {"tileset", kEmbedTilesets}, folder_, bytes_left_ + 1);
  if (bytes.size() > bytes_left_)
    throw BadFile("the tilesets are over 256 MiB in all, which is the limit; use fewer");
  bytes_left_ -= bytes.size();
  return with_context(fmt::format(R"(tileset "{}")", source), [&] {
    const std::string_view text = without_byte_order_mark(bytes);
    if (text.starts_with('<'))
      throw BadFile(
          fmt::format("XML cannot be read; save the tileset as JSON (.tsj), or {}", kEmbedTilesets));
    const Json tileset = parse_json(text, true);
    if (!tileset.contains("tilewidth") || tileset.contains("layers"))
      throw BadFile(fmt::format("this is not a tileset; mend the map's link to it, or {}", kEmbedTilesets));
    return read_tiles(tileset);
  });
}

}  // namespace maniple::importer
