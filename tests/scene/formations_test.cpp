// Formations as a scene orders and reports them.
#include <gmock/gmock.h>

#include <cmath>
#include <string>
#include <vector>

#include "scene/play.hpp"

namespace maniple {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::IsSupersetOf;

/// Ten guards in a row west of the hero, of whom the last four are a group.
std::string yard(std::string_view more_units = "") {
  std::string text = R"(duration = 12
level = { cell = 0.2, boxes = [{ min = [-12, -1, -12], max = [12, 0, 12] }] }
player = [{ name = "hero", at = [1, 0, 2] }]
marker = [{ name = "well", at = [4, 0, -4], facing = [0, 0, 1] }]
group = [{ name = "reserve" }]
unit = [)";
  for (int i = 0; i < 10; ++i) {
    text += "{ name = 'g" + std::to_string(i) + "', at = [" + (i < 6 ? "-5" : "-9") + ", 0, " +
            std::to_string(i - 5) + (i < 6 ? "] }," : "], group = 'reserve' },");
  }
  return text + std::string(more_units) + "]\n";
}

/// Keeps the events of formations, and refusals, whole and as lines.
struct Drill : Play {
  explicit Drill(std::string_view rest, std::string_view more_units = "") : Play(rest, yard(more_units)) {}

  void play_to(double seconds) {
    while (stage.world().tick() < scene.tick_at(seconds)) {
      stage.step();
      for (const SceneEvent& event : stage.events()) note(event);
    }
  }

  void note(const SceneEvent& event) {
    if (event.text("name").empty() && event.event != "order_refused") return;
    events.push_back(event);
    std::string& line = log.emplace_back(event.event);
    for (const std::string_view key : {"name", "who", "reason"}) {
      if (!event.text(key).empty()) line += ' ' + std::string(event.text(key));
    }
  }

  FormationInfo formation(std::string_view name) const {
    return must(stage.world().formation(stage.id_of(name)));
  }

  std::vector<SceneEvent> events;
};

std::vector<SceneSlot> slots_in(const SceneEvent& event) {
  for (const auto& [key, value] : event.fields) {
    if (key == "slots") return std::get<std::vector<SceneSlot>>(value);
  }
  return {};
}

float apart(Vec3 a, Vec3 b) { return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z); }

TEST(SceneFormations, ARingIsReportedUnderItsNameFromSummonsToRelease) {
  Drill drill(R"(order = [{ do = "form", name = "trap", around = "hero", count = 6, radius = 1.2 },
  { time = 8, do = "release", name = "trap" }]
expect = [{ event = "containment_confirmed", name = "trap", pattern = "ring", target = "hero", count = 1 },
  { event = "unit_released", owner = "trap", count = 6 }, { event = "formation_released", reason = "expired" }])");
  drill.play_to(12);
  ASSERT_THAT(drill.log, ElementsAre("formation_accepted trap", "formation_established trap",
                                     "containment_confirmed trap", "formation_released trap released"));
  const std::vector<SceneSlot> slots = slots_in(drill.events[1]);
  EXPECT_EQ(slots.size(), 6U);
  for (const SceneSlot& slot : slots) {
    EXPECT_NEAR(apart(slot.at, {1, 0, 2}), 1.2, 0.02);
    EXPECT_LE(apart(slot.at, drill.body(slot.who).position), 0.13) << slot.who;
  }
  using enum Verdict::State;
  EXPECT_THAT(drill.states(), ElementsAre(held, held, failed));
}

TEST(SceneFormations, AMarkerGivesTheCentreAndTheFacingAndAGroupTheUnits) {
  Drill drill(R"(order = [{ do = "form", name = "f", pattern = "cross4", at = "well", group = "reserve" }])");
  drill.play_to(0.1);
  const FormationInfo info = drill.formation("f");
  EXPECT_LT(apart(info.centre, {4, 0, -4}), 0.01);
  EXPECT_LT(apart(info.facing, {0, 0, 1}), 0.01);
  std::vector<std::string_view> members;
  members.reserve(info.slots.size());
  for (const SlotInfo& slot : info.slots) members.push_back(drill.stage.name_of(slot.who));
  EXPECT_THAT(members, testing::UnorderedElementsAre("g6", "g7", "g8", "g9"));
}

TEST(SceneFormations, ANameIsFreeAgainOnceItsFormationHasEnded) {
  Drill drill(R"(order = [{ do = "form", name = "f", around = "hero", count = 11 },
  { time = 0.1, do = "release", name = "f" },
  { time = 0.2, do = "form", name = "f", around = "hero" },
  { time = 0.3, do = "form", name = "f", around = "hero", pattern = "wall" },
  { time = 0.4, do = "release", name = "f" },
  { time = 0.4, do = "form", name = "f", around = "hero", pattern = "search_line" },
  { time = 0.5, do = "advance", name = "f", to = "well" }])");
  drill.play_to(0.6);
  EXPECT_THAT(drill.log,
              ElementsAre("formation_failed f too_few", "order_refused f removed", "formation_accepted f",
                          "order_refused f in_use", "formation_released f released", "formation_accepted f",
                          "order_refused f not_established"));
  EXPECT_EQ(drill.formation("f").pattern, Pattern::search_line);
}

TEST(SceneFormations, AReactionAdvancesTheLineThatWasEstablished) {
  Drill drill(
      R"(order = [{ do = "form", name = "line", pattern = "search_line", count = 3, at = [-1, 0, -4] }]
on = [{ event = "formation_established", once = true, order = [
  { do = "advance", name = "$name", to = "well", speed = 3 }] }]
expect = [{ event = "formation_established", name = "line", count = 2 }])");
  drill.play_to(12);
  EXPECT_THAT(drill.states(), ElementsAre(Verdict::State::held));
  EXPECT_LT(apart(drill.formation("line").centre, {4, 0, -4}), 0.05);
}

TEST(SceneFormations, AConditionalEscapeOpensAndShutsOnOrders) {
  Drill drill(R"(order = [{ do = "form", name = "f", around = "hero", escape = "conditional" },
  { time = 6, do = "open_way", name = "f" }, { time = 8, do = "open_way", name = "f", way = "none" }])");
  drill.play_to(7.9);
  EXPECT_EQ(drill.formation("f").open_way, Way::front);
  EXPECT_THAT(drill.log, Contains("containment_confirmed f"));
  EXPECT_EQ(drill.log.back(), "containment_open f escape");
  drill.play_to(12);
  EXPECT_EQ(drill.log.back(), "containment_confirmed f");
}

TEST(SceneFormations, OwnSlotsReplaceThePatternsAndAnEmptyOneIsNotListed) {
  Drill drill(R"([[order]]
do = "form"
name = "f"
around = "hero"
facing = [0, 0, 1]
group = "reserve"
slots = [{ forward = 2, right = 0 }, { forward = 0, right = 3, heading = 90 }, { forward = -2, right = 0 },
  { forward = 0, right = -3 }, { forward = 5, right = 0, required = false }])");
  drill.play_to(8);
  ASSERT_THAT(drill.log,
              ElementsAre("formation_accepted f", "formation_established f", "containment_open f gap"));
  const std::vector<SceneSlot> slots = slots_in(drill.events[1]);
  ASSERT_EQ(slots.size(), 4U);
  EXPECT_LT(apart(slots[1].at, {-2, 0, 2}), 0.01);
  EXPECT_LT(apart(drill.body(slots[1].who).facing, {-1, 0, 0}), 0.05);
}

constexpr std::string_view kSpotter =
    R"({ name = "eye", at = [8, 0, 2], facing = [-1, 0, 0], operation = "stationary", )"
    R"(disposition = "hostile", role = "spotter", call_interval = 2, )"
    R"(support_pattern = "cross4", support_radius = 2, shield = 1 })";

TEST(SceneFormations, ACallForSupportSummonsOneThatIsNamedAfterItsCaller) {
  Drill drill(R"(order = [{ time = 1.5, do = "release", name = "eye.support" }]
expect = [{ event = "formation_accepted", name = "eye.support", caller = "eye", pattern = "cross4", count = 2 }])",
              kSpotter);
  drill.play_to(12);
  EXPECT_THAT(drill.log,
              IsSupersetOf({"formation_released eye.support released", "formation_established eye.support"}));
  EXPECT_THAT(drill.states(), ElementsAre(Verdict::State::held));
  EXPECT_NEAR(apart(drill.formation("eye.support").slots.at(0).at, {1, 0, 2}), 2, 0.02);
  EXPECT_EQ(drill.body("eye").profile.shield, 1);
}

TEST(SceneFormations, ASecondOfTheSameCallerIsNumbered) {
  Drill drill("", kSpotter);
  drill.play_to(1);
  must(drill.stage.add({.kind = ActorKind::player, .name = "thief", .def = {.at = {5, 0, 0}}}));
  drill.play_to(4);
  EXPECT_THAT(drill.log,
              IsSupersetOf({"formation_accepted eye.support", "formation_accepted eye.support.2"}));
  must(drill.stage.give({{.verb = "release", .who = "eye.support.2"}}));
}

TEST(SceneFormations, AReactionFormsWhereItsEventHappened) {
  Drill drill(R"(on = [{ event = "formation_failed", once = true, order = [
  { do = "form", name = "$name", at = "$destination", count = 3 }] }]
order = [{ do = "form", name = "f", at = [3, 0, 5], count = 30 }])");
  drill.play_to(0.2);
  EXPECT_LT(apart(drill.formation("f").centre, {3, 0, 5}), 0.01);
}

TEST(SceneFormations, SlotsAreInTheScenesMetresWhateverTheHostsSpace) {
  Drill drill(
      R"(order = [{ do = "form", name = "f", pattern = "wall", count = 1, radius = 2, at = [3, 0, 5], facing = [0, 0, -1] }])");
  drill.stage =
      must(Stage::open(drill.scene, drill.level, {.space = {100, Up::z, Handedness::left, Pivot::centre}}));
  drill.play_to(6);
  ASSERT_GE(drill.events.size(), 2U);
  EXPECT_LT(apart(slots_in(drill.events[1]).at(0).at, {3, 0, 3}), 0.01);
}

TEST(SceneFormations, OrdersGivenLiveAreSavedAndResumedWithTheirNames) {
  Drill drill("");
  const Order form = {
      .verb = "form",
      .who = "f",
      .target = "hero",
      .form = {.pattern = Pattern::horseshoe, .facing = {0, 0, 1}, .assembly = Assembly::balanced}};
  Order clash = form;
  clash.who = "hero";
  EXPECT_FALSE(drill.stage.give({form, clash}));
  EXPECT_THAT(drill.stage.scene().orders, IsEmpty());
  must(drill.stage.give({form, {.verb = "release", .who = "f"}, form}));
  drill.play_to(1);

  const Scene saved = must(parse_scene(format_scene(drill.stage.played(), "s.toml"), "s.toml"));
  Stage again = must(Stage::open(saved, drill.level));
  while (!again.finished()) again.step();
  EXPECT_EQ(again.world().hash(), drill.stage.world().hash());

  Stage resumed = must(Stage::open(saved, drill.level));
  must(resumed.resume(drill.stage.snapshot()));
  EXPECT_EQ(must(resumed.world().formation(resumed.id_of("f"))).pattern, Pattern::horseshoe);
}

}  // namespace
}  // namespace maniple
