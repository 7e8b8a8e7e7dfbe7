#include <gtest/gtest.h>

#include <algorithm>

#include "core/test_world.hpp"

namespace maniple::test {
namespace {

/// Whether each of the places has a soldier on it.
testing::AssertionResult fills(const std::vector<Vec3>& soldiers, const std::vector<Vec3>& places) {
  if (soldiers.size() != places.size()) return testing::AssertionFailure() << soldiers.size() << " soldiers";
  for (const Vec3 place : places) {
    if (std::ranges::none_of(soldiers, [&](Vec3 at) { return apart(at, place) <= 0.121F; })) {
      return testing::AssertionFailure()
             << "nobody on " << testing::PrintToString(place) << " of " << testing::PrintToString(soldiers);
    }
  }
  return testing::AssertionSuccess();
}

TEST(Squads, SoldiersStartOnTheirSlotsInOrder) {
  const auto start = [](Shape shape) {
    TestWorld sim(field(8));
    return sim.soldiers(sim.squad({.count = 5, .formation = shape, .per_row = 3, .spacing = 2}));
  };
  using Slots = std::vector<Vec3>;
  EXPECT_EQ(start(Shape::line), (Slots{{0, 0, -2}, {0, 0, 0}, {0, 0, 2}, {-2, 0, -2}, {-2, 0, 0}}));
  EXPECT_EQ(start(Shape::column), (Slots{{0, 0, -1}, {0, 0, 1}, {-2, 0, -1}, {-2, 0, 1}, {-4, 0, -1}}));
  EXPECT_EQ(start(Shape::wedge), (Slots{{0, 0, 0}, {-2, 0, -1}, {-2, 0, 1}, {-4, 0, -2}, {-4, 0, 2}}));
}

TEST(Squads, AnOrderGivesDestinationFacingAndFormation) {
  TestWorld sim(field());
  const Id squad = sim.squad({.count = 4, .at = {-8, 0, 0}, .spacing = 2});
  const Vec3 south = {0, 0, 1};
  ASSERT_EQ(sim.finish(sim.move(squad, {.to = {6, 0, 6}, .facing = south, .formation = Shape::wedge}), 10),
            "arrived");
  EXPECT_TRUE(fills(sim.soldiers(squad), {{6, 0, 6}, {7, 0, 4}, {5, 0, 4}, {8, 0, 2}}));
  sim.run(0.5F);
  for (const Vec3 facing : sim->facings()) EXPECT_LT(apart(facing, south), 0.01F);

  const MoveDef back{.to = {}, .facing = kWest, .formation = Shape::line, .per_row = 3};
  ASSERT_EQ(sim.finish(sim.move(squad, back), 10), "arrived");
  EXPECT_TRUE(fills(sim.soldiers(squad), {{0, 0, 2}, {0, 0, 0}, {0, 0, -2}, {2, 0, 2}}));
}

TEST(Squads, ByDefaultOneFacesFromItsCentreToTheDestination) {
  TestWorld sim(field());
  const Id squad = sim.squad({.count = 2, .per_row = 2, .spacing = 2});
  ASSERT_EQ(sim.finish(sim.move(squad, {.to = {6, 0, 8}}), 10), "arrived");
  EXPECT_TRUE(fills(sim.soldiers(squad), {{6.8F, 0, 7.4F}, {5.2F, 0, 8.6F}}));
}

TEST(Squads, NobodyCrossesTheBlockInAnAboutTurn) {
  TestWorld sim(field());
  const Id squad = sim.squad({.count = 24, .at = {3, 0, 0}});
  ASSERT_EQ(sim.finish(sim.move(squad, {.to = {-7, 0, 0}, .facing = kWest}), 10), "arrived");
  for (const Id soldier : sim->ids()) EXPECT_NEAR(sim.walked(soldier), 7, 0.3);
}

TEST(Squads, OnePackedShoulderToShoulderStillReforms) {
  TestWorld sim(field());
  const Id squad = sim.squad({.count = 25, .at = {-6, 0, 0}, .per_row = 5, .spacing = 0.8F});
  EXPECT_EQ(sim.finish(sim.move(squad, {.to = {6, 0, 6}}), 30), "arrived");
}

TEST(Squads, SlotsWithoutRoomMoveToTheAnchorsSideOfTheWall) {
  TestWorld sim({.boxes = {slab(-15, 15, -8, 8), wall(-15, 15, 2, 2.4F)}, .cell = 0.1F});
  const Id squad = sim.squad({.count = 16, .at = {-8, 0, 0}});
  for (const Vec3 at : sim.soldiers(squad)) EXPECT_LT(at.z, 2);
  ASSERT_EQ(sim.finish(sim.move(squad, {.to = {10, 0, 1}, .facing = kEast}), 20), "arrived");
  for (const Vec3 at : sim.soldiers(squad)) {
    EXPECT_LT(at.z, 2);
    EXPECT_LT(apart(at, {10, 0, 1}), 6);
  }
}

TEST(Squads, ALineFormsUpInACorridor) {
  TestWorld sim(corridor(2.4F));
  const Id squad = sim.squad({.count = 12, .at = {-7, 0, 0}});
  EXPECT_EQ(sim.finish(sim.move(squad, {.to = {7, 0, 0}}), 30), "arrived");
}

TEST(Squads, OneTooLargeForItsFloorIsNotAdded) {
  TestWorld sim(field(2));
  const Result<Id> squad = sim->add_squad({.count = 100});
  ASSERT_FALSE(squad);
  EXPECT_EQ(squad.error().code, ErrorCode::off_level);
  EXPECT_TRUE(sim->ids().empty());
}

TEST(Squads, OneClimbsToTheStoreyAboveIt) {
  TestWorld sim(deck());
  const Id squad = sim.squad({.count = 16, .at = {2, 0, 1}, .per_row = 4});
  ASSERT_EQ(sim.finish(sim.move(squad, {.to = {-3, 3, 1}, .facing = kWest}), 30), "arrived");
  for (const Vec3 at : sim.soldiers(squad)) EXPECT_EQ(at.y, 3);
}

TEST(Squads, OneWindsThroughSwitchbacks) {
  TestWorld sim(switchbacks(12));
  const Id squad = sim.squad({.count = 8, .at = {1, 0, 2}, .formation = Shape::column});
  EXPECT_EQ(sim.finish(sim.move(squad, {.to = {25, 0, 3}}), 60), "arrived");
}

TEST(Squads, TwoGetThroughOneDoorFromOppositeSides) {
  for (const auto& [door, count] : {std::pair(1.2F, 12), {2.0F, 30}, {3.2F, 30}}) {
    SCOPED_TRACE(door);
    TestWorld sim(two_rooms(door));
    const Id red = sim.squad({.count = count, .at = {-5, 0, 0}, .per_row = 6});
    const Id blue = sim.squad({.count = count, .at = {5, 0, 0}, .facing = kWest, .per_row = 6});
    const Serial east = sim.move(red, {.to = {19, 0, 0}});
    const Serial west = sim.move(blue, {.to = {-19, 0, 0}});
    EXPECT_EQ(sim.finish(east, 35), "arrived");
    EXPECT_EQ(sim.finish(west, 35 - sim.seconds()), "arrived");
    EXPECT_LT(sim.reversals(), 3);
  }
}

TEST(Squads, OneMarchesThroughAnotherThatThenStandsAsBefore) {
  TestWorld sim(field());
  const Id idle = sim.squad({.count = 24, .at = {1, 0, 0}});
  const std::vector<Vec3> places = sim.soldiers(idle);
  EXPECT_EQ(sim.finish(sim.move(sim.squad({.count = 24, .at = {-9, 0, 0}}), {.to = {12, 0, 0}}), 20),
            "arrived");
  sim.run(5);
  EXPECT_TRUE(fills(sim.soldiers(idle), places));
}

TEST(Squads, RanksCloseWhenASoldierIsRemovedOnTheMarch) {
  TestWorld sim(field());
  const Id squad = sim.squad({.count = 4, .at = {-10, 0, 0}, .per_row = 2, .spacing = 2});
  const Serial serial = sim.move(squad, {.to = {10, 0, 0}});
  sim.run(1);
  ASSERT_TRUE(sim->remove(sim->squad(squad)->soldiers.front()));
  ASSERT_EQ(sim.finish(serial, 10), "arrived");
  EXPECT_TRUE(fills(sim.soldiers(squad), {{10, 0, -1}, {10, 0, 1}, {8, 0, -1}}));
}

TEST(Squads, ARecruitGivesUpItsOwnMoveAndIsWaitedFor) {
  TestWorld sim(field());
  const Id squad = sim.squad({.count = 2, .at = {5, 0, 0}, .per_row = 2, .spacing = 2});
  const Id recruit = sim.unit({-12, 0, 8}, {.radius = 0.6F, .speed = 3});
  const Serial own = sim.move(recruit, {.to = {-12, 0, -8}});
  const Serial march = sim.move(squad, {.to = {10, 0, 0}});
  sim.run(0.5F);
  ASSERT_TRUE(sim->enlist(squad, recruit));
  ASSERT_EQ(sim.finish(march, 15), "arrived");
  EXPECT_EQ(sim.finish(own, 0), "superseded");
  EXPECT_EQ(sim->body(recruit)->squad, squad);
  EXPECT_TRUE(fills(sim.soldiers(squad), {{10, 0, -1}, {10, 0, 1}, {8, 0, -1}}));
}

TEST(Squads, ASoldierRefusesOrdersUntilItIsDischarged) {
  TestWorld sim(field());
  const Id squad = sim.squad({.count = 3});
  const Id soldier = sim->squad(squad)->soldiers.back();
  EXPECT_EQ(sim->move(soldier, {.to = {9, 0, 9}}).error().code, ErrorCode::refused);
  sim.step();
  ASSERT_EQ(sim->events().size(), 1U);
  EXPECT_EQ(sim->events().front().kind, EventKind::order_refused);
  EXPECT_EQ(sim->events().front().reason, Refusal::in_squad);
  ASSERT_TRUE(sim->discharge(soldier));
  EXPECT_EQ(sim.soldiers(squad).size(), 2U);
  EXPECT_EQ(sim.finish(sim.move(soldier, {.to = {9, 0, 9}}), 5), "arrived");
}

TEST(Squads, TheMoveEndsWithTheLastSoldierAndNoOtherIsTaken) {
  TestWorld sim(field());
  const Id squad = sim.squad({.count = 1});
  const Serial serial = sim.move(squad, {.to = {9, 0, 0}});
  ASSERT_TRUE(sim->remove(sim->ids().front()));
  EXPECT_EQ(sim->move(squad, {}).error().code, ErrorCode::refused);
  ASSERT_EQ(sim.finish(serial, 1), "removed");
  EXPECT_EQ(sim->events().back().reason, Refusal::no_soldiers);
}

TEST(Squads, TeleportPutsAllOnTheirSlotsAndRemoveTakesThemAll) {
  TestWorld sim(field());
  const Id squad = sim.squad({.count = 2, .per_row = 2, .spacing = 2});
  const Serial serial = sim.move(squad, {.to = {12, 0, 0}});
  sim.run(0.5F);
  ASSERT_TRUE(sim->teleport(squad, {-8, 0, 5}));
  EXPECT_EQ(sim.motion_over(1), 0);
  EXPECT_EQ(sim.finish(serial, 0), "cancelled");
  EXPECT_TRUE(fills(sim.soldiers(squad), {{-8, 0, 4}, {-8, 0, 6}}));
  ASSERT_TRUE(sim->remove(squad));
  EXPECT_TRUE(sim->ids().empty());
}

TEST(Squads, OneFollowsAPlayerAndHaltsBehindIt) {
  TestWorld sim(two_rooms(2));
  const Id player = sim.player({-5, 0, 0});
  const Id squad = sim.squad({.count = 6, .at = {-10, 0, 0}, .per_row = 3});
  const Serial serial = *sim->follow(squad, {.target = player});
  ASSERT_TRUE(sim->walk(player, {14, 0, 0}));
  EXPECT_EQ(sim.finish(serial, 15), "unfinished");
  for (const Vec3 at : sim.soldiers(squad)) EXPECT_NEAR(at.x, 10.5, 2.5);
  EXPECT_EQ(sim.motion_over(1), 0);
}

TEST(Squads, ADestinationShiftsNoFurtherThanItsSnap) {
  TestLevel layout = field();
  layout.boxes.push_back(wall(4.8F, 5.2F, -5, 5));
  TestWorld sim(layout);
  sim.move(sim.squad({.count = 2}), {.to = {4.9F, 0, 0}, .snap = 0.1F});
  sim.step();
  EXPECT_LE(apart(sim.events_of(EventKind::move_started).at(0).destination, {4.9F, 0, 0}), 0.1F);
}

}  // namespace
}  // namespace maniple::test
