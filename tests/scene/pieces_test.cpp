// Scenery in a scene's file: read, checked and written back.
#include <gmock/gmock.h>

#include <string>
#include <tuple>
#include <vector>

#include "scene/play.hpp"

namespace maniple {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr std::string_view kEveryPiece = R"(format = 1
seed = 0
duration = 60
tick_rate = 30

[level]
file = "keep.glb"

[profile."ghost"]
avoids = ["high", "wet"]
ignores = ["iron"]

[[link]]
name = "drop"
time = 2
from = [0, 3, 0]
to = [1, 0, 0]
two_way = false
speed = 6
cost = 2
tags = ["high"]

[[door]]
name = "gate"
at = [1, 2, 3]
facing = [0, 0, 1]
length = 1
width = 3
height = 4
blocks = "bodies"
open = true
tags = ["iron", "wet"]

[[obstacle]]
name = "crate"
at = [0, 0, 0]
length = 0.2

[[area]]
name = "ford"
at = [0, 0, 0]
width = 9
cost = 4
tags = ["wet"]

[[geometry]]
name = "bridge"
time = 1
file = "bridge.obj"
scale = 2
boxes = [
  { min = [0, 0, 0], max = [1, 1, 1] },
]

[[unit]]
name = "a"
at = [0, 0, 0]
profile = "ghost"
avoids = []

[[order]]
do = "move"
who = "a"
to = [1, 0, 0]
patience = 5

[[order]]
do = "close"
who = "gate"

[[order]]
do = "unload"
min = [0, -1, 0]
max = [4, 5, 6]

[[expect]]
event = "link_left"
who = "a"
link = "drop"
)";

TEST(Pieces, EveryKeyReachesItsField) {
  const Scene scene = must(parse_scene(kEveryPiece, "s.toml"));
  ASSERT_EQ(scene.pieces.size(), 5U);
  const LinkDef& drop = scene.pieces[0].link;
  EXPECT_EQ(std::tuple(drop.from.y, drop.to.x, drop.two_way, drop.speed, drop.cost),
            std::tuple(3, 1, false, 6, 2));
  const ObstacleDef& gate = scene.pieces[1].obstacle;
  EXPECT_EQ(std::tuple(gate.volume.length, gate.volume.width, gate.volume.height, gate.blocks, gate.open),
            std::tuple(1, 3, 4, Blocks::bodies, true));
  EXPECT_EQ(scene.pieces[3].area.cost, 4);
  EXPECT_EQ(scene.actors.at(0).filter, (Filter{.ignores = {"iron"}}));
  EXPECT_EQ(scene.orders.at(0).move.patience, 5);
  EXPECT_EQ(scene.orders.at(2).region, (Region{{0, -1, 0}, {4, 5, 6}}));
}

TEST(Pieces, AreWrittenBackAsTheyWereRead) {
  EXPECT_EQ(format_scene(must(parse_scene(kEveryPiece, "s.toml")), "t.toml"), kEveryPiece);
}

TEST(Pieces, TheFileOfGeometryIsNamedFromWhereTheSceneIsWritten) {
  EXPECT_THAT(format_scene(must(parse_scene(kEveryPiece, "maps/s.toml")), "t.toml"),
              HasSubstr("file = \"maps/bridge.obj\""));
}

// What follows it starts on line 9.
constexpr std::string_view kScenery = R"(door = [{ name = "gate", time = 1, at = [3, 0, 0], tags = ["iron"] }]
area = [{ name = "ford", at = [6, 0, 0], tags = ["wet"] }]
geometry = [{ name = "step", boxes = [{ min = [0, 0, 0], max = [1, 1, 1] }] }]
)";

std::string complaint(std::string_view rest, std::string_view scenery = kScenery) {
  const Result<Scene> scene =
      parse_scene(std::string(kOpening) + std::string(scenery) + std::string(rest), "s.toml");
  return scene ? "accepted" : scene.error().message;
}

auto is_one_mistake(int line, std::string_view says) {
  return AllOf(StartsWith("s.toml:" + std::to_string(line) + ": "), HasSubstr(says), Not(HasSubstr("\n")));
}

TEST(Pieces, ASlipIsOneMistakeOnItsLine) {
  struct Slip {
    std::string_view text;
    int line;
    std::string_view says;
  };
  const std::vector<Slip> slips = {
      {"[[obstacle]]\nname = 'o'\nat = [0, 0, 0]\nwidht = 1", 12, R"(did you mean "width"?)"},
      {"[[obstacle]]\nname = 'o'\nat = [0, 0, 0]\nheight = 0", 12, "height is 0"},
      {"[[obstacle]]\nname = 'o'\nat = [0, 0, 0]\nblocks = 'bodys'", 12, R"(did you mean "bodies"?)"},
      {"[[obstacle]]\nname = 'o'\nat = [0, 0, 0]\nopen = 'yes'", 12, "true or false"},
      {"[[obstacle]]\nname = 'scout'\nat = [0, 0, 0]", 10, "taken by the unit on line 2"},
      {"[[link]]\nname = 'l'\nfrom = [0, 0, 0]", 9, R"(needs the key "to")"},
      {"[[link]]\nname = 'l'\nfrom = [1, 0, 0]\nto = [1, 0, 0]", 12, "another place"},
      {"[[link]]\nname = 'l'\nfrom = [0, 0, 0]\nto = [1, 0, 0]\ncost = 0.5", 13, "cost is 0.5"},
      {"[profile.p]\navoids = ['wte']", 10, R"(did you mean "wet"?)"},
      {"[profile.p]\navoids = ['iron']", 10, "use ignores"},
      {"[[order]]\ndo = 'open'\nwho = 'ford'", 11, "is an area, which takes no \"open\" order; use remove"},
      {"[[order]]\ndo = 'open'\nwho = 'gate'", 9, "enters at 1 s"},
      {"[[order]]\ndo = 'open'\nwho = 'gaet'", 11, R"(did you mean "gate"?)"},
      {"[[order]]\ndo = 'load'\nmin = [1, 1, 1]", 9, R"(needs the key "max")"},
      {"[[order]]\ndo = 'load'\nmin = [1, 1, 1]\nmax = [2, 0, 2]", 11, "nowhere greater than max"},
      {"[[order]]\ndo = 'load'\nmin = [0, 0, 0]\nmax = [1, 1, 1]\nwho = 'red'", 13, "takes no key \"who\""},
      {"[[order]]\ndo = 'follow'\nwho = 'red'\ntarget = 'ford'", 12, "must name a unit or a player"},
      {"[[order]]\ndo = 'follow'\nwho = 'red'\ntarget = 'hero'\npatience = -1", 13, "patience is -1"},
      {"[[expect]]\nevent = 'link_left'\nlink = 'gate'", 11, "must name a link"},
      {"[[expect]]\nevent = 'trapped'\nwho = 'red'", 11, R"(such as "red.0")"},
      {"[[expect]]\nwho = 'gate'\nat = [0, 0, 0]", 10, "is a door"},
  };
  for (const auto& [text, line, says] : slips) EXPECT_THAT(complaint(text), is_one_mistake(line, says));
  EXPECT_THAT(complaint("[[geometry]]\nname = 'g'", ""), is_one_mistake(6, "a file, boxes or both"));
}

TEST(Pieces, AThirtyThirdTagIsRefused) {
  const auto with_tags = [](int count) {
    std::string text;
    for (int tag = 0; tag < count; ++tag) {
      const std::string word = "'t" + std::to_string(tag) + "'\n";
      text.append("[[area]]\nat = [0, 0, 0]\nname = ").append(word).append("tags = ").append(word);
    }
    return complaint(text, "");
  };
  EXPECT_EQ(with_tags(32), "accepted");
  EXPECT_THAT(with_tags(33), is_one_mistake(5 + (33 * 4), "\"t32\" is a tag too many"));
}

TEST(Pieces, BitsInPlaceOfWordsAreRefusedAsTheyCannotBeWrittenBack) {
  Scene scene = must(parse_scene(kEveryPiece, "s.toml"));
  scene.pieces[0].link.tags = 1;
  scene.actors[0].def.profile.avoids = 1;
  EXPECT_THAT(check(scene).error().message, AllOf(HasSubstr("Piece::tags"), HasSubstr("in a Filter")));
}

TEST(Pieces, AMissingFileOfGeometryIsFoundAtTheStart) {
  Play play("");
  const Scene scene = must(
      parse_scene(std::string(kOpening) + "[[geometry]]\nname = 'g'\ntime = 3\nfile = 'lost.obj'", "s.toml"));
  EXPECT_THAT(Stage::open(scene, play.level).error().message, is_one_mistake(9, "lost.obj"));
}

}  // namespace
}  // namespace maniple
