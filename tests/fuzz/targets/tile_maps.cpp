// An input for `tile_map` is a Tiled map in JSON, or else a Moving AI map. A tileset `set.tsj` lies beside
// it.
#include <algorithm>
#include <array>

#include "fuzz/targets/input_folder.hpp"
#include "fuzz/targets/meshes.hpp"
#include "fuzz/targets/mutations.hpp"
#include "level/source/source.hpp"
#include "maniple/grid_files.hpp"

namespace maniple::fuzz {
namespace {

constexpr const char* kTileset = R"({"name": "set", "firstgid": 1, "tilewidth": 16,
    "properties": [{"name": "cost", "type": "int", "value": 2}],
    "tiles": [{"id": 1, "properties": [{"name": "blocked", "type": "bool", "value": true}]},
              {"id": 2, "properties": [{"name": "cost", "type": "float", "value": 4.5}]},
              {"id": 3, "objectgroup": {"objects": [{"id": 1}]}}]})";

/// The settings follow from words in the input.
TileMapDef tile_map_def_for(std::string_view input) {
  const auto has = [&](std::string_view word) { return input.find(word) != std::string_view::npos; };
  TileMapDef def = {.empty_is_open = has("imagelayer")};
  if (has("Walls")) def.blocked_layers = {"Wall*"};
  if (has("Roofs")) def.leave_out = {"Roofs"};
  return def;
}

std::string run_tile_map(std::string_view input) {
  static const InputFolder kFolder("set.tsj", kTileset);
  input = without_verdict_line(input);
  const std::string path = kFolder.write(input.starts_with('{') ? "a.tmj" : "a.map", input);
  Result<TileGrid> grid = load_tile_grid(path, tile_map_def_for(input));
  if (!grid) return refusal_of(path, grid.error());
  require(!grid->costs.empty() && grid->costs.size() == std::size_t{grid->columns} * grid->rows,
          "the costs fill the grid");
  if (grid->columns > 40 || grid->rows > 40) return "too costly";
  require(std::ranges::all_of(grid->costs,
                              [](float cost) { return cost == kBlockedTile || store::is_floor_cost(cost); }),
          "a tile is blocked or has a cost within the limits");
  const Vec3 near = grid->origin;
  const Vec3 far = {near.x + static_cast<float>(grid->columns), 1, near.z + static_cast<float>(grid->rows)};
  return play_level(make_level({}, {.cell = 1, .tile_grid = *std::move(grid)}), near, far);
}

/// Each compression, and with it in base64 the tiles 1, 1, 2, 1, 3 and 4.
constexpr std::array<std::array<const char*, 2>, 4> kPackedTiles = {
    {{"", "AQAAAAEAAAACAAAAAQAAAAMAAAAEAAAA"},
     {"zlib", "eJxjZGBgYARiJijNDMQsQAwAAJgADQ=="},
     {"gzip", "H4sIAAAAAAACA2NkYGBgBGImKM0MxCxADAD5bWtaGAAAAA=="},
     {"zstd", "KLUv/SAYwQAAAQAAAAEAAAACAAAAAQAAAAMAAAAEAAAA"}}};

std::string tiled_map_of(const Json& layers, const Json& tileset, bool is_infinite = false) {
  Json map = Json::parse(
      R"({"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 16, "tileheight": 8})");
  map["infinite"] = is_infinite;
  map["layers"] = layers;
  map["tilesets"] = Json::array({tileset});
  return map.dump();
}

std::vector<std::string> tile_map_seeds() {
  const Json embedded = Json::parse(kTileset);
  const Json linked = {{"firstgid", 1}, {"source", "set.tsj"}};
  Json ground = Json::parse(
      R"({"type": "tilelayer", "name": "Ground", "width": 3, "height": 2, "data": [1, 1, 2, 2147483649, 3, 4]})");
  const Json grouped = Json::parse(R"([{"type": "imagelayer"},
      {"type": "group", "offsetx": 16, "offsety": -1, "properties": [{"name": "cost", "value": 3}], "layers": [
        {"type": "tilelayer", "name": "Walls", "width": 1, "height": 1, "data": [1]}, {"type": "tilelayer", "name": "Roofs"},
        {"type": "objectgroup", "objects": [{"id": 1, "x": 16, "y": 8, "width": 9, "height": 5, "rotation": 0,
          "properties": [{"name": "collides", "type": "bool", "value": true}]}]}]}])");
  const Json chunked = Json::parse(R"([{"type": "tilelayer", "chunks": [
      {"x": -2, "y": -2, "width": 2, "height": 2, "data": [1, 1, 1, 2]},
      {"x": 0, "y": -2, "width": 2, "height": 1, "data": [3, 0]}]}])");
  std::vector<std::string> seeds = {"type octile\nheight 3\nwidth 4\nmap\n.G@T\n.S.O\n..W.\n",
                                    "\xEF\xBB\xBFtype octile\r\nheight 2\r\nwidth 2\r\nmap\r\n..\r\n.@",
                                    tiled_map_of(Json::array({ground}), embedded),
                                    tiled_map_of(grouped, embedded), tiled_map_of(chunked, linked, true)};
  ground["encoding"] = "base64";
  for (const auto& [compression, data] : kPackedTiles) {
    ground["compression"] = compression;
    ground["data"] = data;
    seeds.push_back(tiled_map_of(Json::array({ground}), linked));
  }
  return seeds;
}

/// Changed bytes seldom leave good JSON, so most changes to a Tiled map are to a value.
bool mutate_tile_map(std::string& input, Rng& rng) {
  static const std::vector<std::string> kSeeds = tile_map_seeds();
  static const Json kEdgeCaseJson =
      Json::parse(R"([0, 1, 2, 3, 6, -1, -2, 0.5, 1e-40, 1000, 1001, 32001, 999999999, 2147483647,
      -2147483648, 4294967295, 4294967296, 1e39, 1e308, -1e308, 9223372036854775807, 18446744073709551615, true, false,
      null, [], {}, [0], "", "gzip", "zstd", "group", "tilelayer", "objectgroup", "blocked", "cost", "a.tmj", "."])");
  if (rng() % 4 == 0) input = one_of(kSeeds, rng);
  Json map = Json::parse(input, nullptr, false);
  const Json other = Json::parse(one_of(kSeeds, rng), nullptr, false);
  if (!map.is_object() || !other.is_object() || rng() % 8 == 0) return false;
  for (auto changes = 1 + (rng() % 3); changes > 0; --changes) mutate_json(map, other, kEdgeCaseJson, rng);
  input = map.dump();
  return true;
}

}  // namespace

Target tile_map_target() { return {"tile_map", run_tile_map, tile_map_seeds, mutate_tile_map}; }

}  // namespace maniple::fuzz
