// What holds a subject, what does not, and the ways out that are left on purpose.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "formations/formation_world.hpp"

namespace maniple::test {
namespace {

constexpr Vec3 kOutside = {10, 0, 0};

/// Forms five units in a half circle, open to the east, where the level has something 0.6 m away.
std::string half_cage(FormationWorld& sim, float jump = 0) {
  sim.add_units(5);
  std::vector<SlotDef> slots;
  for (int i = 0; i < 5; ++i) {
    const float angle = 1.5708F + static_cast<float>(i) * 0.7854F;
    slots.push_back({1.6F * std::cos(angle), 1.6F * std::sin(angle)});
  }
  sim.form({.slots = slots, .jump = jump});
  return sim.verdict();
}

TestLevel beside(const Box& box) { return {.boxes = {slab(-20, 20, -20, 20), box}, .cell = 0.1F}; }

TEST(Containment, AnOpenAnswerGivesTheWidestGapsPlaceAndWidth) {
  FormationWorld sim;
  sim.add_units(5);
  sim.form({.slots = {{1.2F, 1}, {0, 1.5F}, {-1.3F, 0}, {0, -1.5F}, {1.2F, -1.2F}}});
  ASSERT_EQ(sim.verdict(), "gap");
  const Event open = sim.events_of(EventKind::containment_open).back();
  EXPECT_NEAR(open.width, 1.4F, 0.1F);
  EXPECT_LT(apart(open.destination, {1.2F, 0, -0.1F}), 0.1F);
  EXPECT_TRUE(sim.reaches(kOutside));
  EXPECT_EQ(sim.answer(), "subject_away");
}

TEST(Containment, DependsOnTheSubjectsSize) {
  for (const auto& [radius, expected] : {std::pair(0.2F, "gap"), {0.35F, "contained"}}) {
    FormationWorld sim(field(24), {.profile = {.radius = radius}});
    sim.add_units(8);
    sim.form({.count = 8, .radius = 1.8F});
    EXPECT_EQ(sim.verdict(), expected);
    EXPECT_EQ(sim.reaches({9.24F, 0, 3.83F}), radius < 0.3F);
  }
}

TEST(Containment, ShieldsAreSolidWhileTheyAreOn) {
  FormationWorld sim;
  sim.add_units(8, {.shield = 1.6F});
  sim.form({.count = 8, .radius = 2.4F});
  ASSERT_EQ(sim.verdict(), "contained");
  EXPECT_EQ(std::ranges::count(sim.info().slots, 1.6F, &SlotInfo::shield), 8);
  EXPECT_FALSE(sim.reaches({9.24F, 0, 3.83F}));
  EXPECT_TRUE(sim.events_of(EventKind::containment_open).empty());
  ASSERT_TRUE(sim->release(sim.formation));
  EXPECT_TRUE(sim.reaches({9.24F, 0, 3.83F}));
}

TEST(Containment, APasserByGoesRoundARingOfShields) {
  for (const int count : {6, 16, 32}) {
    const float radius = 0.43F * static_cast<float>(count);
    for (const float aside : {0.0F, 1.0F, 2.2F}) {
      SCOPED_TRACE(testing::Message() << count << " units, " << aside << " m aside");
      FormationWorld sim;
      sim.add_units(count, {.shield = 2.6F});
      sim.form({.count = count, .radius = radius});
      ASSERT_EQ(sim.verdict(), "contained");
      const Id passer = sim.unit({radius + 4, 0, aside});
      EXPECT_EQ(sim.finish(sim.move(passer, {.to = {-radius - 4, 0, -1}}), 25), "arrived");
    }
  }
}

TEST(Containment, AWallIsABoundary) {
  FormationWorld sim(beside(wall(0.6F, 1, -6, 6)));
  EXPECT_EQ(half_cage(sim), "contained");
}

TEST(Containment, ADropIsNotABoundary) {
  FormationWorld sim({.boxes = {slab(-20, 0.6F, -20, 20), slab(0.6F, 20, -20, 20, -3)}, .cell = 0.1F});
  EXPECT_THAT(half_cage(sim), testing::AnyOf("drop", "gap"));
}

TEST(Containment, AWallMustBeHigherThanTheSubjectCanStepOrJump) {
  for (const auto& [height, jump, holds] :
       {std::tuple(0.3F, 0.0F, false), {1.1F, 0.0F, true}, {1.1F, 1.2F, false}, {2.5F, 1.2F, true}}) {
    FormationWorld sim(beside({{0.6F, 0, -6}, {1, height, 6}}));
    EXPECT_EQ(half_cage(sim, jump) == "contained", holds) << height << " m, and a jump of " << jump;
  }
}

TEST(Containment, UnitsThatTheSubjectCanJumpHoldNobody) {
  FormationWorld sim;
  sim.add_units(8, {.height = 1});
  sim.form({.jump = 1.2F});
  EXPECT_EQ(sim.verdict(), "gap");
}

TEST(Containment, AHoleOrALinkInsideIsAWayOut) {
  FormationWorld sim({.boxes = {slab(-20, 0.8F, -20, 20), slab(1.8F, 20, -20, 20),
                                slab(0.8F, 1.8F, -20, -0.5F), slab(0.8F, 1.8F, 0.5F, 20)},
                      .cell = 0.1F});
  sim.add_units(16);
  // A pattern would be fitted so as to leave the hole outside, but slots of the game's own stay as they are.
  std::vector<SlotDef> ring;
  for (int slot = 0; slot < 16; ++slot) {
    const float angle = std::numbers::pi_v<float> * static_cast<float>(slot) / 8;
    ring.push_back({3 * std::cos(angle), 3 * std::sin(angle)});
  }
  sim.form({.slots = ring});
  EXPECT_EQ(sim.verdict(), "drop");

  FormationWorld flat;
  flat.add_units(8);
  flat.form({});
  ASSERT_EQ(flat.verdict(), "contained");
  const Id vent = *flat->add_link({.from = {0.3F, 0, 0}, .to = kOutside});
  EXPECT_EQ(flat.verdict(1), "link");
  ASSERT_TRUE(flat->remove(vent));
  EXPECT_EQ(flat.verdict(1), "contained");
}

TEST(Containment, IsCheckedAgainAsADoorOpensAndTheWorldGoes) {
  FormationWorld sim(field(24));
  const Id door =
      *sim->add_obstacle({.volume = {.at = {0.8F, 0, 0}, .length = 0.4F, .width = 8, .height = 3}});
  ASSERT_EQ(half_cage(sim), "contained");
  ASSERT_TRUE(sim->set_open(door, true));
  EXPECT_EQ(sim.verdict(0.05F), "gap");
  ASSERT_TRUE(sim->set_open(door, false));
  EXPECT_EQ(sim.verdict(0.05F), "contained");
  ASSERT_TRUE(sim->unload({{0.5F, -5, -9}, {9, 5, 9}}));
  EXPECT_THAT(sim.verdict(0.05F), testing::AnyOf("unknown_terrain", "gap", "unit_off_slot", "subject_away"));
}

TEST(Containment, LapsesWhileAUnitIsOffItsSlot) {
  FormationWorld sim;
  sim.add_units(8);
  sim.form({});
  ASSERT_EQ(sim.verdict(), "contained");
  ASSERT_TRUE(sim->teleport(sim.members()[3], kOutside));
  EXPECT_EQ(sim.verdict(0.05F), "unit_off_slot");
  EXPECT_EQ(sim.verdict(8), "contained");
}

TEST(Containment, ASubjectOnAnotherFloorIsNotInIt) {
  FormationWorld sim(deck(), {.at = {0, 3, 0}});
  sim.add_units(8, kCommanded, {-9, 0, 0});
  sim.form({.at = Vec3{}});
  EXPECT_EQ(sim.verdict(), "subject_away");
}

TEST(Containment, NoPushingBreaksASealedCage) {
  FormationWorld sim(field(24), {.profile = {.radius = 0.35F, .speed = 30}});
  sim.add_units(8);
  sim.form({.count = 8, .radius = 1.82F});
  ASSERT_EQ(sim.verdict(), "contained");
  for (int turn = 0; turn < 48; ++turn) {
    const float angle = static_cast<float>(turn) * 0.9163F;
    ASSERT_FALSE(sim.reaches({10 * std::cos(angle), 0, 10 * std::sin(angle)}, 0.5F));
  }
  EXPECT_TRUE(sim.events_of(EventKind::containment_open).empty());
}

class EachClosedPattern : public testing::TestWithParam<std::tuple<int, float>> {
 protected:
  EachClosedPattern() : sim(field(24), {.profile = {.radius = std::get<1>(GetParam()), .speed = 4}}) {
    sim.add_units(16, {.shield = 1});
  }

  std::string form(Escape escape) {
    sim.form({.pattern = static_cast<Pattern>(std::get<0>(GetParam())), .escape = escape, .escape_time = 2});
    return sim.verdict();
  }

  FormationWorld sim;
};

TEST_P(EachClosedPattern, AGuaranteedGapLetsTheSubjectOut) {
  EXPECT_EQ(form(Escape::gap), "escape");
  EXPECT_TRUE(sim.reaches(kOutside));
}

TEST_P(EachClosedPattern, AnOpenFunnelLetsTheSubjectOut) {
  EXPECT_EQ(form(Escape::funnel), "escape");
  EXPECT_TRUE(sim.reaches(kOutside));
}

TEST_P(EachClosedPattern, AWeakLinkGivesWayOnlyToPressure) {
  EXPECT_EQ(form(Escape::weak_link), "escape");
  EXPECT_FALSE(sim.reaches({-10, 0, 0}, 3));
  EXPECT_EQ(sim.info().open_way, Way::none);
  EXPECT_TRUE(sim.reaches(kOutside, 8));
  EXPECT_TRUE(sim.events_of(EventKind::containment_confirmed).empty());
}

TEST_P(EachClosedPattern, ADelayedClosureSealsLate) {
  EXPECT_EQ(form(Escape::delayed), "escape");
  EXPECT_FALSE(sim.await(EventKind::containment_confirmed, 1.3F));
  EXPECT_TRUE(sim.await(EventKind::containment_confirmed, 5));
  EXPECT_FALSE(sim.reaches(kOutside));
}

TEST_P(EachClosedPattern, ADegradingOneOpensAndThenGoes) {
  EXPECT_EQ(form(Escape::degrading), "contained");
  EXPECT_EQ(sim.verdict(2.2F), "escape");
  EXPECT_TRUE(sim.reaches(kOutside));
  EXPECT_EQ(sim.verdict(), "degraded");
  EXPECT_EQ(sim.reserved(), 0);
}

TEST_P(EachClosedPattern, AConditionalReleaseWaitsForTheGame) {
  EXPECT_EQ(form(Escape::conditional), "contained");
  EXPECT_FALSE(sim.reaches(kOutside));
  ASSERT_TRUE(sim->open_way(sim.formation, Way::front));
  EXPECT_EQ(sim.verdict(0.1F), "escape");
  EXPECT_TRUE(sim.reaches(kOutside));
}

INSTANTIATE_TEST_SUITE_P(Escapes, EachClosedPattern,
                         testing::Combine(testing::Range(0, 6), testing::Values(0.2F, 0.7F)));

TEST(Escapes, ALaneIsNeverLaidIntoAWall) {
  FormationWorld sim(beside(wall(2.6F, 3, -9, 9)));
  sim.add_units(8);
  sim.form({.escape = Escape::gap});
  ASSERT_EQ(sim.verdict(), "escape");
  const Containment open = sim.info().containment;
  EXPECT_GT(open.width, 0.7F);
  sim.reaches({3 * open.way_out.x, 0, 3 * open.way_out.z});
  EXPECT_GT(apart(sim.at(sim.subject), {}), 4);
}

TEST(Airlocks, TheEndsOpenInTurn) {
  FormationWorld sim;
  sim.add_units(16);
  sim.form({.pattern = Pattern::airlock});
  ASSERT_EQ(sim.verdict(), "contained");
  const std::vector<SlotInfo> shut = sim.info().slots;
  ASSERT_TRUE(sim->open_way(sim.formation, Way::back));
  EXPECT_FALSE(sim.reaches(kOutside, 2));
  EXPECT_TRUE(sim.reaches({-10, 0, 0}));
  EXPECT_TRUE(sim.reaches({}));
  ASSERT_TRUE(sim->open_way(sim.formation, Way::front));
  const auto is_open = [&](float side) {
    return std::ranges::any_of(shut, [&](const SlotInfo& slot) {
      return slot.at.x * side > 0 && apart(sim.at(slot.who), slot.at) > 0.13F;
    });
  };
  for (int tick = 0; tick < 120; ++tick) {
    sim.step();
    ASSERT_FALSE(is_open(1) && is_open(-1));
  }
  EXPECT_TRUE(sim.reaches(kOutside));
}

TEST(Advances, AnEscortTakesItsSubjectAlongAndSealsAgain) {
  FormationWorld sim;
  sim.add_units(10);
  sim.form({.pattern = Pattern::escort_cage});
  ASSERT_EQ(sim.verdict(), "contained");
  ASSERT_TRUE(sim->advance(sim.formation, {12, 0, 3}));
  EXPECT_EQ(sim.verdict(0.1F), "advancing");
  while (sim.info().state != FormationState::established && sim.seconds() < 30) {
    ASSERT_TRUE(sim->walk(sim.subject, sim.info().centre));
    sim.step();
    for (const Id unit : sim.members()) ASSERT_LT(apart(sim.at(unit), sim.at(sim.subject)), 3.5F);
  }
  EXPECT_EQ(sim.answer(), "contained");
  EXPECT_LT(apart(sim.info().centre, {12, 0, 3}), 0.01F);
  EXPECT_TRUE(sim.events_of(EventKind::formation_halted).empty());
  EXPECT_LT(sim.reversals(), 1);
}

TEST(Advances, AnEscortHaltsForASubjectWhoWillNotWalk) {
  FormationWorld sim;
  sim.add_units(10);
  sim.form({.pattern = Pattern::escort_cage});
  ASSERT_EQ(sim.verdict(), "contained");
  ASSERT_TRUE(sim->advance(sim.formation, {12, 0, 0}));
  EXPECT_TRUE(sim.await(EventKind::formation_halted, 12));
  EXPECT_TRUE(sim.await(EventKind::containment_confirmed, 5));
}

TEST(Advances, ASearchLineSweepsAbreastAndPassesAPillar) {
  FormationWorld sim(beside(wall(7, 8, 2, 3)), {.at = {0, 0, 18}});
  sim.add_units(6);
  sim.form({.pattern = Pattern::search_line, .at = Vec3{}, .count = 6});
  ASSERT_EQ(sim.verdict(), "open_pattern");
  ASSERT_TRUE(sim->advance(sim.formation, {16, 0, 0}, 2));
  float most_ragged = 0;
  while (sim.info().state != FormationState::established && sim.seconds() < 30) {
    sim.step();
    const auto [last, first] =
        std::ranges::minmax(sim.members(), {}, [&](Id unit) { return sim.at(unit).x; });
    most_ragged = std::max(most_ragged, sim.at(first).x - sim.at(last).x);
  }
  EXPECT_LT(apart(sim.info().centre, {16, 0, 0}), 0.01F);
  EXPECT_LT(most_ragged, 1.5F);
  EXPECT_LT(sim.seconds(), 16);
}

TEST(Advances, OtherPatternsRefuse) {
  FormationWorld sim;
  sim.add_units(8);
  sim.form({});
  EXPECT_THAT(sim->advance(sim.formation, kOutside).error().message, testing::HasSubstr("escort_cage"));
  EXPECT_THAT(sim->open_way(sim.formation, Way::front).error().message, testing::HasSubstr("airlock"));
}

}  // namespace
}  // namespace maniple::test
