// Conduct, zones, chargers, markers and groups in a scene, and the orders that go with them.
#include <gmock/gmock.h>

#include <string>

#include "scene/events.hpp"
#include "scene/messages.hpp"
#include "scene/play.hpp"

namespace maniple {
namespace {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kFloor = "level.boxes = [{ min = [-12, -1, -12], max = [12, 0, 12] }]\n";

constexpr std::string_view kEveryKey = R"(format = 1
seed = 0
duration = 60
tick_rate = 30

[level]
file = "keep.glb"

[profile."hunter"]
operation = "roaming"
disposition = "hostile"
role = "pacifier"
patience = 1
warm_up = 2
idle_weight = 0
roam_weight = 4
observe_weight = 5
dock_weight = 6
pause = 7
dock_time = 8
roam_speed = 9
roam_radius = 11
roam_minimum = 12
sight_range = 13
field_of_view = 14
direct_sight = false
call_interval = 15
repath_distance = 16
stun_reach = 1.5
stun_time = 18

[[zone]]
name = "yard"
at = [1, 2, 3]
facing = [0, 0, 1]
length = 4
width = 5
height = 6

[[charger]]
name = "bay"
time = 2
at = [1, 0, 1]
facing = [0, 0, -1]

[[marker]]
name = "post"
at = [2, 0, 2]

[[group]]
name = "crew"

[[unit]]
name = "a"
at = [0, 0, 0]
zone = "yard"
group = "crew"
home = [3, 0, 3]
profile = "hunter"
operation = "detailed"
roam_weight = 1

[[player]]
name = "p"
at = [5, 0, 0]
profile = "hunter"

[[order]]
do = "reserve"
who = "crew"
nearest_to = "p"
zone = "yard"
group = "crew"
count = 2

[[order]]
do = "move"
who = "a"
to = "post"
owner = "crew"

[[order]]
do = "release"
name = "crew"

[[order]]
do = "grace"
seconds = 2.5

[[order]]
do = "conduct"
who = "a"
profile = "hunter"
role = "standard"
idle_weight = 3

[[on]]
event = "target_seen"
who = "a"
count = 2
after = 1
by = 90
delay = 0.5

[[on.order]]
do = "follow"
who = "$who"
target = "$target"

[[on.order]]
delay = 2
do = "move"
who = "a"
to = "$destination"

[[expect]]
event = "docked"
charger = "bay"
)";

std::string mistakes_in(std::string_view rest) {
  const Result<Scene> scene = parse_scene(std::string(kOpening) + std::string(rest), "s.toml");
  return scene ? "" : scene.error().message;
}

UnitInfo unit_of(const Play& play, std::string_view name) {
  return must(play.stage.world().unit(play.stage.id_of(name)));
}

TEST(EcosystemKeys, AreWrittenBackAsTheyWereRead) {
  EXPECT_EQ(format_scene(must(parse_scene(kEveryKey, "s.toml")), "s.toml"), kEveryKey);
}

TEST(EcosystemKeys, EachReachesTheFieldOfItsName) {
  const Scene scene = must(parse_scene(kEveryKey, "s.toml"));
  Profile expected = {.operation = Operation::roaming,
                      .disposition = Disposition::hostile,
                      .role = Role::pacifier,
                      .patience = 1,
                      .warm_up = 2,
                      .idle_weight = 0,
                      .roam_weight = 4,
                      .observe_weight = 5,
                      .dock_weight = 6,
                      .pause = 7,
                      .dock_time = 8,
                      .roam_speed = 9,
                      .roam_radius = 11,
                      .roam_minimum = 12,
                      .sight_range = 13,
                      .field_of_view = 14,
                      .direct_sight = false,
                      .call_interval = 15,
                      .repath_distance = 16,
                      .stun_reach = 1.5F,
                      .stun_time = 18};
  EXPECT_EQ(scene.profiles[0].profile, expected);
  expected.operation = Operation::detailed;
  expected.roam_weight = 1;
  EXPECT_EQ(scene.actors[0].def.profile, expected);
  EXPECT_EQ(scene.actors[1].def.profile, PlayerDef{}.profile);
}

TEST(EcosystemKeys, AUnitThatNamesNoOperationIsDetailedAndStaysSo) {
  Play play("");
  play.to_the_end();
  EXPECT_EQ(play.body("scout").profile.operation, Operation::detailed);
  EXPECT_THAT(play.log, testing::IsEmpty());
  EXPECT_THAT(format_scene(play.stage.played(), "s.toml"), Not(HasSubstr("operation")));
}

TEST(EcosystemKeys, WordsMayBeInAnyCaseAndSoldiersTakeThem) {
  const Play play(
      R"(squad = [{ name = "s", count = 2, at = [0, 0, 0], role = "Blocker", disposition = "HOSTILE" }])",
      kFloor);
  EXPECT_EQ(play.body("s.1").profile.role, Role::blocker);
  EXPECT_EQ(play.body("s.1").profile.disposition, Disposition::hostile);
}

TEST(EcosystemKeys, EveryKindOfEventHasItsFields) {
  std::vector<std::string> kinds = scene::enumerator_names<EventKind>();
  kinds.emplace_back("speech");
  EXPECT_THAT(scene::event_names(), testing::UnorderedElementsAreArray(kinds));
}

TEST(EcosystemKeys, MistakesNameTheirLineCauseAndFix) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"profile.x.operation = 'roming'", R"(operation cannot be "roming"; did you mean "roaming"?)"},
      {"profile.x.roam_raduis = 3",
       R"(unknown key "roam_raduis" in profile "x"; did you mean "roam_radius"?)"},
      {"profile.x.direct_sight = 'no'", R"(direct_sight must be true or false, not the text "no")"},
      {"profile.x.idle_weight = -1", "idle_weight is -1; it must be from 0 to 1000"},
      {"zone = [{ name = 'z', at = [0, 0, 0], width = 0 }]", "width is 0; it must be from 0.01 to 10000 m"},
      {"marker = [{ name = 'hero', at = [0, 0, 0] }]", R"(the name "hero" is taken by the player on line 4)"},
      {"group = [{ name = 'g', members = ['scout'] }]",
       R"([[group]] takes no key "members"; give each [[unit]])"},
      {"order = [{ do = 'move', who = 'scout', to = 'heor' }]",
       R"(nothing is named "heor"; did you mean "hero"?)"},
      {"order = [{ do = 'stop', who = 'scout', owner = 'red' }]",
       R"(owner must name a group, and "red" is a squad)"},
      {"order = [{ do = 'release', name = 'hero' }]",
       R"("hero" is a player, which takes no "release" order)"},
      {"order = [{ do = 'grace', seconds = -1 }]", "seconds must be from 0 to"},
      {"order = [{ do = 'grace' }]", R"(the order "grace" needs the key "seconds")"},
      {"order = [{ do = 'conduct', who = 'scout' }]", "this order changes nothing; give it a profile"},
      {"order = [{ do = 'conduct', who = 'scout', profile = 'x' }]", R"(no profile is named "x")"},
      {"order = [{ do = 'conduct', who = 'scout', speed = 2 }]",
       R"(the order "conduct" takes no key "speed")"},
      {"order = [{ do = 'conduct', who = 'scout', pause = 0 }]", "pause is 0; it must be from 0.1 to 3600 s"},
      {"expect = [{ event = 'docked', charger = 'hero' }]",
       R"(charger must name a charger, and "hero" is a player)"},
  };
  for (const auto& [text, message] : cases)
    EXPECT_THAT(mistakes_in(text),
                testing::AllOf(testing::StartsWith("s.toml:6: " + message), Not(HasSubstr("\n"))));
}

TEST(EcosystemKeys, APlayerHasNoConductAndAUnitsZoneMustBeThere) {
  const Result<Scene> scene =
      parse_scene(std::string(kFloor) + R"(player = [{ name = "p", at = [0, 0, 0], role = "spotter" }]
zone = [{ name = "z", at = [0, 0, 0], time = 2 }]
unit = [{ name = "u", at = [0, 0, 0], zone = "z" }])",
                  "s.toml");
  ASSERT_FALSE(scene);
  EXPECT_THAT(scene.error().message,
              HasSubstr(R"(:2: [[player]] takes no key "role"; a player does nothing by itself)"));
  EXPECT_THAT(scene.error().message, HasSubstr(R"(:4: "u" enters at 0 s, but its zone "z" only at 2 s)"));
}

TEST(EcosystemOrders, AGroupOwnsWhatItReservesUntilItReleasesIt) {
  Play play(R"(group = [{ name = "crew" }]
marker = [{ name = "post", at = [-6, 0, 4], facing = [-1, 0, 0] }]
order = [
  { do = "reserve", who = "crew", nearest_to = "post" },
  { do = "reserve", who = "crew", nearest_to = [0, 0, 0] },
  { do = "move", who = "scout", to = [5, 0, 0] },
  { do = "move", who = "scout", to = "post", owner = "crew" },
  { time = 4, do = "release", name = "crew" },
  { time = 4, do = "stop", who = "scout", owner = "crew" },
]
expect = [{ event = "move_ended", owner = "crew" }, { who = "scout", at = [-6, 0, 4] }])");
  play.to_the_end();
  EXPECT_THAT(play.log,
              ElementsAre("unit_reserved scout", "order_refused crew too_few", "order_refused scout reserved",
                          "move_started scout", "move_ended scout arrived", "unit_released scout",
                          "order_refused scout not_reserved"));
  EXPECT_THAT(play.states(), Each(Verdict::State::held));
  EXPECT_NEAR(play.body("scout").facing.x, -1, 0.01);
}

TEST(EcosystemOrders, ConductChangesJustItsKeysUnlessItNamesAProfile) {
  Play play(R"(profile.calm = { pause = 9, radius = 2 }
order = [
  { do = "conduct", who = "scout", role = "general", sight_range = 5 },
  { time = 1, do = "conduct", who = "scout", role = "standard" },
  { time = 2, do = "conduct", who = "scout", profile = "calm", stun_time = 1 },
  { time = 2, do = "conduct", who = "red", profile = "calm" },
])");
  play.until(1);
  EXPECT_EQ(play.body("scout").profile, (Profile{.role = Role::general, .sight_range = 5}));
  play.until(31);
  EXPECT_EQ(play.body("scout").profile, Profile{.sight_range = 5});
  play.until(61);
  EXPECT_EQ(play.body("scout").profile, (Profile{.pause = 9, .stun_time = 1}));
  EXPECT_EQ(play.body("red.1").profile, Profile{.pause = 9});
}

TEST(EcosystemOrders, NobodyRoamsDuringAGrace) {
  Play play(
      R"(order = [{ do = "conduct", who = "scout", operation = "roaming" }, { do = "grace", seconds = 30 }])");
  play.until(900);
  EXPECT_THAT(play.log, testing::IsEmpty());
  play.until(1800);
  EXPECT_THAT(play.log, Contains("move_started scout"));
}

constexpr std::string_view kPlaces = R"(duration = 30
zone = [{ name = "z", at = [5, 0, 4], length = 8, width = 6 }]
charger = [{ name = "c", at = [7, 0, 5], facing = [0, 0, -1], time = 1 }]
marker = [{ name = "m", at = [2, 0, 2] }]
group = [{ name = "g" }]
unit = [{ name = "u", at = [4, 0, 5], zone = "z", group = "g", home = [6, 0, 4], dock_weight = 9 }]
player = [{ name = "p", at = [-4, 0, 0] }]
order = [
  { do = "walk", who = "p", to = "m" },
  { time = 20, do = "remove", who = "c" },
  { time = 21, do = "remove", who = "z" },
  { time = 21, do = "remove", who = "g" },
  { time = 21, do = "remove", who = "m" },
  { time = 22, do = "teleport", who = "p", to = "m" },
]
expect = [
  { event = "zone_entered", who = "p", zone = "z", count = 1 },
  { event = "docked", who = "u", charger = "c", after = 1, count = 1 },
  { who = "u", at = [7, 0, 5], time = 19 },
  { event = "undocked", charger = "c", after = 20 },
  { event = "zone_left", zone = "z", after = 21 },
  { event = "order_refused", who = "p", reason = "removed" },
  { who = "p", at = [2, 0, 2] },
])";

TEST(EcosystemPlaces, ComeAndGoInAnySpace) {
  Play play(kPlaces, kFloor);
  EXPECT_EQ(unit_of(play, "u").zone, play.stage.id_of("z"));
  EXPECT_EQ(unit_of(play, "u").group, play.stage.id_of("g"));
  EXPECT_EQ(unit_of(play, "u").home, (Vec3{6, 0, 4}));
  for (const Space& space : {Space{}, Space{100, Up::z, Handedness::left, Pivot::centre}}) {
    Stage stage = must(Stage::open(play.scene, play.level, {.space = space}));
    while (!stage.finished()) stage.step();
    for (const Verdict& verdict : stage.verdicts())
      EXPECT_EQ(verdict.state, Verdict::State::held) << verdict.message;
  }
}

}  // namespace
}  // namespace maniple
