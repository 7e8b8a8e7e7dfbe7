#include "level/import/maps/tiled/layers.hpp"

#include <cmath>
#include <ranges>
#include <set>
#include <utility>

#include "level/import/common/selection.hpp"
#include "level/import/maps/tiled/json_fields.hpp"
#include "level/import/maps/tiled/properties.hpp"

namespace maniple::importer {
namespace {

constexpr double kFurthestOffset = 1e9;  // Tiles.

/// A layer that has yet to be read, with what it inherits from its groups.
struct PendingLayer {
  TiledLayer layer;
  bool is_left_out = false;
};

std::vector<TileChunk> chunks_of(const TiledLayer& layer) {
  const Json& json = *layer.json;
  const auto chunk_of = [&](const Json& holder, std::int64_t column, std::int64_t row) {
    const CellRange cells = {column + std::llround(layer.offset_x), row + std::llround(layer.offset_y),
                             integer_in(holder, "width"), integer_in(holder, "height")};
    if (cells.columns < 0 || cells.rows < 0) throw damaged("its size is negative");
    return TileChunk{cells, &holder.at("data")};
  };
  if (!json.contains("chunks")) return {chunk_of(json, 0, 0)};
  std::vector<TileChunk> chunks;
  for (const Json& chunk : list_in(json, "chunks"))
    chunks.push_back(chunk_of(chunk, integer_in(chunk, "x"), integer_in(chunk, "y")));
  return chunks;
}

void add_own_settings(TiledLayer& layer, const Json& map) {
  const Json& json = *layer.json;
  const TileProperties properties = properties_of(json);
  layer.is_blocked = layer.is_blocked || properties.blocked.value_or(false);
  if (properties.cost) layer.cost = properties.cost;
  layer.offset_x += json.value("offsetx", 0.0) / map["tilewidth"].get<double>();
  layer.offset_y += json.value("offsety", 0.0) / map["tileheight"].get<double>();
  if (std::abs(layer.offset_x) + std::abs(layer.offset_y) > kFurthestOffset)
    throw damaged("its offset is too large");
  const auto type = json.at("type").get<std::string>();
  if (type == "tilelayer") {
    layer.chunks = chunks_of(layer);
  } else if (type != "group" && type != "objectgroup" && type != "imagelayer") {
    throw BadFile(
        fmt::format(R"(its type "{}" is unknown; remove the layer, or name it in `leave_out`)", type));
  }
}

}  // namespace

std::vector<TiledLayer> layers_of(const Json& map, const TileMapDef& def) {
  std::vector<PendingLayer> pending;
  const auto add_members = [&](const Json& group, PendingLayer inherited) {
    for (const Json& member : list_in(group, "layers") | std::views::reverse) {
      inherited.layer.json = &member;
      pending.push_back(inherited);
    }
  };
  add_members(map, {});

  std::vector<TiledLayer> layers;
  std::set<std::string> names;
  while (!pending.empty()) {
    PendingLayer next = std::move(pending.back());
    pending.pop_back();
    TiledLayer& layer = next.layer;
    const std::string name = with_context("a layer", [&] { return layer.json->value("name", ""); });
    names.insert(name);
    layer.is_blocked = layer.is_blocked || is_among(def.blocked_layers, name);
    next.is_left_out = next.is_left_out || is_among(def.leave_out, name);
    const std::string place = fmt::format(R"(layer "{}")", name);
    with_context(place, [&] {
      if (!next.is_left_out) add_own_settings(layer, map);
      if (layer.json->at("type") == "group") add_members(*layer.json, next);
    });
    layer.place = place;
    if (!next.is_left_out) layers.push_back(std::move(layer));
  }
  require_found(names, "layer", "blocked_layers", def.blocked_layers);
  require_found(names, "layer", "leave_out", def.leave_out);
  return layers;
}

}  // namespace maniple::importer
