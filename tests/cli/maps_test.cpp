#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <string>

#include "cli/program.hpp"

namespace maniple {
namespace {

using testing::HasSubstr;

class Maps : public testing::Test {
 protected:
  Maps() {
    folder.write("yard.map", "type octile\nheight 3\nwidth 5\nmap\n..@..\n..@.@\n....@\n");
    // A plain of 4 by 3 heights, whose last one is white.
    folder.write("plain.r16", std::string(22, '\0') + "\xFF\xFF");
    folder.write("deck.obj", "v 2 0.3 2\nv 2 0.3 6\nv 6 0.3 6\nv 6 0.3 2\nf 1 2 3 4\n");
  }

  nlohmann::json json_of(const std::string& arguments) const {
    const RunResult result = folder.maniple(arguments + " --json");
    EXPECT_EQ(result.status, 0) << result.err;
    return nlohmann::json::parse(result.out);
  }

  std::string refusal_of(const std::string& arguments) const {
    const RunResult result = folder.maniple(arguments);
    EXPECT_EQ(result.status, 2) << arguments;
    return result.err;
  }

  Folder folder;
};

TEST_F(Maps, InspectMeasuresEachKindByItsFlags) {
  const RunResult tiles = folder.maniple("inspect yard.map --tile-size 2 --wall-height 5");
  EXPECT_THAT(tiles.out, HasSubstr("10.00 by 6.00 m, 5.00 m high"));
  EXPECT_THAT(tiles.out, HasSubstr("5 by 3, of which 4 are blocked"));
  const RunResult heights =
      folder.maniple("inspect plain.r16 --columns 4 --lowest -1 --highest 2 --spacing 10");
  EXPECT_THAT(heights.out, HasSubstr("30.00 by 20.00 m, 3.00 m high"));
  EXPECT_THAT(heights.out, HasSubstr("4 by 3, of which 0 are holes"));
}

TEST_F(Maps, AFlagThatIsMissingOrForAnotherKindIsNamed) {
  EXPECT_THAT(refusal_of("inspect plain.r16"), HasSubstr("--highest is 0, and must be above --lowest"));
  EXPECT_THAT(refusal_of("bake plain.r16 --highest 2 -o a.mlevel"), HasSubstr("give its --columns"));
  EXPECT_THAT(refusal_of("bake yard.map --scale 2 -o a.mlevel"), HasSubstr("--scale is for a mesh"));
  EXPECT_THAT(refusal_of("inspect yard.map --spacing 2"), HasSubstr("--spacing is for a height map"));
  EXPECT_THAT(refusal_of("inspect deck.obj --tile-size 2"), HasSubstr("--tile-size is for a tile map"));
  EXPECT_THAT(refusal_of("inspect plain.r16 --leave-out a"),
              HasSubstr("--leave-out is for a mesh or a tile map"));
}

TEST_F(Maps, AUnitGoesRoundTheWallsOfAMapAndOfItsBakedFileAlike) {
  const std::string story = R"(duration = 12
unit = [{ name = "a", at = [1, 0, 1] }, { name = "b", at = [1, 0, 5] }]
order = [{ do = "move", who = "a", to = [9, 0, 1] }, { do = "move", who = "b", to = [9, 0, 5] }]
expect = [{ event = "move_ended", who = "a", result = "arrived" }, { who = "b", at = [1, 0, 5] }]
)";
  folder.write("map.toml", story + "level.tile_map = { file = 'yard.map', tile_size = 2 }");
  folder.write("baked.toml", story + "level.file = 'yard.mlevel'");
  EXPECT_EQ(json_of("bake yard.map --tile-size 2 -o yard.mlevel")["identity"],
            json_of("bake map.toml -o other.mlevel")["identity"]);
  EXPECT_EQ(json_of("run map.toml")["hash"], json_of("run baked.toml")["hash"]);
}

TEST_F(Maps, AMeshAndBoxesStandOnAHeightMap) {
  folder.write("s.toml", R"(duration = 15
unit = [{ name = "a", at = [4, 0.3, 4] }, { name = "b", at = [14, 5, 4] }]
order = [{ do = "move", who = "a", to = [29, 1.8, 19] }]
expect = [{ who = "a", at = [29, 1.8, 19] }]
[level]
file = "deck.obj"
boxes = [{ min = [12, 0, 2], max = [16, 5, 6] }]
height_map = { file = "plain.r16", columns = 4, highest = 2, spacing = 10 })");
  EXPECT_EQ(json_of("run s.toml")["moves_ended"]["arrived"], 1);
  EXPECT_THAT(refusal_of("bake s.toml -o plain.r16"), HasSubstr("the level is baked from this file"));
  EXPECT_THAT(refusal_of("run s.toml --trace plain.r16"), HasSubstr("it is the level's map"));
}

TEST_F(Maps, AFaultInAMapIsGivenWithTheLineOfEachFile) {
  folder.write("yard.map", "type octile\nheight 1\nwidth 2\nmap\n.?\n");
  folder.write("s.toml", "[level.tile_map]\ntile_size = 2\nfile = 'yard.map'");
  EXPECT_THAT(refusal_of("run s.toml"), HasSubstr("s.toml:3: yard.map:5: character 2 is no tile"));
}

}  // namespace
}  // namespace maniple
