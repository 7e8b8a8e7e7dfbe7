#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/test_world.hpp"

namespace maniple::test {
namespace {

/// Runs until the move ends, and returns the unit's activities without consecutive repeats.
std::vector<Activity> activities(TestWorld& sim, Id unit, Serial serial, float seconds) {
  std::vector<Activity> seen;
  while (!sim.ending(serial) && sim.seconds() < seconds) {
    if (seen.empty() || seen.back() != sim.activity(unit)) seen.push_back(sim.activity(unit));
    sim.step();
  }
  return seen;
}

TEST(Moves, BothEventsCarryTheSerialTheDestinationAndThePurpose) {
  TestWorld sim(field(5));
  const Id unit = sim.unit({0, 0, 0});
  const Serial serial = sim.move(unit, {.to = {3, 0.5F, 1}});
  sim.step();
  ASSERT_EQ(sim->events().size(), 1U);
  const Event start = sim->events().front();
  EXPECT_EQ(start.kind, EventKind::move_started);
  ASSERT_EQ(sim.finish(serial, 3), "arrived");
  for (const Event& event : {start, *sim.ending(serial)}) {
    EXPECT_EQ(event.who, unit);
    EXPECT_EQ(event.serial, serial);
    EXPECT_EQ(event.purpose, Purpose::order);
    EXPECT_EQ(event.destination, (Vec3{3, 0, 1}));
  }
}

TEST(Moves, EachEndsWithItsOwnReasonEvenWithinOneTick) {
  TestWorld sim(field());
  const Id unit = sim.unit({0, 0, 0});
  const MoveDef away{.to = {10, 0, 0}};
  const Serial replaced = sim.move(unit, away);
  const Serial stopped = sim.move(unit, away);
  ASSERT_TRUE(sim->stop(unit));
  ASSERT_TRUE(sim->stop(unit));
  const Serial teleported = sim.move(unit, away);
  ASSERT_TRUE(sim->teleport(unit, away.to));
  const Serial removed = sim.move(unit, away);
  ASSERT_TRUE(sim->remove(unit));
  sim.run(1);
  EXPECT_EQ(sim.finish(replaced, 0), "superseded");
  EXPECT_EQ(sim.finish(stopped, 0), "cancelled");
  EXPECT_EQ(sim.finish(teleported, 0), "cancelled");
  EXPECT_EQ(sim.finish(removed, 0), "removed");
}

TEST(Moves, AStoppedUnitBrakesAndDoesNotWalkBack) {
  TestWorld sim(field());
  const Id unit = sim.unit({-12, 0, 0});
  sim.move(unit, {.to = {12, 0, 0}});
  sim.run(1.5F);
  ASSERT_TRUE(sim->stop(unit));
  sim.run(1);
  EXPECT_EQ(sim.motion_over(2), 0);
  EXPECT_NEAR(sim.walked(unit), sim.at(unit).x + 12, 0.01);
}

TEST(Moves, ArrivalKeepsToTheProfilesToleranceAndSettleTime) {
  for (const Profile& profile : {Profile{.tolerance = 0.01F}, Profile{.settle = 2}, Profile{.settle = 0},
                                 Profile{.speed = 40, .tolerance = 0.02F}, Profile{.tolerance = 3}}) {
    TestWorld sim(field(8));
    EXPECT_EQ(sim.finish(sim.move(sim.unit({-6, 0, 1}, profile), {.to = {6, 0, -2}}), 6), "arrived");
  }
}

TEST(Moves, AMoveToTheCurrentPlaceStillTakesTheSettleTime) {
  TestWorld sim(field(5));
  const Id unit = sim.unit({1, 0, 1}, {.settle = 1});
  EXPECT_EQ(sim.finish(sim.move(unit, {.to = {1, 0, 1}}), 2), "arrived");
  EXPECT_GE(sim.seconds(), 1);
  EXPECT_EQ(sim.walked(unit), 0);
}

TEST(Moves, AUnitEndsUpFacingAsItWasTold) {
  TestWorld sim(field(5));
  const Id unit = sim.unit({-3, 0, 0});
  EXPECT_EQ(sim.finish(sim.move(unit, {.to = {3, 0, 0}, .facing = Vec3{-5, 0, 0}}), 4), "arrived");
  sim.run(0.5F);
  EXPECT_LT(apart(sim->body(unit)->facing, kWest), 0.01F);
}

TEST(Moves, AVerySlowUnitIsNotTakenForBlocked) {
  TestWorld sim(field(5));
  EXPECT_EQ(sim.finish(sim.move(sim.unit({0, 0, 0}, {.speed = 0.05F}), {.to = {2, 0, 0}}), 60), "arrived");
}

TEST(Moves, ABlockedCorridorEndsAsBlockedAndNamesTheBlocker) {
  TestWorld sim(corridor(1.4F));
  const Id player = sim.player({0, 0, 0});
  const Id unit = sim.unit({-3, 0, 0});
  const Serial serial = sim.move(unit, {.to = {8, 0, 0}});
  EXPECT_THAT(activities(sim, unit, serial, 20), testing::Contains(Activity::yielding));
  ASSERT_EQ(sim.finish(serial, 0), "blocked");
  EXPECT_EQ(sim.ending(serial)->blocker, player);
  EXPECT_LT(sim.at(unit).x, 0);
  sim.run(1);
  EXPECT_EQ(sim.motion_over(5), 0);
}

TEST(Moves, ASquadAtABlockedDoorNamesTheBlockerAndNotAComrade) {
  TestWorld sim(two_rooms(1.2F));
  const Id player = sim.player({0, 0, 0});
  const Serial serial =
      sim.move(sim.squad({.count = 12, .at = {-4, 0, 0}, .per_row = 4}), {.to = {12, 0, 0}});
  ASSERT_EQ(sim.finish(serial, 20), "blocked");
  EXPECT_EQ(sim.ending(serial)->blocker, player);
}

TEST(Moves, AGoalShiftsByNoMoreThanItsSnap) {
  TestWorld sim(field(5));
  const Id unit = sim.unit({4, 0, 0});
  int arrivals = 0;
  for (int step = 0; step < 100; ++step) {
    const Vec3 to = {5.4F + 0.003F * static_cast<float>(step), 0, 0};
    const Serial serial = sim.move(unit, {.to = to, .snap = 1});
    if (sim.finish(serial, 3) != "arrived") continue;
    ++arrivals;
    EXPECT_LE(apart(sim.ending(serial)->destination, to), 1.0001F);
  }
  EXPECT_GT(arrivals, 0);
  EXPECT_LT(arrivals, 100);
}

TEST(Moves, AGoalThatAPlayerStandsOnEndsAsBlocked) {
  TestWorld sim(field(8));
  const Id player = sim.player({3, 0, 0});
  const Serial serial = sim.move(sim.unit({-3, 0, 0}), {.to = {3, 0, 0}});
  ASSERT_EQ(sim.finish(serial, 20), "blocked");
  EXPECT_EQ(sim.ending(serial)->blocker, player);
}

TEST(Moves, TwoThatCannotPassEachOtherBothComeToAnEnd) {
  TestWorld sim(corridor(1.2F));
  sim.move(sim.unit({-3, 0, 0}), {.to = {11, 0, 0}});
  sim.move(sim.unit({3, 0, 0}), {.to = {-11, 0, 0}});
  sim.run(40);
  EXPECT_EQ(sim.open_moves(), 0U);
}

TEST(Moves, APocketOfPlayersIsLeftByYieldingAndThenADetour) {
  TestWorld sim(field(10));
  for (const float z : {-1.6F, -0.8F, 0.0F, 0.8F, 1.6F}) sim.player({-z * z / 3, 0, z});
  const Id unit = sim.unit({-1.5F, 0, 0});
  const Serial serial = sim.move(unit, {.to = {6, 0, 0}});
  std::vector<Activity> seen = activities(sim, unit, serial, 20);
  std::erase_if(seen, [](Activity it) { return it != Activity::yielding && it != Activity::detouring; });
  EXPECT_THAT(seen, testing::ElementsAre(Activity::yielding, Activity::detouring));
  EXPECT_EQ(sim.finish(serial, 0), "arrived");
}

TEST(Moves, OneGoesOnWhenItsBlockerLeaves) {
  TestWorld sim(corridor(1.4F));
  const Id player = sim.player({0, 0, 0});
  const Serial serial = sim.move(sim.unit({-3, 0, 0}), {.to = {8, 0, 0}});
  ASSERT_EQ(sim.finish(serial, 6), "unfinished");
  ASSERT_TRUE(sim->remove(player));
  EXPECT_EQ(sim.finish(serial, 5), "arrived");
}

TEST(Moves, WaitingInAQueueThatMovesIsNotBeingBlocked) {
  TestWorld sim(two_rooms(1.2F));
  const Id squad = sim.squad({.count = 40, .at = {-2, 0, 0}, .profile = {.speed = 1}});
  EXPECT_EQ(sim.finish(sim.move(squad, {.to = {12, 0, 0}}), 150), "arrived");
  EXPECT_GT(sim.seconds(), 30) << "the queue is too short to show anything";
}

TEST(Moves, WalkingBehindASlowBodyIsNotBeingBlocked) {
  TestWorld sim(corridor(1.2F));
  const Serial slow = sim.move(sim.unit({-8, 0, 0}, {.speed = 0.4F}), {.to = {10, 0, 0}});
  EXPECT_EQ(sim.finish(sim.move(sim.unit({-11, 0, 0}), {.to = {8, 0, 0}}), 60), "arrived");
  EXPECT_EQ(sim.finish(slow, 20), "arrived");
}

TEST(Moves, AFollowerKeepsItsGapThroughADoorUntilTheTargetIsGone) {
  TestWorld sim(two_rooms(2));
  const Id leader = sim.unit({-6, 0, 6}, {.speed = 3});
  const Id follower = sim.unit({-12, 0, 0});
  const Serial serial = *sim->follow(follower, {.target = leader, .gap = 2});
  EXPECT_EQ(sim.finish(sim.move(leader, {.to = {10, 0, 6}}), 15), "arrived");
  EXPECT_EQ(sim.finish(serial, 25), "unfinished");
  EXPECT_NEAR(apart(sim.at(leader), sim.at(follower)), 2.8, 0.5);
  EXPECT_EQ(sim.motion_over(1), 0);
  ASSERT_TRUE(sim->remove(leader));
  ASSERT_EQ(sim.finish(serial, 0.1F), "target_lost");
  EXPECT_EQ(sim.ending(serial)->purpose, Purpose::follow);
}

TEST(Moves, AFollowerDoesNotMistakeTheStoreyBelowForNear) {
  TestWorld sim(deck());
  const Id follower = sim.unit({0, 0, 1});
  const Serial serial = *sim->follow(follower, {.target = sim.player({0, 3, 1})});
  EXPECT_EQ(sim.finish(serial, 10), "unfinished");
  EXPECT_EQ(sim.at(follower).y, 3);
}

}  // namespace
}  // namespace maniple::test
