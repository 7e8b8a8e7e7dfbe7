#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/rig.hpp"

namespace maniple::test {
namespace {

/// What the unit does until its move ends, without repeats in a row.
std::vector<Activity> activities(Rig& rig, Id unit, Serial serial, float seconds) {
  std::vector<Activity> seen;
  while (!rig.ending(serial) && rig.seconds() < seconds) {
    if (seen.empty() || seen.back() != rig.activity(unit)) seen.push_back(rig.activity(unit));
    rig.step();
  }
  return seen;
}

TEST(Moves, BothEventsCarryTheSerialTheDestinationAndThePurpose) {
  Rig rig(field(5));
  const Id unit = rig.unit({0, 0, 0});
  const Serial serial = rig.move(unit, {.to = {3, 0.5F, 1}});
  rig.step();
  ASSERT_EQ(rig->events().size(), 1U);
  const Event start = rig->events().front();
  EXPECT_EQ(start.kind, EventKind::move_started);
  ASSERT_EQ(rig.finish(serial, 3), "arrived");
  for (const Event& event : {start, *rig.ending(serial)}) {
    EXPECT_EQ(event.who, unit);
    EXPECT_EQ(event.serial, serial);
    EXPECT_EQ(event.purpose, Purpose::order);
    EXPECT_EQ(event.destination, (Vec3{3, 0, 1}));
  }
}

TEST(Moves, EachEndsWithItsOwnReasonEvenWithinOneTick) {
  Rig rig(field());
  const Id unit = rig.unit({0, 0, 0});
  const MoveDef away{.to = {10, 0, 0}};
  const Serial replaced = rig.move(unit, away);
  const Serial stopped = rig.move(unit, away);
  ASSERT_TRUE(rig->stop(unit));
  ASSERT_TRUE(rig->stop(unit));
  const Serial teleported = rig.move(unit, away);
  ASSERT_TRUE(rig->teleport(unit, away.to));
  const Serial removed = rig.move(unit, away);
  ASSERT_TRUE(rig->remove(unit));
  rig.run(1);
  EXPECT_EQ(rig.finish(replaced, 0), "superseded");
  EXPECT_EQ(rig.finish(stopped, 0), "cancelled");
  EXPECT_EQ(rig.finish(teleported, 0), "cancelled");
  EXPECT_EQ(rig.finish(removed, 0), "removed");
}

TEST(Moves, AStoppedUnitBrakesAndDoesNotWalkBack) {
  Rig rig(field());
  const Id unit = rig.unit({-12, 0, 0});
  rig.move(unit, {.to = {12, 0, 0}});
  rig.run(1.5F);
  ASSERT_TRUE(rig->stop(unit));
  rig.run(1);
  EXPECT_EQ(rig.stir(2), 0);
  EXPECT_NEAR(rig.walked(unit), rig.at(unit).x + 12, 0.01);
}

TEST(Moves, ArrivalKeepsToTheProfilesToleranceAndSettleTime) {
  for (const Profile& profile : {Profile{.tolerance = 0.01F}, Profile{.settle = 2}, Profile{.settle = 0},
                                 Profile{.speed = 40, .tolerance = 0.02F}, Profile{.tolerance = 3}}) {
    Rig rig(field(8));
    EXPECT_EQ(rig.finish(rig.move(rig.unit({-6, 0, 1}, profile), {.to = {6, 0, -2}}), 6), "arrived");
  }
}

TEST(Moves, OneToWhereItStandsStillTakesTheSettleTime) {
  Rig rig(field(5));
  const Id unit = rig.unit({1, 0, 1}, {.settle = 1});
  EXPECT_EQ(rig.finish(rig.move(unit, {.to = {1, 0, 1}}), 2), "arrived");
  EXPECT_GE(rig.seconds(), 1);
  EXPECT_EQ(rig.walked(unit), 0);
}

TEST(Moves, AUnitEndsUpFacingAsItWasTold) {
  Rig rig(field(5));
  const Id unit = rig.unit({-3, 0, 0});
  EXPECT_EQ(rig.finish(rig.move(unit, {.to = {3, 0, 0}, .facing = Vec3{-5, 0, 0}}), 4), "arrived");
  rig.run(0.5F);
  EXPECT_LT(apart(rig->body(unit)->facing, kWest), 0.01F);
}

TEST(Moves, AVerySlowWalkerIsNotTakenForBlocked) {
  Rig rig(field(5));
  EXPECT_EQ(rig.finish(rig.move(rig.unit({0, 0, 0}, {.speed = 0.05F}), {.to = {2, 0, 0}}), 60), "arrived");
}

TEST(Moves, APluggedCorridorEndsAsBlockedAndNamesThePlug) {
  Rig rig(corridor(1.4F));
  const Id player = rig.player({0, 0, 0});
  const Id unit = rig.unit({-3, 0, 0});
  const Serial serial = rig.move(unit, {.to = {8, 0, 0}});
  EXPECT_THAT(activities(rig, unit, serial, 20), testing::Contains(Activity::yielding));
  ASSERT_EQ(rig.finish(serial, 0), "blocked");
  EXPECT_EQ(rig.ending(serial)->blocker, player);
  EXPECT_LT(rig.at(unit).x, 0);
  rig.run(1);
  EXPECT_EQ(rig.stir(5), 0);
}

TEST(Moves, ASquadAtAPluggedDoorNamesThePlugAndNotAComrade) {
  Rig rig(two_rooms(1.2F));
  const Id player = rig.player({0, 0, 0});
  const Serial serial =
      rig.move(rig.squad({.count = 12, .at = {-4, 0, 0}, .per_row = 4}), {.to = {12, 0, 0}});
  ASSERT_EQ(rig.finish(serial, 20), "blocked");
  EXPECT_EQ(rig.ending(serial)->blocker, player);
}

TEST(Moves, AGoalShiftsByNoMoreThanItsSnap) {
  Rig rig(field(5));
  const Id unit = rig.unit({4, 0, 0});
  int arrivals = 0;
  for (int step = 0; step < 100; ++step) {
    const Vec3 to = {5.4F + 0.003F * static_cast<float>(step), 0, 0};
    const Serial serial = rig.move(unit, {.to = to, .snap = 1});
    if (rig.finish(serial, 3) != "arrived") continue;
    ++arrivals;
    EXPECT_LE(apart(rig.ending(serial)->destination, to), 1.0001F);
  }
  EXPECT_GT(arrivals, 0);
  EXPECT_LT(arrivals, 100);
}

TEST(Moves, AGoalThatAPlayerStandsOnEndsAsBlocked) {
  Rig rig(field(8));
  const Id player = rig.player({3, 0, 0});
  const Serial serial = rig.move(rig.unit({-3, 0, 0}), {.to = {3, 0, 0}});
  ASSERT_EQ(rig.finish(serial, 20), "blocked");
  EXPECT_EQ(rig.ending(serial)->blocker, player);
}

TEST(Moves, TwoThatCannotPassEachOtherBothComeToAnEnd) {
  Rig rig(corridor(1.2F));
  rig.move(rig.unit({-3, 0, 0}), {.to = {11, 0, 0}});
  rig.move(rig.unit({3, 0, 0}), {.to = {-11, 0, 0}});
  rig.run(40);
  EXPECT_EQ(rig.open_moves(), 0U);
}

TEST(Moves, APocketOfPlayersIsLeftByYieldingAndThenADetour) {
  Rig rig(field(10));
  for (const float z : {-1.6F, -0.8F, 0.0F, 0.8F, 1.6F}) rig.player({-z * z / 3, 0, z});
  const Id unit = rig.unit({-1.5F, 0, 0});
  const Serial serial = rig.move(unit, {.to = {6, 0, 0}});
  std::vector<Activity> seen = activities(rig, unit, serial, 20);
  std::erase_if(seen, [](Activity it) { return it != Activity::yielding && it != Activity::detouring; });
  EXPECT_THAT(seen, testing::ElementsAre(Activity::yielding, Activity::detouring));
  EXPECT_EQ(rig.finish(serial, 0), "arrived");
}

TEST(Moves, OneGoesOnWhenItsBlockerLeaves) {
  Rig rig(corridor(1.4F));
  const Id player = rig.player({0, 0, 0});
  const Serial serial = rig.move(rig.unit({-3, 0, 0}), {.to = {8, 0, 0}});
  ASSERT_EQ(rig.finish(serial, 6), "unfinished");
  ASSERT_TRUE(rig->remove(player));
  EXPECT_EQ(rig.finish(serial, 5), "arrived");
}

TEST(Moves, WaitingInAQueueThatMovesIsNotBeingBlocked) {
  Rig rig(two_rooms(1.2F));
  const Id squad = rig.squad({.count = 40, .at = {-2, 0, 0}, .profile = {.speed = 1}});
  EXPECT_EQ(rig.finish(rig.move(squad, {.to = {12, 0, 0}}), 150), "arrived");
  EXPECT_GT(rig.seconds(), 30) << "the queue is too short to show anything";
}

TEST(Moves, WalkingBehindASlowBodyIsNotBeingBlocked) {
  Rig rig(corridor(1.2F));
  const Serial slow = rig.move(rig.unit({-8, 0, 0}, {.speed = 0.4F}), {.to = {10, 0, 0}});
  EXPECT_EQ(rig.finish(rig.move(rig.unit({-11, 0, 0}), {.to = {8, 0, 0}}), 60), "arrived");
  EXPECT_EQ(rig.finish(slow, 20), "arrived");
}

TEST(Moves, AFollowerKeepsItsGapThroughADoorUntilTheTargetIsGone) {
  Rig rig(two_rooms(2));
  const Id leader = rig.unit({-6, 0, 6}, {.speed = 3});
  const Id follower = rig.unit({-12, 0, 0});
  const Serial serial = *rig->follow(follower, {.target = leader, .gap = 2});
  EXPECT_EQ(rig.finish(rig.move(leader, {.to = {10, 0, 6}}), 15), "arrived");
  EXPECT_EQ(rig.finish(serial, 25), "unfinished");
  EXPECT_NEAR(apart(rig.at(leader), rig.at(follower)), 2.8, 0.5);
  EXPECT_EQ(rig.stir(1), 0);
  ASSERT_TRUE(rig->remove(leader));
  ASSERT_EQ(rig.finish(serial, 0.1F), "target_lost");
  EXPECT_EQ(rig.ending(serial)->purpose, Purpose::follow);
}

TEST(Moves, AFollowerDoesNotMistakeTheStoreyBelowForNear) {
  Rig rig(deck());
  const Id follower = rig.unit({0, 0, 1});
  const Serial serial = *rig->follow(follower, {.target = rig.player({0, 3, 1})});
  EXPECT_EQ(rig.finish(serial, 10), "unfinished");
  EXPECT_EQ(rig.at(follower).y, 3);
}

}  // namespace
}  // namespace maniple::test
