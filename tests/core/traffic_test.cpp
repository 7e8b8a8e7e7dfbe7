// Crowds that get in each other's way, and must sort themselves out.
#include <gtest/gtest.h>

#include "core/test_world.hpp"

namespace maniple::test {
namespace {

constexpr Profile kInfantry = {.speed = 3.5F};

TEST(Traffic, TwoLargeSquadsPassEachOtherInAStreet) {
  TestWorld sim({.boxes = {slab(-45, 45, -12, 12), wall(-8, 8, -12, -4), wall(-8, 8, 4, 12)}});
  const Id red = sim.squad({.count = 80, .at = {-10, 0, 0}, .per_row = 10, .profile = kInfantry});
  const Id blue =
      sim.squad({.count = 80, .at = {10, 0, 0}, .facing = kWest, .per_row = 10, .profile = kInfantry});
  const Serial east = sim.move(red, {.to = {42, 0, 0}});
  const Serial west = sim.move(blue, {.to = {-42, 0, 0}});
  EXPECT_EQ(sim.finish(east, 60), "arrived");
  EXPECT_EQ(sim.finish(west, 60 - sim.seconds()), "arrived");
}

TEST(Traffic, ACrowdRoundsTheEndOfAWallAsFastToTheRightAsToTheLeft) {
  const auto seconds_round = [](float side) {
    TestWorld sim({.boxes = {slab(-30, 30, -30, 30), side > 0 ? wall(0, 1, 0, 30) : wall(0, 1, -30, 0)}});
    const Id squad = sim.squad({.count = 225, .at = {-4, 0, 15 * side}, .per_row = 15});
    EXPECT_EQ(sim.finish(sim.move(squad, {.to = {27, 0, 15 * side}}), 90), "arrived");
    return sim.seconds();
  };
  EXPECT_NEAR(seconds_round(1) / seconds_round(-1), 1, 0.3);
}

TEST(Traffic, AUnitGetsThroughATightBlockThatIsAsleep) {
  TestWorld sim(field());
  const Id block = sim.squad({.count = 100, .at = {4, 0, 0}, .per_row = 20, .spacing = 1.1F});
  const std::vector<Vec3> places = sim.soldiers(block);
  sim.run(1);
  EXPECT_EQ(sim.finish(sim.move(sim.unit({-6, 0, 0.3F}, kInfantry), {.to = {10, 0, 0}}), 30), "arrived");
  sim.run(8);
  const std::vector<Vec3> after = sim.soldiers(block);
  for (std::size_t i = 0; i < places.size(); ++i) EXPECT_LE(apart(after[i], places[i]), 0.12F) << i;
}

TEST(Traffic, TwoSquadsSentToOnePlaceBothComeToAnEndAndToRest) {
  for (const float offset : {0.0F, 0.3F, 0.7F}) {
    SCOPED_TRACE(offset);
    TestWorld sim(field(20));
    sim.move(sim.squad({.count = 24, .at = {-12, 0, -7}}), {.to = {8, 0, 0}, .facing = kEast});
    sim.move(sim.squad({.count = 24, .at = {-12, 0, 7}}), {.to = {8 + offset, 0, offset}, .facing = kEast});
    sim.run(60);
    EXPECT_EQ(sim.open_moves(), 0U);
    EXPECT_LT(sim.motion_over(3), 0.01F);
  }
}

TEST(Traffic, ACrowdAtADoorThatAPlayerFillsIsBlockedInTime) {
  for (const auto& [count, speed] : {std::pair(1, 2.0F), {12, 8.0F}, {24, 3.5F}}) {
    SCOPED_TRACE(count);
    TestWorld sim(two_rooms(1.4F));
    const Id player = sim.player({0, 0, 0});
    const Id squad = sim.squad({.count = count, .at = {-5, 0, 0}, .profile = {.speed = speed}});
    const Serial march = sim.move(squad, {.to = {12, 0, 0}});
    ASSERT_EQ(sim.finish(march, 20), "blocked");
    EXPECT_EQ(sim.ending(march)->blocker, player);
  }
}

TEST(Traffic, ASlowFollowerIsNotTakenForBlocked) {
  TestWorld sim(field());
  const Id leader = sim.unit({-8, 0, 0}, {.speed = 1});
  const Id follower = sim.unit({-12, 0, 0}, {.speed = 0.4F});
  sim.move(leader, {.to = {14, 0, 0}});
  EXPECT_EQ(sim.finish(*sim->follow(follower, {.target = leader}), 21), "unfinished");
}

TEST(Traffic, AMoveWithAFineToleranceToTheVeryWallComesToAnEnd) {
  TestWorld sim({.boxes = {slab(-6, 6, -3, 3), wall(5, 6, -3, 3)}});
  const Id unit = sim.unit({0, 0, 0}, {.tolerance = 0.02F});
  for (int millimetres = 4560; millimetres < 4620; millimetres += 3) {
    const Serial serial = sim.move(unit, {.to = {static_cast<float>(millimetres) / 1000, 0, 0}});
    EXPECT_NE(sim.finish(serial, 20), "unfinished") << millimetres;
  }
}

TEST(Traffic, ADoorHalfAsWideAgainAsABodyIsOpenAtAnyAngle) {
  for (const float turn : {20.0F, 45.0F, 61.0F}) {
    SCOPED_TRACE(turn);
    const TestLevel layout = {
        .boxes = {slab(-4, 4, -3, 3), wall(-0.3F, 0.3F, -3, -0.6F), wall(-0.3F, 0.3F, 0.6F, 3)},
        .cell = 0,
        .turn = turn};
    TestWorld sim(layout);
    EXPECT_EQ(sim.finish(sim.move(sim.unit(layout.place({-3, 0, 2})), {.to = layout.place({3, 0, 2})}), 6),
              "arrived");
  }
}

TEST(Traffic, ASquadMakesStraightForAGateWhereverTheTilesLie) {
  for (const float gate : {-4.0F, 0.0F, 3.0F, 6.0F}) {
    SCOPED_TRACE(gate);
    TestWorld sim(
        {.boxes = {slab(-30, 30, -20, 20), wall(gate, gate + 8, -20, -2), wall(gate, gate + 8, 2, 20)}});
    const Vec3 start = {-24, 0, -13};
    const Vec3 goal = {28, 0, -5};
    const Id squad = sim.squad({.count = 1, .at = start, .per_row = 1});
    ASSERT_EQ(sim.finish(sim.move(squad, {.to = goal}), 15), "arrived");
    const float taut = apart(start, {gate, 0, -1.6F}) + 8 + apart({gate + 8, 0, -1.6F}, goal);
    EXPECT_LT(sim.walked(sim->squad(squad)->soldiers.front()), 1.03F * taut);
  }
}

}  // namespace
}  // namespace maniple::test
