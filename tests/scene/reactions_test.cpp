#include <gmock/gmock.h>

#include <algorithm>
#include <string>

#include "scene/play.hpp"

namespace maniple {
namespace {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

// The hero is in the zone at ticks 31, 61 and 91.
constexpr std::string_view kThreeVisits = R"(zone = [{ name = "z", at = [8, 0, 8] }]
order = [
  { time = 1, do = "teleport", who = "hero", to = [8, 0, 8] },
  { time = 1.5, do = "teleport", who = "hero", to = [0, 0, 6] },
  { time = 2, do = "teleport", who = "hero", to = [8, 0, 8] },
  { time = 2.5, do = "teleport", who = "hero", to = [0, 0, 6] },
  { time = 3, do = "teleport", who = "hero", to = [8, 0, 8] },
]
[[on]]
event = "zone_entered"
order = [{ do = "move", who = "scout", to = [-6, 0, -9] }]
)";

std::vector<std::uint64_t> starts_until_the_end(Stage& stage) {
  std::vector<std::uint64_t> ticks;
  while (!stage.finished()) {
    stage.step();
    for (const SceneEvent& event : stage.events()) {
      if (event.event == "move_started") ticks.push_back(event.tick);
    }
  }
  return ticks;
}

std::vector<std::uint64_t> starts_with(const std::string& keys) {
  Play play(std::string(kThreeVisits) + keys);
  return starts_until_the_end(play.stage);
}

TEST(Reactions, GiveTheirOrdersBeforeTheNextStep) { EXPECT_THAT(starts_with(""), ElementsAre(32, 62, 92)); }

TEST(Reactions, HeedTheirTimesDelaysAndCounts) {
  EXPECT_THAT(starts_with("delay = 2"), ElementsAre(92, 122, 152));
  EXPECT_THAT(starts_with("once = true"), ElementsAre(32));
  EXPECT_THAT(starts_with("count = 2\nwho = 'hero'"), ElementsAre(32, 62));
  EXPECT_THAT(starts_with("after = 1.5\nby = 2.5"), ElementsAre(62));
}

TEST(Reactions, OrdersTakeTheFieldsOfTheirOwnEvent) {
  Play play(R"(marker = [{ name = "$m", at = [0, 0, 0] }]
order = [{ do = "move", who = "scout", to = [-6, 0, 4] }, { do = "move", who = "red", to = [2, 0, -6] }]
[[on]]
event = "move_ended"
who = "scout"
order = [
  { do = "teleport", who = "$who", to = "$$m" },
  { do = "walk", who = "hero", to = "$destination", delay = 0.5 },
]
[[expect]]
who = "hero"
at = [-6, 0, 4]
[[expect]]
who = "scout"
at = [0, 0, 0]
[[expect]]
who = "red"
at = [2, 0, -6]
within = 1)");
  play.to_the_end();
  EXPECT_THAT(play.states(), Each(Verdict::State::held));
}

TEST(Reactions, AnOrderThatNamesWhatIsNotThereIsRefused) {
  Play play(R"(group = [{ name = "late", time = 5 }]
order = [{ do = "move", who = "scout", to = [-6, 0, 1] }]
on = [{ event = "move_ended", order = [
  { do = "move", who = "scout", to = [0, 0, 0], owner = "late" },
  { do = "follow", who = "red", target = "$blocker" },
] }])");
  play.to_the_end();
  EXPECT_THAT(play.log, ElementsAre("move_started scout", "move_ended scout arrived",
                                    "order_refused scout absent", "order_refused red absent"));
}

TEST(Reactions, OneThatSetsItselfOffDoesSoOnceATick) {
  Play play(R"(order = [{ do = "move", who = "scout", to = [0, 0, 0] }]
on = [{ event = "move_started", order = [{ do = "move", who = "$who", to = "$destination" }] }])");
  play.until(50);
  EXPECT_EQ(std::ranges::count(play.log, "move_started scout"), 50);
}

TEST(Reactions, OneThatMultipliesItsEventsIsSwitchedOff) {
  Play play(R"(order = [{ do = "stop", who = "red.0" }]
on = [{ event = "order_refused", order = [{ do = "stop", who = "red.0" }, { do = "stop", who = "red.1" }] }])");
  play.until(20);
  EXPECT_EQ(play.log.back(), "order_refused runaway");
  EXPECT_THAT(play.stage.events(), testing::IsEmpty());
}

TEST(Reactions, GrantNoPerception) {
  // Both are told all that a scene can tell, with their backs to the player, who ends within reach but not
  // touching.
  Play play(R"(duration = 10
level.boxes = [{ min = [-12, -1, -12], max = [12, 0, 12] }]
profile.foe = { disposition = "hostile", field_of_view = 60 }
player = [{ name = "p", at = [-5, 0, 0] }]
unit = [
  { name = "eye", at = [0, 0, 0], facing = [-1, 0, 0], profile = "foe", role = "spotter", call_interval = 1 },
  { name = "hunter", at = [2, 0, 3], profile = "foe" },
  { name = "chief", at = [2, 0, -3], profile = "foe", role = "general" },
]
on = [{ event = "support_called", order = [
  { do = "conduct", who = "hunter", role = "pacifier" },
  { do = "grace", seconds = 0 },
  { do = "move", who = "chief", to = [6, 0, -3], facing = [1, 0, 0] },
  { do = "teleport", who = "$target", to = [1.05, 0, 3], delay = 3 },
] }]
)",
            "");
  play.to_the_end();
  EXPECT_THAT(play.log, Contains("support_called eye"));
  EXPECT_NEAR(play.body("p").position.x, 1.05F, 0.01);
  EXPECT_EQ(play.body("hunter").profile.role, Role::pacifier);
  EXPECT_THAT(play.log, Each(Not(HasSubstr("hunter"))));
  EXPECT_THAT(play.log, Not(Contains("support_called chief")));
  for (const std::string_view name : {"hunter", "chief"})
    EXPECT_THAT(play.stage.world().unit(play.stage.id_of(name))->sightings, testing::IsEmpty());
}

TEST(Reactions, WhatTheyOweAndHaveSpentIsInASnapshot) {
  Play play(std::string(kThreeVisits) + "delay = 2\ncount = 2");
  play.until(40);
  const std::string bytes = play.stage.snapshot();
  EXPECT_THAT(starts_until_the_end(play.stage), ElementsAre(92, 122));
  must(play.stage.resume(bytes));
  EXPECT_THAT(starts_until_the_end(play.stage), ElementsAre(92, 122));

  // One that begins only after the snapshot may be added, even in front. The others may not change.
  Scene edited = play.scene;
  edited.reactions.insert(edited.reactions.begin(), {.when = {.event = "zone_left", .after = 2},
                                                     .orders = {{.verb = "move", .who = "red"}}});
  Stage fresh = must(Stage::open(edited, play.level));
  must(fresh.resume(bytes));
  EXPECT_THAT(starts_until_the_end(fresh), ElementsAre(77, 92, 122));
  edited.reactions[1].delay = 1;
  const Status resumed = must(Stage::open(edited, play.level)).resume(bytes);
  ASSERT_FALSE(resumed);
  EXPECT_THAT(resumed.error().message, HasSubstr("the snapshot has: [[on]]"));
}

TEST(Reactions, WhatWasPlayedHasThemOnceAndReplays) {
  Play play(kThreeVisits);
  play.until(31);
  must(play.stage.give({{.verb = "move", .who = "scout", .move = {.to = {0, 0, 0}}}}));
  play.until(55);
  EXPECT_GT(play.body("scout").position.x, -4) << "an order given by hand has the last word";
  play.until(100);
  const Scene played = must(parse_scene(format_scene(play.stage.played(), "s.toml"), "s.toml"));
  EXPECT_EQ(played.orders.size(), play.scene.orders.size() + 1);
  Stage again = must(Stage::open(played, play.level));
  EXPECT_THAT(starts_until_the_end(again), ElementsAre(32, 32, 62, 92));
  EXPECT_EQ(again.world().hash(), play.stage.world().hash());
}

TEST(Reactions, MistakesAreFoundAtLoad) {
  const std::string stop = "order = [{ do = 'stop', who = 'scout' }]";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"event = 'stuned', " + stop, R"(event cannot be "stuned"; did you mean "stunned"?)"},
      {"event = 'stunned', traget = 'hero', " + stop,
       R"(unknown key "traget" in a reaction to stunned; did you mean "target"?)"},
      {"event = 'stunned', target = 'scout', " + stop, R"(target must name a player, and "scout" is a unit)"},
      {"event = 'stunned', delay = -1, " + stop, "delay must be from 0 to"},
      {"event = 'stunned', once = true, count = 2, " + stop, "once and count both say"},
      {"event = 'stunned'", "this reaction has no orders"},
      {"event = 'stunned', do = 'stop'",
       R"(a reaction to stunned takes no key "do"; put its orders in a list)"},
      {"event = 'stunned', order = [{ do = 'stop', who = 'scout', time = 2 }]",
       R"([[on.order]] takes no key "time")"},
      {"event = 'stunned', order = [{ do = 'stop', who = 'scuot' }]",
       R"(nothing is named "scuot"; did you mean "scout"?)"},
      {"event = 'stunned', order = [{ do = 'stop', who = '$traget' }]",
       R"(who cannot be "$traget", since stunned has no field "traget"; did you mean "$target"?)"},
      {"event = 'stunned', order = [{ do = 'walk', who = '$who', to = [0, 0, 0] }]",
       R"(who cannot be "$who", since in stunned that is never a player; use $target)"},
  };
  for (const auto& [keys, message] : cases) {
    const Result<Scene> scene = parse_scene(std::string(kOpening) + "on = [{ " + keys + " }]", "s.toml");
    ASSERT_FALSE(scene) << keys;
    EXPECT_THAT(scene.error().message,
                testing::AllOf(testing::StartsWith("s.toml:6: " + message), Not(HasSubstr("\n"))));
  }
}

}  // namespace
}  // namespace maniple
