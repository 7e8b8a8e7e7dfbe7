#include <gmock/gmock.h>

#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "scene/play.hpp"

namespace maniple {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;
using enum Verdict::State;

TEST(Stage, AnErrorGivesTheLineAndTheNameOfABodyThatCannotStart) {
  const Result<Scene> scene = parse_scene(
      "level.boxes = [{ min = [-9, -1, -9], max = [9, 0, 9] }]\nunit = [{ name = 'lost', at = [50, 0, 0] }]",
      "s.toml");
  Result<Level> level = load_scene_level(*scene);
  const Result<Stage> stage = Stage::open(*scene, *level);
  ASSERT_FALSE(stage);
  EXPECT_THAT(stage.error().details, ElementsAre(testing::FieldsAre(2, HasSubstr("cannot start"), "lost")));
}

TEST(Stage, BodiesAreNamedInTheOrderOfTheFile) {
  const Play play("");
  std::vector<std::string> names;
  for (const auto& [name, id] : play.stage.bodies()) {
    names.push_back(name);
    EXPECT_EQ(play.stage.id_of(name), id);
    EXPECT_EQ(play.stage.name_of(id), name);
  }
  EXPECT_THAT(names, ElementsAre("scout", "red.0", "red.1", "hero"));
  EXPECT_EQ(play.body("red.1").squad, play.stage.id_of("red"));
  EXPECT_TRUE(play.body("hero").is_player);
  EXPECT_FALSE(play.stage.id_of("red.2"));
}

TEST(Stage, AnOrderActsOnTheStepThatLeavesItsTick) {
  Play play("order = [{ time = 0.49, do = 'teleport', who = 'scout', to = [5, 0, 0] }]");
  play.until(15);
  EXPECT_EQ(play.body("scout").position.x, -6);
  play.until(16);
  EXPECT_NEAR(play.body("scout").position.x, 5, 0.01);
}

TEST(Stage, OrdersGoByTickAndThenByTheirPlaceInTheFile) {
  Play play(R"(order = [
    { time = 1.01, do = 'move', who = 'scout', to = [9, 0, 0] },
    { time = 1.0, do = 'stop', who = 'scout' },
    { time = 0.9, do = 'move', who = 'scout', to = [9, 0, 2] }])");
  play.to_the_end();
  EXPECT_THAT(play.log, ElementsAre("move_started scout", "move_ended scout superseded", "move_started scout",
                                    "move_ended scout cancelled"));
  EXPECT_TRUE(play.stage.finished());
}

TEST(Stage, AFollowerKeepsItsGapToAWalkingPlayer) {
  Play play(R"(order = [
    { do = 'walk', who = 'hero', to = [8, 0, 6] },
    { do = 'follow', who = 'scout', target = 'hero', gap = 3 }])");
  play.to_the_end();
  const Vec3 scout = play.body("scout").position;
  EXPECT_NEAR(play.body("hero").position.x, 8, 0.2);
  EXPECT_NEAR(std::hypot(scout.x - 8, scout.z - 6), 3.75, 1);
}

TEST(Stage, SoldiersComeAndGoAndKeepTheirNames) {
  Play play(R"(order = [
    { do = 'enlist', who = 'scout', squad = 'red' },
    { do = 'discharge', who = 'red.0' },
    { do = 'move', who = 'red.0', to = [6, 0, -6] }])");
  play.to_the_end();
  EXPECT_EQ(play.body("scout").squad, play.stage.id_of("red"));
  EXPECT_THAT(play.log, Contains("move_ended red.0 arrived"));
}

TEST(Stage, AnOrderThatCannotBeGivenIsOneEvent) {
  Play play(R"(order = [
    { time = 0, do = 'move', who = 'red.0', to = [0, 0, 0] },
    { time = 1, do = 'teleport', who = 'hero', to = [500, 0, 0] },
    { time = 2, do = 'move', who = 'scout', to = [9, 0, 0] },
    { time = 2.1, do = 'remove', who = 'scout' },
    { time = 3, do = 'stop', who = 'scout' }])");
  play.to_the_end();
  EXPECT_THAT(play.log,
              ElementsAre("order_refused red.0 in_squad", "order_refused hero off_level",
                          "move_started scout", "move_ended scout removed", "order_refused scout removed"));
}

TEST(Stage, ABlockedMoveNamesItsBlocker) {
  Play play("", R"(duration = 25
    level.boxes = [{ min = [-6, -1, -0.7], max = [6, 0, 0.7] }]
    unit = [{ name = 'scout', at = [-4, 0, 0] }]
    player = [{ name = 'hero', at = [0, 0, 0], radius = 0.4 }]
    order = [{ do = 'move', who = 'scout', to = [4, 0, 0] }])");
  play.to_the_end();
  EXPECT_THAT(play.log, Contains("move_ended scout blocked hero"));
}

TEST(Stage, ASecondStageOnOneLevelPlaysTheSame) {
  Play play("order = [{ do = 'move', who = 'red', to = [5, 0, 5] }]");
  play.to_the_end();
  Stage again = must(Stage::open(play.scene, play.level));
  EXPECT_NE(again.world().hash(), play.stage.world().hash());
  while (!again.finished()) again.step();
  EXPECT_EQ(again.world().hash(), play.stage.world().hash());
}

TEST(Stage, EveryBodyOffTheLevelIsReported) {
  Play play("");
  play.scene.actors.at(0).def.at.x = -800;
  play.scene.actors.at(2).def.at.z = 90;
  const Result<Stage> stage = Stage::open(play.scene, play.level);
  ASSERT_FALSE(stage);
  EXPECT_EQ(stage.error().code, ErrorCode::off_level);
  EXPECT_THAT(stage.error().message, AllOf(StartsWith(R"(s.toml:2: unit "scout")"), HasSubstr("-800"),
                                           HasSubstr("\ns.toml:4: player \"hero\"")));
}

TEST(Expectations, EventsAreCountedWithinTheirWindow) {
  Play play(R"(order = [{ do = 'move', who = 'scout', to = [6, 0, 0] }]
    expect = [
      { event = 'move_ended', who = 'scout', result = 'Arrived' },
      { event = 'move_ended', count = 1 },
      { event = 'move_ended', who = 'red', count = 0 },
      { event = 'move_started', after = 1, count = 0 },
      { event = 'move_ended', result = 'blocked' },
      { event = 'move_ended', by = 0.5 },
      { event = 'move_ended', count = 2 },
      { event = 'move_ended', count = 0 }])");
  play.to_the_end();
  ASSERT_THAT(play.states(), ElementsAre(held, held, held, held, failed, failed, failed, failed));
  const std::vector<Verdict> verdicts = play.stage.verdicts();
  EXPECT_THAT(verdicts[4].message,
              AllOf(StartsWith(R"(s.toml:12: expected move_ended with result = "blocked")"),
                    HasSubstr(R"(result = "arrived")")));
  EXPECT_THAT(verdicts[6].message, HasSubstr("exactly twice, but it happened once"));
}

TEST(Expectations, PlacesAreMeasuredOnTheBodiesAtTheirTime) {
  Play play(
      R"(order = [{ do = 'move', who = 'scout', to = [6, 0, 0] }, { time = 1, do = 'remove', who = 'hero' }]
    expect = [
      { who = 'scout', at = [-6, 0, 0], time = 0 },
      { who = 'scout', at = [6, 0, 0] },
      { who = 'red', at = [0, 0, -6], within = 1 },
      { who = 'red', at = [0, 0, -6.75], within = 1 },
      { who = 'scout', at = [6, 3, 0], within = 1 },
      { who = 'hero', at = [0, 0, 6] }])");
  play.to_the_end();
  ASSERT_THAT(play.states(), ElementsAre(held, held, held, failed, failed, failed));
  EXPECT_THAT(play.stage.verdicts()[3].message, HasSubstr(R"(at the end, but "red.1" was 1.50 m away)"));
  EXPECT_THAT(play.stage.verdicts()[5].message, HasSubstr("had been removed"));
}

TEST(Expectations, WhatTheRestOfTheSceneCouldChangeIsUndecided) {
  Play play(R"(order = [{ do = 'move', who = 'scout', to = [6, 0, 0] }]
    expect = [
      { event = 'move_started' },
      { event = 'move_started', count = 0 },
      { event = 'move_started', count = 1 },
      { event = 'move_ended' },
      { who = 'scout', at = [6, 0, 0] }])");
  play.until(5);
  EXPECT_THAT(play.states(), ElementsAre(held, failed, undecided, undecided, undecided));
}

}  // namespace
}  // namespace maniple
