// What holds a subject, what does not, and the ways out that are left on purpose.
#include <gmock/gmock.h>

#include <algorithm>

#include "formations/trap.hpp"

namespace maniple::test {
namespace {

constexpr Vec3 kOutside = {10, 0, 0};

/// Five units in a half circle, open to the east, where the site has something 0.6 m away.
std::string half_cage(Trap& trap, float jump = 0) {
  trap.muster(5);
  std::vector<SlotDef> slots;
  for (int i = 0; i < 5; ++i) {
    const float angle = 1.5708F + static_cast<float>(i) * 0.7854F;
    slots.push_back({1.6F * std::cos(angle), 1.6F * std::sin(angle)});
  }
  trap.form({.slots = slots, .jump = jump});
  return trap.verdict();
}

Site beside(const Box& box) { return {.boxes = {slab(-20, 20, -20, 20), box}, .cell = 0.1F}; }

TEST(Containment, AnOpenAnswerGivesTheWidestGapsPlaceAndWidth) {
  Trap trap;
  trap.muster(5);
  trap.form({.slots = {{1.2F, 1}, {0, 1.5F}, {-1.3F, 0}, {0, -1.5F}, {1.2F, -1.2F}}});
  ASSERT_EQ(trap.verdict(), "gap");
  const Event open = trap.heard(EventKind::containment_open).back();
  EXPECT_NEAR(open.width, 1.4F, 0.1F);
  EXPECT_LT(apart(open.destination, {1.2F, 0, -0.1F}), 0.1F);
  EXPECT_TRUE(trap.reaches(kOutside));
  EXPECT_EQ(trap.answer(), "subject_away");
}

TEST(Containment, DependsOnTheSubjectsSize) {
  for (const auto& [radius, expected] : {std::pair(0.2F, "gap"), {0.35F, "contained"}}) {
    Trap trap(field(24), {.profile = {.radius = radius}});
    trap.muster(8);
    trap.form({.count = 8, .radius = 1.8F});
    EXPECT_EQ(trap.verdict(), expected);
    EXPECT_EQ(trap.reaches({9.24F, 0, 3.83F}), radius < 0.3F);
  }
}

TEST(Containment, ShieldsAreSolidWhileTheyAreOn) {
  Trap trap;
  trap.muster(8, {.shield = 1.6F});
  trap.form({.count = 8, .radius = 2.4F});
  ASSERT_EQ(trap.verdict(), "contained");
  EXPECT_EQ(std::ranges::count(trap.info().slots, 1.6F, &SlotInfo::shield), 8);
  EXPECT_FALSE(trap.reaches({9.24F, 0, 3.83F}));
  EXPECT_TRUE(trap.heard(EventKind::containment_open).empty());
  ASSERT_TRUE(trap->release(trap.formation));
  EXPECT_TRUE(trap.reaches({9.24F, 0, 3.83F}));
}

TEST(Containment, APasserByGoesRoundARingOfShields) {
  for (const int count : {6, 16, 32}) {
    const float radius = 0.43F * static_cast<float>(count);
    for (const float aside : {0.0F, 1.0F, 2.2F}) {
      SCOPED_TRACE(testing::Message() << count << " units, " << aside << " m aside");
      Trap trap;
      trap.muster(count, {.shield = 2.6F});
      trap.form({.count = count, .radius = radius});
      ASSERT_EQ(trap.verdict(), "contained");
      const Id passer = trap.unit({radius + 4, 0, aside});
      EXPECT_EQ(trap.finish(trap.move(passer, {.to = {-radius - 4, 0, -1}}), 25), "arrived");
    }
  }
}

TEST(Containment, AWallIsABoundary) {
  Trap trap(beside(wall(0.6F, 1, -6, 6)));
  EXPECT_EQ(half_cage(trap), "contained");
}

TEST(Containment, ADropIsNone) {
  Trap trap({.boxes = {slab(-20, 0.6F, -20, 20), slab(0.6F, 20, -20, 20, -3)}, .cell = 0.1F});
  EXPECT_THAT(half_cage(trap), testing::AnyOf("drop", "gap"));
}

TEST(Containment, AWallMustBeHigherThanTheSubjectCanStepOrJump) {
  for (const auto& [height, jump, holds] :
       {std::tuple(0.3F, 0.0F, false), {1.1F, 0.0F, true}, {1.1F, 1.2F, false}, {2.5F, 1.2F, true}}) {
    Trap trap(beside({{0.6F, 0, -6}, {1, height, 6}}));
    EXPECT_EQ(half_cage(trap, jump) == "contained", holds) << height << " m, and a jump of " << jump;
  }
}

TEST(Containment, UnitsThatTheSubjectCanJumpHoldNobody) {
  Trap trap;
  trap.muster(8, {.height = 1});
  trap.form({.jump = 1.2F});
  EXPECT_EQ(trap.verdict(), "gap");
}

TEST(Containment, AHoleOrALinkInsideIsAWayOut) {
  Trap trap({.boxes = {slab(-20, 0.8F, -20, 20), slab(1.8F, 20, -20, 20), slab(0.8F, 1.8F, -20, -0.5F),
                       slab(0.8F, 1.8F, 0.5F, 20)},
             .cell = 0.1F});
  trap.muster(16);
  trap.form({.count = 16, .radius = 3});
  EXPECT_EQ(trap.verdict(), "drop");

  Trap flat;
  flat.muster(8);
  flat.form({});
  ASSERT_EQ(flat.verdict(), "contained");
  const Id vent = *flat->add_link({.from = {0.3F, 0, 0}, .to = kOutside});
  EXPECT_EQ(flat.verdict(1), "link");
  ASSERT_TRUE(flat->remove(vent));
  EXPECT_EQ(flat.verdict(1), "contained");
}

TEST(Containment, IsCheckedAgainAsADoorOpensAndTheWorldGoes) {
  Trap trap(field(24));
  const Id door =
      *trap->add_obstacle({.volume = {.at = {0.8F, 0, 0}, .length = 0.4F, .width = 8, .height = 3}});
  ASSERT_EQ(half_cage(trap), "contained");
  ASSERT_TRUE(trap->set_open(door, true));
  EXPECT_EQ(trap.verdict(0.05F), "gap");
  ASSERT_TRUE(trap->set_open(door, false));
  EXPECT_EQ(trap.verdict(0.05F), "contained");
  ASSERT_TRUE(trap->unload({{0.5F, -5, -9}, {9, 5, 9}}));
  EXPECT_THAT(trap.verdict(0.05F), testing::AnyOf("unknown_terrain", "gap", "unit_off_slot", "subject_away"));
}

TEST(Containment, LapsesWhileAUnitIsOffItsSlot) {
  Trap trap;
  trap.muster(8);
  trap.form({});
  ASSERT_EQ(trap.verdict(), "contained");
  ASSERT_TRUE(trap->teleport(trap.members()[3], kOutside));
  EXPECT_EQ(trap.verdict(0.05F), "unit_off_slot");
  EXPECT_EQ(trap.verdict(8), "contained");
}

TEST(Containment, ASubjectOnAnotherFloorIsNotInIt) {
  Trap trap(deck(), {.at = {0, 3, 0}});
  trap.muster(8, kMachine, {-9, 0, 0});
  trap.form({.at = Vec3{}});
  EXPECT_EQ(trap.verdict(), "subject_away");
}

TEST(Containment, NoPushingBreaksASealedCage) {
  Trap trap(field(24), {.profile = {.radius = 0.35F, .speed = 30}});
  trap.muster(8);
  trap.form({.count = 8, .radius = 1.82F});
  ASSERT_EQ(trap.verdict(), "contained");
  for (int turn = 0; turn < 48; ++turn) {
    const float angle = static_cast<float>(turn) * 0.9163F;
    ASSERT_FALSE(trap.reaches({10 * std::cos(angle), 0, 10 * std::sin(angle)}, 0.5F));
  }
  EXPECT_TRUE(trap.heard(EventKind::containment_open).empty());
}

class EachClosedPattern : public testing::TestWithParam<std::tuple<int, float>> {
 protected:
  EachClosedPattern() : trap(field(24), {.profile = {.radius = std::get<1>(GetParam()), .speed = 4}}) {
    trap.muster(16, {.shield = 1});
  }

  std::string form(Escape escape) {
    trap.form({.pattern = static_cast<Pattern>(std::get<0>(GetParam())), .escape = escape, .escape_time = 2});
    return trap.verdict();
  }

  Trap trap;
};

TEST_P(EachClosedPattern, AGuaranteedGapLetsTheSubjectOut) {
  EXPECT_EQ(form(Escape::gap), "escape");
  EXPECT_TRUE(trap.reaches(kOutside));
}

TEST_P(EachClosedPattern, AnOpenFunnelDoesToo) {
  EXPECT_EQ(form(Escape::funnel), "escape");
  EXPECT_TRUE(trap.reaches(kOutside));
}

TEST_P(EachClosedPattern, AWeakLinkGivesWayOnlyToPressure) {
  EXPECT_EQ(form(Escape::weak_link), "escape");
  EXPECT_FALSE(trap.reaches({-10, 0, 0}, 3));
  EXPECT_EQ(trap.info().open_way, Way::none);
  EXPECT_TRUE(trap.reaches(kOutside, 8));
  EXPECT_TRUE(trap.heard(EventKind::containment_confirmed).empty());
}

TEST_P(EachClosedPattern, ADelayedClosureSealsLate) {
  EXPECT_EQ(form(Escape::delayed), "escape");
  EXPECT_FALSE(trap.await(EventKind::containment_confirmed, 1.3F));
  EXPECT_TRUE(trap.await(EventKind::containment_confirmed, 5));
  EXPECT_FALSE(trap.reaches(kOutside));
}

TEST_P(EachClosedPattern, ADegradingOneOpensAndThenGoes) {
  EXPECT_EQ(form(Escape::degrading), "contained");
  EXPECT_EQ(trap.verdict(2.2F), "escape");
  EXPECT_TRUE(trap.reaches(kOutside));
  EXPECT_EQ(trap.verdict(), "degraded");
  EXPECT_EQ(trap.reserved(), 0);
}

TEST_P(EachClosedPattern, AConditionalReleaseWaitsForTheGame) {
  EXPECT_EQ(form(Escape::conditional), "contained");
  EXPECT_FALSE(trap.reaches(kOutside));
  ASSERT_TRUE(trap->open_way(trap.formation, Way::front));
  EXPECT_EQ(trap.verdict(0.1F), "escape");
  EXPECT_TRUE(trap.reaches(kOutside));
}

INSTANTIATE_TEST_SUITE_P(Escapes, EachClosedPattern,
                         testing::Combine(testing::Range(0, 6), testing::Values(0.2F, 0.7F)));

TEST(Escapes, ALaneIsNeverLaidIntoAWall) {
  Trap trap(beside(wall(2.6F, 3, -9, 9)));
  trap.muster(8);
  trap.form({.escape = Escape::gap});
  ASSERT_EQ(trap.verdict(), "escape");
  const Containment open = trap.info().containment;
  EXPECT_GT(open.width, 0.7F);
  trap.reaches({3 * open.way_out.x, 0, 3 * open.way_out.z});
  EXPECT_GT(apart(trap.at(trap.subject), {}), 4);
}

TEST(Airlocks, TheEndsOpenInTurn) {
  Trap trap;
  trap.muster(16);
  trap.form({.pattern = Pattern::airlock});
  ASSERT_EQ(trap.verdict(), "contained");
  const std::vector<SlotInfo> shut = trap.info().slots;
  ASSERT_TRUE(trap->open_way(trap.formation, Way::back));
  EXPECT_FALSE(trap.reaches(kOutside, 2));
  EXPECT_TRUE(trap.reaches({-10, 0, 0}));
  EXPECT_TRUE(trap.reaches({}));
  ASSERT_TRUE(trap->open_way(trap.formation, Way::front));
  const auto is_open = [&](float side) {
    return std::ranges::any_of(shut, [&](const SlotInfo& slot) {
      return slot.at.x * side > 0 && apart(trap.at(slot.who), slot.at) > 0.13F;
    });
  };
  for (int tick = 0; tick < 120; ++tick) {
    trap.step();
    ASSERT_FALSE(is_open(1) && is_open(-1));
  }
  EXPECT_TRUE(trap.reaches(kOutside));
}

TEST(Advances, AnEscortTakesItsSubjectAlongAndSealsAgain) {
  Trap trap;
  trap.muster(10);
  trap.form({.pattern = Pattern::escort_cage});
  ASSERT_EQ(trap.verdict(), "contained");
  ASSERT_TRUE(trap->advance(trap.formation, {12, 0, 3}));
  EXPECT_EQ(trap.verdict(0.1F), "advancing");
  while (trap.info().state != FormationState::established && trap.seconds() < 30) {
    ASSERT_TRUE(trap->walk(trap.subject, trap.info().centre));
    trap.step();
    for (const Id unit : trap.members()) ASSERT_LT(apart(trap.at(unit), trap.at(trap.subject)), 3.5F);
  }
  EXPECT_EQ(trap.answer(), "contained");
  EXPECT_LT(apart(trap.info().centre, {12, 0, 3}), 0.01F);
  EXPECT_TRUE(trap.heard(EventKind::formation_halted).empty());
  EXPECT_LT(trap.reversals(), 1);
}

TEST(Advances, AnEscortHaltsForASubjectWhoWillNotWalk) {
  Trap trap;
  trap.muster(10);
  trap.form({.pattern = Pattern::escort_cage});
  ASSERT_EQ(trap.verdict(), "contained");
  ASSERT_TRUE(trap->advance(trap.formation, {12, 0, 0}));
  EXPECT_TRUE(trap.await(EventKind::formation_halted, 12));
  EXPECT_TRUE(trap.await(EventKind::containment_confirmed, 5));
}

TEST(Advances, ASearchLineSweepsAbreastAndPassesAPillar) {
  Trap trap(beside(wall(7, 8, 2, 3)), {.at = {0, 0, 18}});
  trap.muster(6);
  trap.form({.pattern = Pattern::search_line, .at = Vec3{}, .count = 6});
  ASSERT_EQ(trap.verdict(), "open_pattern");
  ASSERT_TRUE(trap->advance(trap.formation, {16, 0, 0}, 2));
  float most_ragged = 0;
  while (trap.info().state != FormationState::established && trap.seconds() < 30) {
    trap.step();
    const auto [last, first] =
        std::ranges::minmax(trap.members(), {}, [&](Id unit) { return trap.at(unit).x; });
    most_ragged = std::max(most_ragged, trap.at(first).x - trap.at(last).x);
  }
  EXPECT_LT(apart(trap.info().centre, {16, 0, 0}), 0.01F);
  EXPECT_LT(most_ragged, 1.5F);
  EXPECT_LT(trap.seconds(), 16);
}

TEST(Advances, OtherPatternsRefuse) {
  Trap trap;
  trap.muster(8);
  trap.form({});
  EXPECT_THAT(trap->advance(trap.formation, kOutside).error().message, testing::HasSubstr("escort_cage"));
  EXPECT_THAT(trap->open_way(trap.formation, Way::front).error().message, testing::HasSubstr("airlock"));
}

}  // namespace
}  // namespace maniple::test
