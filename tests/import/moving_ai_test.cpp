#include <regex>

#include "import/tile_files.hpp"
#include "maniple/level.hpp"

namespace maniple {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using MovingAi = TileFiles;

constexpr const char* kArenaMap = "type octile\nheight 3\nwidth 4\nmap\n.G@T\nS..O\n...W\n";

TEST_F(MovingAi, GroundAndSwampAreOpenHoweverTheFileWasSaved) {
  const auto with = [](const char* old, const char* text) {
    return std::regex_replace(kArenaMap, std::regex(old), text);
  };
  for (const std::string& text :
       {std::string(kArenaMap), with("\n", "\r\n"), with("\n", "\r"), with("\n", " \t\n\n"), with("\n$", ""),
        with("type", "\xEF\xBB\xBFtype"), with("(height 3)\n(width 4)", "$2\n$1")}) {
    EXPECT_THAT(picture_of(write("Arena.MAP", text)), ElementsAre("..##", "...#", "...#")) << text;
  }
}

TEST_F(MovingAi, AFaultIsGivenWithItsLine) {
  const auto fault = [&](const char* old, const char* text) {
    return fault_of(write("a.map", std::regex_replace(kArenaMap, std::regex(old), text)));
  };
  EXPECT_THAT(fault("S..O", "S.xO"), HasSubstr("a.map:6: character 3 is no tile"));
  EXPECT_THAT(fault("S..O", "S.O"), HasSubstr("a.map:6: this row has 3 tiles, and the map's width is 4"));
  EXPECT_THAT(fault("height 3", "height 4"), HasSubstr("a.map:7: the map ends after 3 of its 4 rows"));
  EXPECT_THAT(fault("height 3", "height 2"), HasSubstr("a.map:7: the map goes on after its 2 rows"));
  EXPECT_THAT(fault("height 3", "height 3.5"), HasSubstr("a.map:2: the height is no number of tiles"));
  EXPECT_THAT(fault("height 3", "height -3"), HasSubstr("a.map:4: it has 4 by -3 tiles"));
  EXPECT_THAT(fault("height 3", "height 4611686018427387904"), HasSubstr("the limit is 16,777,216 in all"));
  EXPECT_THAT(fault("type octile", "{"), HasSubstr("a.map:1: this is not a Moving AI map"));
  EXPECT_THAT(fault_of(write("a.map", kArenaMap), {.blocked_layers = {"walls"}}), HasSubstr("has no layers"));
}

TEST_F(MovingAi, AMapIsNotMirroredInAnySpace) {
  const std::string path = write("a.map", kArenaMap);
  for (const Space& space : {Space{}, kGodotSpace, kUnitySpace, kUnrealSpace, Space{.up = Up::z}}) {
    Result<Level> level = load_level(path, {.space = space});
    ASSERT_TRUE(level) << level.error().message;
    // Unity's X points against Maniple's, so there the map is turned half round.
    const float turn = space == kUnitySpace ? -1 : 1;
    const auto sees = [&](float x, float z) {
      return level->sight({1.5F * turn, 1, 1.5F * turn}, {x * turn, 1, z * turn});
    };
    EXPECT_EQ(sees(2.6F, 0.7F), Answer::no);
    EXPECT_EQ(sees(2.6F, 2.3F), Answer::yes);
    EXPECT_EQ(sees(0.4F, 0.7F), Answer::yes);
  }
}

TEST_F(MovingAi, LoadLevelRefusesWhatDoesNotApplyToAMap) {
  const std::string path = write("a.map", kArenaMap);
  EXPECT_THAT(load_level(path, {}, {.scale = 2}).error().message, HasSubstr("a.map: scale is for a mesh"));
  EXPECT_THAT(load_level(path, {.tile_grid = {1, 1, {1}}}).error().message,
              HasSubstr("has a tile grid already"));
  EXPECT_THAT(error_of(path), HasSubstr("a tile map is no mesh"));

  Result<Level> level = load_level(path);
  const std::string baked = (folder() / "a.mlevel").string();
  ASSERT_TRUE(write_baked(*level, std::array{Build{}}, baked));
  EXPECT_THAT(load_level(baked, {.tile_grid = {1, 1, {1}}}).error().message,
              HasSubstr("a tile grid cannot be given with a baked level"));
}

}  // namespace
}  // namespace maniple
