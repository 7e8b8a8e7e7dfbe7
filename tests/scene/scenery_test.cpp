// Scenery on a stage, and stages in a host's space.
#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "base/space.hpp"
#include "scene/play.hpp"

namespace maniple {
namespace {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

// Two floors with a gap of 4 m between them.
constexpr std::string_view kBanks = R"(duration = 12
level.boxes = [{ min = [-9, -1, -2], max = [-2, 0, 6] }, { min = [2, -1, -2], max = [9, 0, 6] }]
)";

// Nothing here is the same on both sides of Z = 0, so an axis that is turned the wrong way fails a claim.
constexpr std::string_view kCrossing = R"(
geometry = [{ name = "pier", boxes = [{ min = [4, -1, 6], max = [8, 0, 12] }] }]
door = [{ name = "gate", at = [6, 0, 7], facing = [0, 0, 1], width = 5 }]
link = [{ name = "rope", from = [-3, 0, 3], to = [3, 0, 3], speed = 8 }]
unit = [{ name = "a", at = [-6, 0, 4], facing = [0, 0, 1] }]
squad = [{ name = "s", count = 1, per_row = 1, at = [-6, 0, 1] }]
order = [
  { do = "move", who = "a", to = [6, 0, 10] },
  { time = 1, do = "open", who = "gate" },
  { time = 1, do = "move", who = "a", to = [6, 0, 10], facing = [0, 0, -1] },
  { time = 7, do = "unload", min = [-9, -5, 3], max = [-2, 5, 6] },
  { time = 7, do = "move", who = "s", to = [-6, 0, 5], patience = 1 },
  { time = 9, do = "teleport", who = "s", to = [6, 0, 1] },
]
expect = [
  { who = "a", at = [-6, 0, 4], within = 0.01, time = 0 },
  { event = "move_ended", who = "a", result = "unreachable", by = 1 },
  { event = "link_left", who = "a", link = "rope", count = 1 },
  { who = "a", at = [6, 0, 10], within = 0.2 },
  { event = "move_ended", who = "s", result = "timed_out" },
  { who = "s", at = [6, 0, 1], within = 0.2 },
]
)";

class InASpace : public testing::TestWithParam<Space> {};

TEST_P(InASpace, ASceneKeepsItsMetresAndItsOutcome) {
  const Space space = GetParam();
  Play play(kCrossing, kBanks);
  Stage stage = must(Stage::open(play.scene, play.level, {.space = space}));
  std::vector<Vec3> destinations;
  while (!stage.finished()) {
    stage.step();
    for (const SceneEvent& event : stage.events()) {
      if (event.text("result") != "arrived") continue;
      for (const auto& [key, value] : event.fields) {
        if (key == "destination") destinations.push_back(std::get<Vec3>(value));
      }
    }
  }
  for (const Verdict& verdict : stage.verdicts()) EXPECT_EQ(verdict.message, "");
  ASSERT_EQ(destinations.size(), 1U);
  EXPECT_NEAR(destinations[0].z, 10, 0.01);
  const BodyInfo body = must(stage.world().body(stage.id_of("a")));
  EXPECT_NEAR(from_host(space, body.position).y, pivot_height(space, body.profile.height), 0.05);
  EXPECT_NEAR(direction_from_host(space, body.facing).z, -1, 0.05);
}

INSTANTIATE_TEST_SUITE_P(Stage, InASpace,
                         testing::Values(Space{}, Space{100, Up::z, Handedness::left, Pivot::centre, 0.02F},
                                         Space{1, Up::y, Handedness::left}, kUnitySpace, kGodotSpace,
                                         Space{39.37F, Up::z}));

TEST(StageDef, GivesEachActorItsMover) {
  Play play("");
  const auto mover = [](const Actor& actor) {
    return actor.kind == ActorKind::squad ? Mover::host_collides : Mover::host_navigates;
  };
  play.stage = must(Stage::open(play.scene, play.level, {.mover = mover}));
  must(play.stage.give({{.verb = "move", .who = "scout", .move = {.to = {-6, 0, 4}}}}));
  play.until(5);
  must(play.stage.give({{.verb = "stop", .who = "scout"}}));
  play.until(10);
  EXPECT_EQ(play.body("red.1").mover, Mover::host_collides);
  EXPECT_THAT(play.log, testing::IsSupersetOf({"path_requested scout", "path_withdrawn scout"}));
}

TEST(StageDef, AWrongSpaceIsRefused) {
  Play play("");
  EXPECT_THAT(Stage::open(play.scene, play.level, {.space = {.units_per_metre = 0}}).error().message,
              HasSubstr("units_per_metre"));
}

TEST(StagedScenery, ComesAtItsTickAndGoesOnAnOrder) {
  Play play(R"(area = [{ name = "mud", time = 1, at = [0, 0, 0] }]
order = [{ time = 2, do = "remove", who = "mud" }, { time = 3, do = "remove", who = "mud" }])");
  std::vector<bool> exists;
  for (const std::uint64_t tick : {29, 30, 60, 61, 91}) {
    play.until(tick);
    exists.push_back(play.stage.world().exists(play.stage.id_of("mud")));
  }
  EXPECT_THAT(exists, ElementsAre(false, true, true, false, false));
  EXPECT_THAT(play.log, ElementsAre("order_refused mud removed"));
}

TEST(StagedScenery, ALateActorMayStandOnGeometryOnlyWhileItIsThere) {
  const auto opening = [](std::string_view time) {
    Play play("", kBanks);
    const std::string text = std::string(kBanks) + R"(
geometry = [{ name = "deck", time = 1, boxes = [{ min = [-2, -1, 0], max = [2, 0, 4] }] }]
order = [{ time = 2, do = "remove", who = "deck" }]
unit = [{ name = "a", at = [0, 0, 2], time = )" +
                             std::string(time) + " }]";
    const Result<Stage> stage = Stage::open(must(parse_scene(text, "s.toml")), play.level);
    return stage ? "opened" : stage.error().message;
  };
  EXPECT_THAT((std::vector{opening("1"), opening("2")}), Each("opened"));
  EXPECT_THAT((std::vector{opening("0.5"), opening("3")}),
              Each(HasSubstr("s.toml:6: unit \"a\" cannot start")));
}

TEST(StagedScenery, ATrappedBodyNamesWhatIsOnIt) {
  Play play(R"(unit = [{ name = "a", at = [5, 0, 2] }]
obstacle = [{ name = "lid", time = 1, at = [5, 0, 2], length = 12, width = 12 }])",
            kBanks);
  play.until(60);
  EXPECT_THAT(play.log, Contains("trapped a lid"));
}

TEST(StagedScenery, WhatIsPlacedAndOrderedByHandReplaysToTheSameHash) {
  Play play(kCrossing, kBanks);
  must(play.stage.add({.name = "b", .def = {.at = {4, 0, 0}}}));
  play.until(40);
  must(play.stage.give(
      {{.verb = "close", .who = "gate"}, {.verb = "unload", .region = {{3, -1, -2}, {5, 1, 1}}}}));
  play.until(90);
  Stage again =
      must(Stage::open(must(parse_scene(format_scene(play.stage.played(), "s.toml"), "s.toml")), play.level));
  while (!again.finished()) again.step();
  EXPECT_EQ(again.world().hash(), play.stage.world().hash());
}

}  // namespace
}  // namespace maniple
