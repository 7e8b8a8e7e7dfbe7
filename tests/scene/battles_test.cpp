// Scenes in which squads fight, and bodies vanish without an order.
#include <gmock/gmock.h>

#include <string>

#include "scene/play.hpp"

namespace maniple {
namespace {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;

constexpr std::string_view kArmies = R"(duration = 12
level = { cell = 0.4, boxes = [{ min = [-20, -1, -20], max = [20, 0, 20] }] }
squad = [
  { name = "left", team = "west", profile = "soldier", damage = 50, count = 4, per_row = 4, at = [-8, 0, -5] },
  { name = "right", team = "west", profile = "soldier", count = 4, per_row = 4, at = [-10, 0, 5] },
  { name = "foe", team = "east", profile = "soldier", count = 1, per_row = 1, at = [4, 0, -5], facing = [-1, 0, 0] }]
)";

SquadInfo squad_of(const Stage& stage, std::string_view name) {
  return must(stage.world().squad(stage.id_of(name)));
}

TEST(Battles, AFightIsToldWithTheNamesOfTheDead) {
  Play play(R"(order = [{ do = "tactics", who = "left", brain = true }]
on = [{ event = "unit_died", order = [{ do = "stop", who = "$who" }, { do = "damage", who = "$attacker", amount = 1 }] }]
expect = [
  { event = "squad_state", who = "left", state = "charge", target = "foe", count = 1 },
  { event = "move_started", who = "left", purpose = "advance" },
  { event = "attack_started", target = "foe.0" },
  { event = "hit", target = "foe.0" },
  { event = "unit_died", who = "foe.0", squad = "foe", count = 1 },
  { event = "order_refused", who = "foe.0", reason = "removed", count = 1 },
  { event = "order_refused", count = 1 }])",
            kArmies);
  play.to_the_end();
  EXPECT_THAT(play.states(), Each(Verdict::State::held)) << testing::PrintToString(play.log);
}

TEST(Battles, SquadsThatMoveTogetherKeepTheirArrangementAndTheSpeed) {
  Play play(R"(order = [{ do = "move_together", who = ["left", "right"], to = [-2, 0, 0], speed = 1 }])",
            kArmies);
  play.until(90);
  EXPECT_THAT(play.body("left.0").position.x, testing::AllOf(testing::Gt(-7), testing::Le(-4.99F)));
  play.to_the_end();
  EXPECT_THAT(play.log, testing::IsSupersetOf({"move_ended left arrived", "move_ended right arrived"}));
  EXPECT_NEAR(squad_of(play.stage, "left").anchor.x, -2, 0.01);
  EXPECT_NEAR(squad_of(play.stage, "right").anchor.x, -4, 0.01);
  EXPECT_NEAR(squad_of(play.stage, "right").anchor.z, 5, 0.01);
}

TEST(Battles, DamageWoundsHealsAndKills) {
  Play play(
      R"(order = [{ do = "damage", who = "right", amount = 60 }, { do = "damage", who = "right.1", amount = -30 },
  { time = 1, do = "damage", who = "right", amount = 50, attacker = "foe.0" }]
expect = [{ event = "unit_died", attacker = "foe.0", count = 3 }, { who = "right.0", at = [0, 0, 0], within = 99 }])",
      kArmies);
  play.to_the_end();
  EXPECT_EQ(play.body("right.1").health, 20);
  EXPECT_THAT(play.states(), ElementsAre(Verdict::State::held, Verdict::State::failed));
  EXPECT_THAT(play.stage.verdicts().back().message, testing::HasSubstr("had died"));
}

TEST(Battles, ATacticsOrderChangesOnlyWhatItNames) {
  Play play(R"(order = [{ do = "tactics", who = "right", leash = 2, rally = [1, 0, 2] },
  { time = 1, do = "tactics", who = "right", team = "east", leash = 6 }, { do = "tactics", who = "left", team = false }])",
            kArmies);
  play.until(1);
  EXPECT_EQ(squad_of(play.stage, "right").tactics, (Tactics{.team = 1, .leash = 2, .rally = Vec3{1, 0, 2}}));
  EXPECT_EQ(squad_of(play.stage, "left").tactics.team, 0);
  play.until(31);
  EXPECT_EQ(squad_of(play.stage, "right").tactics, (Tactics{.team = 2, .rally = Vec3{1, 0, 2}}));
}

TEST(Battles, NobodyJoinsATeamBeforeItHasEntered) {
  Play play(
      R"(squad = [{ name = "a", count = 1, at = [0, 0, 0] }, { name = "b", team = "late", time = 1, count = 1, at = [0, 0, 5] }]
order = [{ do = "tactics", who = "a", team = "late" }])",
      "level = { cell = 0.4, boxes = [{ min = [-9, -1, -9], max = [9, 0, 9] }] }\n");
  play.until(1);
  EXPECT_THAT(play.log, ElementsAre("order_refused a absent"));
}

TEST(Battles, ARallyPointIsGivenInTheHostsSpace) {
  Scene scene = must(parse_scene(
      std::string(kArmies) + R"(order = [{ do = "tactics", who = "right", rally = [3, 0, 4] }])", "s.toml"));
  scene.actors.at(0).def.tactics.rally = {1, 0, 2};
  Level level = must(load_scene_level(scene));
  Stage stage = must(Stage::open(scene, level, {.space = {.units_per_metre = 2}}));
  stage.step();
  EXPECT_EQ(squad_of(stage, "left").tactics.rally, (Vec3{2, 0, 4}));
  EXPECT_EQ(squad_of(stage, "right").tactics.rally, (Vec3{6, 0, 8}));
}

TEST(Battles, AMassacreIsNoRunawayReaction) {
  Play play(R"(squad = [{ name = "host", count = 1200, per_row = 40, spacing = 1, at = [15, 0, 0] }]
order = [{ do = "damage", who = "host", amount = 100 }]
on = [{ event = "unit_died", order = [{ do = "grace", seconds = 0 }] }])",
            "level = { cell = 0.4, boxes = [{ min = [-25, -1, -25], max = [25, 0, 25] }] }\n");
  play.until(2);
  EXPECT_THAT(play.log, Contains("unit_died host.1199"));
  EXPECT_EQ(play.stage.given().size(), 1200);
}

TEST(Battles, WhatWasPlayedWithALateTeamReplaysToTheSameHash) {
  Play play("", kArmies);
  play.until(5);
  must(play.stage.add({.kind = ActorKind::squad,
                       .name = "raiders",
                       .def = {.count = 2, .at = {4, 0, -3}, .per_row = 1},
                       .team = "north"}));
  must(play.stage.give({{.verb = "tactics", .who = "left", .tactics = {.brain = true}}}));
  play.until(240);
  ASSERT_THAT(play.log, Contains("unit_died foe.0"));
  Play again(format_scene(play.stage.played(), "s.toml"), "");
  again.to_the_end();
  EXPECT_EQ(again.stage.world().hash(), play.stage.world().hash());
}

}  // namespace
}  // namespace maniple
