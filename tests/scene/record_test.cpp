// Late actors, changes to a running stage, and scenes written back as text.
#include <gmock/gmock.h>

#include <bit>
#include <cstdint>
#include <string>

#include "scene/play.hpp"

namespace maniple {
namespace {

using testing::HasSubstr;

Scene reread(const Scene& scene) { return must(parse_scene(format_scene(scene, scene.path), scene.path)); }

TEST(LateActor, EntersAtItsTickAndTakesThatTicksOrder) {
  Play play(R"(order = [{ time = 1, do = "move", who = "late", to = [4, 0, 0] }])",
            R"(level.boxes = [{ min = [-9, -1, -9], max = [9, 0, 9] }]
unit = [{ name = "late", time = 1, at = [0, 0, 0] }]
)");
  play.until(29);
  EXPECT_TRUE(play.stage.bodies().empty());
  play.until(30);
  EXPECT_EQ(play.body("late").position.x, 0);
  play.until(150);
  EXPECT_THAT(play.log, testing::Contains("move_ended late arrived"));
}

TEST(LateActor, OffTheLevelIsFoundAtTheStart) {
  Play play("");
  play.scene.actors.push_back({.name = "lost", .def = {.at = {90, 0, 0}}, .time = 3});
  EXPECT_THAT(Stage::open(play.scene, play.level).error().message, HasSubstr("\"lost\" cannot start at"));
}

TEST(LateActor, TakesNoOrderBeforeItEnters) {
  Scene scene = Play(R"(order = [{ time = 1, do = "follow", who = "scout", target = "red.1" }])").scene;
  scene.actors[1].time = 2;
  EXPECT_THAT(check(scene).error().message, HasSubstr("the order is at 1 s, but \"red.1\" enters at 2 s"));
}

TEST(RunningStage, WhatWasPlayedReplaysToTheSameHash) {
  Play play(R"(order = [{ time = 1, do = "move", who = "scout", to = [5, 0, 1] }])");
  must(play.stage.add({.name = "first", .def = {.at = {3.1F, 0, 3.3F}}}));
  play.until(30);
  must(play.stage.give({{.verb = "move", .who = "scout", .move = {.to = {-7.7F / 3, 0, 8.1F}, .snap = 2}}}));
  must(play.stage.add(
      {ActorKind::squad, "blue", "", {.count = 5, .at = {6, 0, -1.0F / 3}, .facing = {-0.0F, 0, 1}}}));
  must(play.stage.give({{.verb = "move", .who = "blue", .move = {.to = {0, 0, 0}, .formation = Shape::wedge}},
                        {.verb = "walk", .who = "hero", .move = {.to = {1e-7F, 0, -9}}}}));
  play.until(71);
  must(play.stage.add({.name = "last", .def = {.at = {-9, 0, -9}}}));
  must(play.stage.give({{.verb = "remove", .who = "red"}}));

  Stage again = must(Stage::open(reread(play.stage.played()), play.level));
  while (!again.finished()) again.step();
  EXPECT_EQ(again.world().tick(), 71U);
  EXPECT_EQ(again.world().hash(), play.stage.world().hash());
  EXPECT_GT(play.body("scout").position.z, 4);
}

TEST(RunningStage, WhatIsRefusedLeavesNoMark) {
  Play play("");
  const std::string text = format_scene(play.stage.scene(), "s.toml");
  const std::uint64_t hash = play.stage.world().hash();
  EXPECT_THAT(play.stage.add({.name = "red.1"}).error().message, HasSubstr("is taken"));
  EXPECT_EQ(play.stage.add({.name = "lost", .def = {.at = {90, 0, 0}}}).error().code, ErrorCode::off_level);
  EXPECT_THAT(
      play.stage.give({{.verb = "stop", .who = "red"}, {.verb = "stop", .who = "rde"}}).error().message,
      HasSubstr("did you mean \"red\""));
  EXPECT_EQ(format_scene(play.stage.scene(), "s.toml"), text);
  EXPECT_EQ(play.stage.world().hash(), hash);
}

TEST(FormatScene, KeepsEveryKey) {
  const std::string text = R"(format = 1
seed = 9223372036854775807
duration = 12.5
tick_rate = 60

[level]
file = "keep.glb"
scale = 0.01
up = "z"
only = [
  "floor",
]
leave_out = [
  "UCX_*",
]
see_through = [
  "glass",
]
walk_through = [
  "leaves",
]
cell = 0.2
boxes = [
  { min = [-1, -1, -1], max = [1, -0.0, 1] },
  { min = [0, 0, 0], max = [1, 1, 1], blocks = "sight" },
]

[profile."big one"]
radius = 0.4
speed = 3

[[player]]
name = "a\"\\\u000Aé"
at = [0, 0, 0]
profile = "big one"
speed = 4

[[squad]]
name = "s"
time = 0.1
at = [1, 2, 3]
facing = [0, 0, 1]
count = 3
formation = "wedge"
per_row = 2
spacing = 2

[[order]]
time = 1
do = "move"
who = "s"
to = [1e-05, 0, 0]
facing = [1, 0, 1]
formation = "column"
per_row = 3
snap = 2
partial = true

[[order]]
time = 2
do = "follow"
who = "s.0"
target = "s.1"
gap = 3

[[order]]
time = 3
do = "enlist"
who = "s.0"
squad = "s"

[[expect]]
event = "move_ended"
who = "s"
count = 0
after = 1
by = 2

[[expect]]
who = "s"
at = [0, 0, 0]
within = 2
time = 3
)";
  EXPECT_EQ(format_scene(must(parse_scene(text, "s.toml")), "t.toml"), text);
}

TEST(FormatScene, FloatsReadBackToTheSameBits) {
  Scene scene = Play("").scene;
  // The first is a float whose shortest spelling, read by way of a double, gives its neighbour.
  scene.orders.push_back({.verb = "walk", .who = "hero", .move = {.to = {7.038531e-26F, 0, 0}}});
  for (std::uint32_t bits = 1; bits < std::bit_cast<std::uint32_t>(kWorldExtent); bits += 999'983) {
    const auto value = std::bit_cast<float>(bits);
    scene.orders.push_back({.verb = "walk", .who = "hero", .move = {.to = {value, -value, 0}}});
  }
  const Scene again = reread(scene);
  ASSERT_EQ(again.orders.size(), scene.orders.size());
  for (std::size_t i = 0; i < scene.orders.size(); ++i)
    EXPECT_EQ(again.orders[i].move.to, scene.orders[i].move.to);
}

TEST(FormatScene, NamesTheLevelFromTheNewFolder) {
  const Scene scene{.path = "game/scenes/s.toml", .level = {.file = "../art/keep.glb"}};
  EXPECT_THAT(format_scene(scene, "saves/t.toml"), HasSubstr("file = \"../game/art/keep.glb\""));
  EXPECT_THAT(format_scene(scene, "t.toml"), HasSubstr("file = \"game/art/keep.glb\""));
}

}  // namespace
}  // namespace maniple
