#include <nlohmann/json.hpp>

#include "import/tile_files.hpp"

namespace maniple {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Tiled : public TileFiles {
 protected:
  using Json = nlohmann::json;

  static Json property(const char* name, const Json& value) {
    return Json::array({{{"name", name}, {"value", value}}});
  }

  static Json layer(const char* name, const Json& data, const Json& more = Json::object()) {
    Json json = {{"type", "tilelayer"}, {"name", name}, {"width", 4}, {"height", 3}, {"data", data}};
    json.update(more);
    return json;
  }

  static Json group(const char* name, const std::vector<Json>& layers, const Json& more = Json::object()) {
    Json json = {{"type", "group"}, {"name", name}, {"layers", layers}};
    json.update(more);
    return json;
  }

  static Json ground() { return layer("ground", std::vector(12, 1)); }

  /// Its tiles are grass, a wall, mud, a crate with a collision shape, and a road.
  static Json tileset() {
    return Json::parse(R"({"name": "town", "tilewidth": 16, "tiles": [
      {"id": 0, "properties": [{"name": "collides", "type": "bool", "value": false}]},
      {"id": 1, "properties": [{"name": "Blocked", "type": "bool", "value": true}]},
      {"id": 2, "properties": [{"name": "cost", "type": "int", "value": 3}]},
      {"id": 3, "objectgroup": {"objects": [{"x": 2, "y": 2, "width": 12, "height": 12}]}},
      {"id": 4, "properties": [{"name": "cost", "type": "float", "value": 1.0}]}]})");
  }

  static Json external(const std::string& source) {
    return {{"tilesets", Json::array({{{"firstgid", 1}, {"source", source}}})}};
  }

  std::string map(const std::vector<Json>& layers, const Json& more = Json::object()) const {
    Json embedded = tileset();
    embedded["firstgid"] = 1;
    Json json = {{"orientation", "orthogonal"},
                 {"width", 4},
                 {"height", 3},
                 {"tilewidth", 16},
                 {"tileheight", 8},
                 {"infinite", false},
                 {"layers", layers},
                 {"tilesets", Json::array({embedded})}};
    json.update(more);
    return write("maps/Town.TMJ", "\xEF\xBB\xBF" + json.dump(1) + "\r\n\r\n");
  }

  static Json village() { return {1, 1, 2, 0x8000'0002U, 3, 0x6000'0001U, 1, 2, 1, 0x1000'0003U, 1, 0}; }
  static auto is_village() { return ElementsAre("..##", "3..#", ".3.#"); }
};

// The tiles of `village`, in each of Tiled's packed forms.
constexpr auto kPackedVillages = std::to_array<std::pair<const char*, const char*>>(
    {{"", "AQAAAAEAAAACAAAAAgAAgAMAAAABAABgAQAAAAIAAAABAAAAAwAAEAEAAAAAAAAA"},
     {"zlib", "eJxjZGBgYARiJghuYIbwE2BiIBooJgCiQQAAHIwBAw=="},
     {"gzip", "H4sIAAAAAAACA2NkYGBgBGImCG5ghvATYGIgGigmAKJBAAD42krYMAAAAA=="},
     {"zstd", "KLUv/QRYNQEAyAEAAAABAAAAAoADYAEDAAAQAQAAAAAAAAAEAD8FAAPPHPjBHQHN/OV3"}});

TEST_F(Tiled, EveryLayerFormatGivesTheSameTilesHoweverTheyAreFlipped) {
  EXPECT_THAT(picture_of(map({layer("all", village())})), is_village());
  EXPECT_THAT(picture_of(map({layer("all", village().get<std::vector<double>>(), {{"width", 4.0}})})),
              is_village());
  for (const auto& [compression, data] : kPackedVillages)
    EXPECT_THAT(picture_of(map({layer("all", data, {{"encoding", "base64"}, {"compression", compression}})})),
                is_village());
}

TEST_F(Tiled, PackedDataOfAnotherLengthIsRefused) {
  for (const auto& [compression, data] : kPackedVillages) {
    for (const int rows : {2, 4}) {
      EXPECT_THAT(fault_of(map({layer("all", data, {{"compression", compression}, {"height", rows}})})),
                  HasSubstr(R"(layer "all": its data does not unpack to)"));
    }
    EXPECT_THAT(fault_of(map({layer("all", std::string(data, 24), {{"compression", compression}})})),
                HasSubstr("does not unpack to 12 tiles"));
  }
}

TEST_F(Tiled, AWallInAnyLayerBlocksAndTheHighestCostCounts) {
  const Json above = layer("above", {4, 0, 1, 5, 1, 0, 0, 0, 3, 5, 0, 0});
  EXPECT_THAT(picture_of(map({layer("all", village()), above})), ElementsAre("#.##", "3..#", "3..#"));
}

TEST_F(Tiled, ALayerOrItsGroupBlocksByNameOrByPropertyEvenIfHidden) {
  const Json walls = layer("walls.1", {0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1}, {{"visible", false}});
  const auto is_walled = ElementsAre(".#..", "....", "..##");
  EXPECT_THAT(picture_of(map({ground(), walls})), ElementsAre("....", "....", "...."));
  EXPECT_THAT(picture_of(map({ground(), walls}), {.blocked_layers = {"walls*"}}), is_walled);
  EXPECT_THAT(
      picture_of(map({ground(), group("solid", {group("inner", {walls})})}), {.blocked_layers = {"solid"}}),
      is_walled);
  EXPECT_THAT(
      picture_of(map({group("solid", {walls}, {{"properties", property("collides", true)}}), ground()})),
      is_walled);
  EXPECT_THAT(fault_of(map({ground(), walls}), {.blocked_layers = {"wals.1"}}),
              HasSubstr(R"(no layer is named "wals.1"; did you mean "walls.1"?)"));
}

TEST_F(Tiled, ATilesCostComesBeforeItsLayers) {
  EXPECT_THAT(picture_of(map({layer("all", village(), {{"properties", property("cost", 7)}})})),
              ElementsAre("77##", "377#", "737#"));
}

TEST_F(Tiled, AGroupThatIsLeftOutTakesItsLayersWithIt) {
  EXPECT_THAT(
      picture_of(map({ground(), group("roofs", {layer("all", village())})}), {.leave_out = {"roofs"}}),
      ElementsAre("....", "....", "...."));
}

TEST_F(Tiled, OffsetsAddUpToWholeTiles) {
  const Json moved =
      group("moved", {layer("all", village(), {{"offsetx", -7}, {"offsety", 8}})}, {{"offsetx", -7}});
  EXPECT_THAT(picture_of(map({ground(), moved})), ElementsAre("....", ".##.", "..#."));
}

TEST_F(Tiled, ACellWithNoTileIsAWallUnlessItIsSaidToBeOpen) {
  const std::string path = map({layer("walls", {0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 2, 2})});
  EXPECT_THAT(fault_of(path), HasSubstr("paint a floor, or set `empty_is_open`"));
  EXPECT_THAT(picture_of(path, {.empty_is_open = true}), ElementsAre(".#..", "....", "..##"));
}

TEST_F(Tiled, ARectangleTakesTheCellsThatItCoversThoughItStraysOrIsThin) {
  Json objects = Json::parse(R"({"type": "objectgroup", "name": "things", "objects": [
    {"id": 1, "x": 14, "y": -9, "width": 37, "height": 18, "properties": [{"name": "blocked", "value": true}]},
    {"id": 2, "x": 49, "y": 16, "width": 1, "height": 8, "properties": [{"name": "cost", "value": 5}]},
    {"id": 3, "x": 0, "y": 16, "width": 0, "height": 0, "point": true}]})");
  EXPECT_THAT(picture_of(map({ground(), objects})), ElementsAre(".##.", "....", "...5"));
  EXPECT_THAT(fault_of(map({ground(), objects}), {.blocked_layers = {"things"}}),
              HasSubstr(R"(layer "things": object 3: of objects, only a plain rectangle)"));
  objects["objects"].erase(2);
  EXPECT_THAT(picture_of(map({ground(), objects}), {.blocked_layers = {"things"}}),
              ElementsAre(".##.", "....", "...#"));
}

TEST_F(Tiled, AnInfiniteMapKeepsItsTileZeroAtTheOrigin) {
  const std::string path = map({Json::parse(R"({"type": "tilelayer", "name": "all", "chunks": [
    {"x": 0, "y": 0, "width": 2, "height": 2, "data": [1, 3, 1, 1]},
    {"x": -2, "y": -1, "width": 2, "height": 2, "data": [3, 2, 1, 1]}]})")},
                               {{"infinite", true}});
  EXPECT_THAT(picture_of(path), ElementsAre("3###", "...3", "##.."));
  EXPECT_THAT(load_tile_grid(path, {.tile_size = 2, .origin = {10, 1, 0}})->origin, is_at(6, 1, -2));
  EXPECT_THAT(load_tile_grid(path, {.space = kUnrealSpace})->origin, is_at(-200, -100, 0));
  EXPECT_THAT(picture_of(path, {.space = kUnitySpace}), ElementsAre("##..", "...3", "3###"));
  EXPECT_THAT(load_tile_grid(path, {.space = kUnitySpace})->origin, is_at(-2, 0, -2));
}

TEST_F(Tiled, EachTileIsLookedUpInItsOwnTilesetAndAnUnusedOneIsNotRead) {
  write("maps/sets/town.tsj", tileset().dump());
  const Json sets =
      Json::parse(R"([{"firstgid": 1, "name": "plain"}, {"firstgid": 3, "source": "sets\\town.tsj"},
    {"firstgid": 20, "properties": [{"name": "blocked", "value": true}],
     "tiles": [{"id": 1, "properties": [{"name": "blocked", "value": false}]}]},
    {"firstgid": 30, "source": ":/automap-tiles.tsx"}])");
  EXPECT_THAT(picture_of(map({layer("all", {1, 2, 3, 4, 5, 6, 7, 19, 20, 21, 22, 1})}, {{"tilesets", sets}})),
              ElementsAre("...#", "3#..", "#.#."));
}

TEST_F(Tiled, ATilesetOutsideTheMapsFolderMustBeAllowed) {
  write("town.tsj", tileset().dump());
  const std::string path = map({layer("all", village())}, external("../town.tsj"));
  EXPECT_THAT(fault_of(path), HasSubstr(R"(its tileset "../town.tsj" is outside the file's own folder)"));
  EXPECT_THAT(picture_of(path, {.outside_files = true}), is_village());
}

TEST_F(Tiled, ATilesetThatCannotBeReadIsNamed) {
  const auto fault = [&](const std::string& text) {
    write("maps/set", text);
    return fault_of(map({ground()}, external("set")));
  };
  EXPECT_THAT(fault("<?xml version=\"1.0\"?>"),
              HasSubstr(R"(tileset "set": XML cannot be read; save the tileset as JSON)"));
  EXPECT_THAT(fault("{\n\"tiles\": ]"), HasSubstr(R"(tileset "set", line 2: this is not valid JSON)"));
  EXPECT_THAT(fault("[]"), HasSubstr("this is not a tileset"));
  EXPECT_THAT(fault(R"({"tilewidth": 1, "tileproperties": {}})"), HasSubstr("Tiled 1.2 or later"));
  EXPECT_THAT(fault_of(map({ground()}, external("gone.tsj"))), HasSubstr(R"("gone.tsj" does not exist)"));
}

TEST_F(Tiled, OtherKindsOfMapAreRefusedWithTheWayOut) {
  for (const std::string orientation : {"isometric", "staggered", "hexagonal"})
    EXPECT_THAT(fault_of(map({ground()}, {{"orientation", orientation}})),
                HasSubstr("the map is " + orientation));
  EXPECT_THAT(fault_of(write("a.tmx", "<map/>")), HasSubstr("export the map as JSON"));
  EXPECT_THAT(fault_of(write("a.json", tileset().dump())), HasSubstr("this is not a Tiled map"));
  EXPECT_THAT(fault_of(write("a.json", "{\n\n}}")), HasSubstr("a.json:3: this is not valid JSON"));
}

TEST_F(Tiled, AWrongValueIsGivenWithItsLayer) {
  const auto fault = [&](const Json& more) { return fault_of(map({layer("all", village(), more)})); };
  EXPECT_THAT(fault({{"properties", property("cost", 0.5)}}),
              HasSubstr(R"(layer "all": the property "cost" is 0.5)"));
  EXPECT_THAT(fault({{"properties", property("cost", 9999)}}), HasSubstr("to 1000, or set"));
  EXPECT_THAT(fault({{"properties", property("cost", "3")}}), HasSubstr("give it the type float or int"));
  EXPECT_THAT(fault({{"properties", property("blocked", "true")}}), HasSubstr("give it the type bool"));
  EXPECT_THAT(fault({{"width", 5}}), HasSubstr(R"(layer "all": its data is not a list of 15 tiles)"));
  EXPECT_THAT(fault({{"data", std::vector(12, -1)}}), HasSubstr("item 1 of its data is no tile's number"));
  EXPECT_THAT(fault({{"type", "TileLayer"}}), HasSubstr(R"(its type "TileLayer" is unknown)"));
  EXPECT_THAT(fault({{"offsetx", "far"}}), HasSubstr(R"(layer "all": type must be number)"));
  EXPECT_THAT(fault({{"data", "AAAA"}, {"compression", "lz4"}}),
              HasSubstr(R"(the compression "lz4" is unknown)"));
  EXPECT_THAT(fault_of(map({ground()}, {{"tilesets", Json::array()}})), HasSubstr("tile 1 is in no tileset"));
}

TEST_F(Tiled, SizesPastTheLimitsAreRefusedBeforeAnyDataIsUnpacked) {
  EXPECT_THAT(fault_of(map({ground()}, {{"width", 4097}, {"height", 4096}})),
              HasSubstr("the limit is 16,777,216 in all"));
  EXPECT_THAT(fault_of(map({layer("all", "AAAA", {{"width", 2'000'000'000}, {"height", 2'000'000'000}})})),
              HasSubstr("the layers have over 134,217,728 cells"));
  const Json far_apart = Json::parse(R"({"type": "tilelayer", "chunks": [
    {"x": -2000000000, "y": -2000000000, "width": 1, "height": 1, "data": [1]},
    {"x": 2000000000, "y": 2000000000, "width": 1, "height": 1, "data": [1]}]})");
  EXPECT_THAT(fault_of(map({far_apart}, {{"infinite", true}})),
              HasSubstr("4,000,000,001 by 4,000,000,001 tiles"));
}

}  // namespace
}  // namespace maniple
