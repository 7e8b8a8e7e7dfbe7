// Formations that follow their subject.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "formations/formation_world.hpp"
#include "maniple/snapshot.hpp"

namespace maniple::test {
namespace {

using testing::HasSubstr;

Vec3 bearing(float angle, float far) { return {far * std::cos(angle), 0, far * std::sin(angle)}; }

/// Whether the player stays near the centre, pushing each of eight ways in turn.
bool holds(FormationWorld& sim) {
  const Vec3 centre = sim.info().centre;
  for (int way = 0; way < 8; ++way) sim.reaches(bearing(2.4F * static_cast<float>(way), 500), 1.2F);
  return apart(sim.at(sim.subject), centre) < 3 && sim.answer() == "contained";
}

TEST(Tracking, CatchesWalkersAndRunnersFromBehind) {
  for (const float speed : {1.4F, 4.0F}) {
    for (const float angle : {0.0F, 0.9F, -2.0F}) {
      FormationWorld sim(field(60), {.profile = {.speed = speed}});
      sim.add_units(8);
      sim.form({.track = true});
      sim->walk(sim.subject, bearing(angle, 58));
      EXPECT_EQ(sim.verdict(9), "contained") << speed << " m/s at " << angle;
      EXPECT_GT(apart(sim.info().centre, {}), speed);
      EXPECT_TRUE(holds(sim));
    }
  }
}

TEST(Tracking, EachPatternThatClosesCatchesAPlayerWhoDodges) {
  for (const Pattern pattern : {Pattern::cross4, Pattern::ring, Pattern::cordon, Pattern::box_room,
                                Pattern::escort_cage, Pattern::airlock}) {
    FormationWorld sim(field(60), {.profile = {.speed = 4}});
    sim.add_units(16);
    sim.form({.pattern = pattern, .track = true});
    std::string verdict = "no word";
    for (int turn = 0; turn < 25 && verdict == "no word"; ++turn) {
      sim->walk(sim.subject, bearing(2.4F * static_cast<float>(turn * turn), 500));
      verdict = sim.verdict(0.9F);
    }
    EXPECT_EQ(verdict, "contained") << name(pattern);
  }
}

TEST(Tracking, StopsARunnerAtAnyTickRateAndWidth) {
  for (const auto& [rate, radius] : {std::pair(10, 0.35F), {20, 0.35F}, {60, 0.35F}, {30, 0.1F}}) {
    for (const float angle : {0.0F, 0.5F, 2.1F, -1.0F}) {
      FormationWorld sim(field(90), {.profile = {.radius = radius, .speed = 4}}, {.tick_rate = rate});
      sim.add_units(8, {.settle = 0.8F, .operation = Operation::commanded});
      sim.form({.track = true});
      sim->walk(sim.subject, bearing(angle, 88));
      EXPECT_EQ(sim.verdict(15), "contained") << rate << " Hz, " << radius << " m, at " << angle;
    }
  }
}

TEST(Tracking, ALaneOrAnOpenPatternIsEstablishedRoundAWalker) {
  for (const auto& [def, verdict] :
       {std::pair(FormDef{.escape = Escape::gap, .track = true}, "escape"),
        {{.pattern = Pattern::horseshoe, .count = 8, .track = true}, "open_pattern"}}) {
    FormationWorld sim(field(60), {.profile = {.speed = 1.4F}});
    sim.add_units(8);
    sim.form(def);
    sim->walk(sim.subject, {58, 0, 0});
    EXPECT_EQ(sim.verdict(10), verdict);
    sim.run(3);
    EXPECT_THAT(sim.events_of(EventKind::containment_confirmed), testing::IsEmpty());
  }
}

TEST(Tracking, ReplacesAUnitThatIsShutIn) {
  FormationWorld sim({.boxes = {slab(-40, 24, -12, 12), wall(-10, -9.5F, -12, -1), wall(-10, -9.5F, 1, 12)}});
  sim.add_units(7, kCommanded, {-7, 0, 0});
  const Id late = sim.unit({-16, 0, 0}, kCommanded);
  sim.unit({22, 0, 10}, kCommanded);
  sim.form({.track = true});
  ASSERT_THAT(sim.members(), testing::Contains(late));
  ASSERT_TRUE(sim->add_obstacle({.volume = {.at = {-9.75F, 0, 0}, .length = 0.5F, .width = 2.4F}}));
  EXPECT_EQ(sim.verdict(10), "contained");
  EXPECT_THAT(sim.members(), testing::Not(testing::Contains(late)));
}

TEST(Tracking, WaitsForFloorThatIsNotLoaded) {
  FormationWorld sim;
  sim.add_units(8, kCommanded, {-20, 0, 0});
  sim.form({.track = true});
  const Box region = {{-3, -2, -3}, {3, 4, 3}};
  ASSERT_TRUE(sim->unload({region.min, region.max}));
  EXPECT_EQ(sim.verdict(6), "no word");
  ASSERT_TRUE(sim->load({region.min, region.max}));
  EXPECT_EQ(sim.verdict(10), "contained");
}

TEST(Tracking, EndsAtOnceWhenItNeedsASpareUnitThatItHasLost) {
  FormationWorld sim({.boxes = {slab(-24, 40, -24, 24), wall(-6, 6, 1.3F, 2), wall(-6, 6, -2, -1.3F)}});
  sim.add_units(8, kCommanded, {-20, 0, 0});
  sim.form({.track = true});
  const FormationInfo cage = sim.info();
  ASSERT_TRUE(sim->remove(std::ranges::find(cage.slots, false, &SlotInfo::required)->who));
  sim.run(0.5F);
  ASSERT_TRUE(sim->teleport(sim.subject, {25, 0, 0}));
  EXPECT_EQ(sim.verdict(1), "unit_lost");
}

TEST(Tracking, WithoutItTheUnitsSurroundEmptyFloor) {
  FormationWorld sim(field(60));
  sim.add_units(8);
  sim.form({});
  sim->walk(sim.subject, {50, 0, 0});
  EXPECT_EQ(sim.verdict(), "subject_away");
}

TEST(Tracking, StopsACorridorAtBothEndsAndTheSpareUnitsLeaveItShut) {
  FormationWorld sim({.boxes = {slab(-40, 40, -3, 3), wall(-40, 40, -3, -1.2F), wall(-40, 40, 1.2F, 3)}},
                     {.profile = {.speed = 4}});
  for (const float x : {-24.0F, -22.0F, -20.0F, -18.0F, 18.0F, 20.0F, 22.0F, 24.0F})
    sim.unit({x, 0, 0}, kCommanded);
  sim.form({.track = true});
  sim->walk(sim.subject, {38, 0, 0});
  sim.run(2);
  sim->walk(sim.subject, {-38, 0, 0});
  ASSERT_EQ(sim.verdict(8), "contained");
  EXPECT_TRUE(holds(sim));
  EXPECT_THAT(sim.events_of(EventKind::containment_open), testing::IsEmpty());
}

TEST(Tracking, GivesUpOnceOnASubjectThatIsFaster) {
  FormationWorld sim(field(90), {.profile = {.speed = 7}});
  sim.add_units(8, {.speed = 4, .operation = Operation::commanded});
  sim.form({.track = true});
  sim->walk(sim.subject, {88, 0, 0});
  EXPECT_EQ(sim.verdict(9), "outrun");
  sim.run(2);
  EXPECT_EQ(sim.events_of(EventKind::formation_failed).size(), 1);
  EXPECT_EQ(sim.reserved(), 0);
}

TEST(Tracking, GivesUpOnASubjectThatNoUnitCanGetTo) {
  FormationWorld sim({.boxes = {slab(-24, 10, -12, 12), slab(16, 30, -12, 12)}});
  sim.add_units(8);
  sim.form({.track = true});
  sim.run(0.5F);
  ASSERT_TRUE(sim->teleport(sim.subject, {24, 0, 0}));
  EXPECT_EQ(sim.verdict(5), "out_of_reach");
}

TEST(Tracking, FailsSoonWhereThePlayerPlugsTheOnlyWay) {
  FormationWorld sim({.boxes = {slab(-24, 24, -12, 12), wall(-4, 24, -12, -0.6F), wall(-4, 24, 0.6F, 12)}});
  sim.add_units(8);
  sim.form({.track = true});
  EXPECT_EQ(sim.verdict(10), "no_room");
}

TEST(Tracking, ResumesExactlyFromASnapshotAtAnyStage) {
  FormationWorld sim(field(60), {.profile = {.speed = 4}});
  sim.add_units(8);
  sim.form({.track = true});
  sim->walk(sim.subject, {50, 0, 20});
  World& world = *sim.operator->();
  const auto hash_after = [&](int ticks) {
    for (int tick = 0; tick < ticks; ++tick) world.step();
    return world.hash();
  };
  for (int stage = 0; stage < 6; ++stage) {
    Snapshot before;
    world.snapshot(before);
    const std::uint64_t hash = hash_after(35);
    ASSERT_TRUE(world.restore(before));
    EXPECT_EQ(hash_after(35), hash) << stage;
  }
  EXPECT_EQ(sim.answer(), "contained");
}

TEST(Tracking, NeedsASubjectAndNoCeremony) {
  FormationWorld sim;
  sim.add_units(8);
  EXPECT_THAT(sim->form({.around = sim.subject, .at = Vec3{}, .track = true}).error().message,
              HasSubstr("left out"));
  EXPECT_THAT(sim->form({.at = Vec3{}, .track = true}).error().message, HasSubstr("track"));
  EXPECT_THAT(
      sim->form({.around = sim.subject, .assembly = Assembly::ceremonial, .track = true}).error().message,
      HasSubstr("ceremonial"));
}

/// A Spotter that sees the player at the origin, with smoke from 3 m east of there.
class TrackingBySight : public testing::Test {
 protected:
  TrackingBySight() {
    EXPECT_TRUE(sim->add_obstacle(
        {.volume = {.at = {18, 0, 0}, .length = 30, .width = 60, .height = 3}, .blocks = Blocks::sight}));
    sim.add_units(8, kCommanded, {-20, 0, 0});
    sim.unit({-5, 0, 12}, {.operation = Operation::stationary,
                           .disposition = Disposition::hostile,
                           .role = Role::spotter,
                           .field_of_view = 360,
                           .support_track = true});
    EXPECT_TRUE(sim.await(EventKind::formation_accepted, 10));
    sim.formation = sim->all(Kind::formation).at(0);
  }

  FormationWorld sim = FormationWorld(field(40), {.profile = {.speed = 4}});
};

TEST_F(TrackingBySight, CatchesAPlayerWhoRunsInTheOpen) {
  sim->walk(sim.subject, {0, 0, 38});
  EXPECT_EQ(sim.verdict(12), "contained");
}

TEST_F(TrackingBySight, SearchesWhereThePlayerVanishedAndGivesUp) {
  sim->walk(sim.subject, {6, 0, 0});
  sim.run(1.5F);
  sim->walk(sim.subject, {28, 0, 25});
  sim.run(4);
  EXPECT_EQ(sim.info().state, FormationState::searching);
  EXPECT_LT(apart(sim.info().centre, {5, 0, 0}), 3);
  EXPECT_EQ(sim.verdict(12), "lost");
}

TEST_F(TrackingBySight, WhatThePlayerDoesUnseenChangesNothing) {
  sim->walk(sim.subject, {6, 0, 0});
  sim.run(1.5F);
  World& world = *sim.operator->();
  Snapshot hidden;
  world.snapshot(hidden);
  const auto after = [&](Vec3 refuge) {
    EXPECT_TRUE(world.restore(hidden));
    EXPECT_TRUE(world.teleport(sim.subject, refuge));
    for (int tick = 0; tick < 15; ++tick) world.step();
    std::vector<Vec3> places = {sim.info().centre};
    for (const Id unit : world.all(Kind::unit)) places.push_back(world.body(unit)->position);
    return places;
  };
  // Any body's place changes the order in which the solver rounds.
  const auto is_near = testing::Truly(
      [](const std::tuple<Vec3, Vec3>& two) { return apart(get<0>(two), get<1>(two)) < 0.05F; });
  EXPECT_THAT(after({28, 0, 25}), testing::Pointwise(is_near, after({30, 0, -25})));
}

TEST_F(TrackingBySight, TakesUpTheChaseAgainOnSeeingThePlayer) {
  ASSERT_TRUE(sim->teleport(sim.subject, {30, 0, 25}));
  sim.run(6);
  ASSERT_EQ(sim.info().state, FormationState::searching);
  ASSERT_TRUE(sim->teleport(sim.subject, {-8, 0, 16}));
  EXPECT_EQ(sim.verdict(12), "contained");
}

}  // namespace
}  // namespace maniple::test
