// Pursuits of players who are out of the way, or who may not be taken yet.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "core/guard_profiles.hpp"
#include "core/test_world.hpp"

namespace maniple::test {
namespace {

using testing::IsEmpty;

TestLevel with_crate(float half, float height) {
  return {.boxes = {slab(-20, 20, -20, 20), {{-half, 0, -half}, {half, height, half}}}};
}

std::size_t takings(const TestWorld& sim) {
  return sim.events_of(EventKind::stunned).size() + sim.events_of(EventKind::captured).size();
}

std::ptrdiff_t endings_as(const TestWorld& sim, Outcome result) {
  return std::ranges::count(sim.events_of(EventKind::move_ended), result, &Event::result);
}

TEST(Pursuit, APlayerOnACrateIsTakenFromWhicheverSideIsInReach) {
  for (const Profile& hunter : {kWatchman, kCustodian}) {
    for (const float height : {0.5F, 0.7F, 1.2F}) {
      for (const Vec3 spot : {Vec3{-0.4F, height, 0}, Vec3{0.4F, height, 0}, Vec3{0, height, 0.4F}}) {
        TestWorld sim(with_crate(0.8F, height));
        sim.player(spot);
        sim.unit({-8, 0, 0}, hunter);
        sim.run(5);
        EXPECT_GE(takings(sim), 1U) << name(hunter.role) << " at " << testing::PrintToString(spot);
      }
    }
  }
}

TEST(Pursuit, APlayerOutOfReachIsWatchedFromBelowAndTakenOnComingToTheEdge) {
  for (const Profile& hunter : {kWatchman, kCustodian}) {
    TestWorld sim(with_crate(2, 0.7F));
    const Id player = sim.player({-0.5F, 0.7F, 0});
    const Id unit = sim.unit({-9, 0, 0}, hunter);
    sim.run(4.5F);
    EXPECT_LT(apart(sim.at(unit), {-2.4F, 0, 0}), 0.25F);
    EXPECT_EQ(endings_as(sim, Outcome::unreachable), 1);
    EXPECT_EQ(takings(sim), 0U);
    ASSERT_TRUE(sim->walk(player, {-1.6F, 0.7F, 1.2F}));
    sim.run(1.8F);
    EXPECT_EQ(takings(sim), 1U) << name(hunter.role);
  }
}

TEST(Pursuit, APlayerOnALedgeOverItsHeadIsSafe) {
  TestWorld sim(with_crate(0.8F, 2.2F));
  sim.player({-0.4F, 2.2F, 0});
  Profile hunter = kWatchman;
  hunter.field_of_view = 360;
  const Id unit = sim.unit({-8, 0, 0}, hunter);
  sim.run(8);
  EXPECT_LT(apart(sim.at(unit), {}), 1.5F);
  EXPECT_EQ(takings(sim), 0U);
}

TEST(Pursuit, APlayerWhoHopsOnTheSpotIsTaken) {
  for (const Profile& hunter : {kWatchman, kCustodian}) {
    for (const Mover mover : {Mover::host_collides, Mover::host_navigates}) {
      Level level = field().level();
      World world({.terrain = &level});
      const Id player = *world.add_player({.mover = mover});
      ASSERT_TRUE(world.add_unit({.at = {-8, 0, 0}, .profile = hunter}));
      while (world.tick() < 120 && world.body(player)->controls.movement) {
        const float phase = static_cast<float>(world.tick() % 24) / 24;
        ASSERT_TRUE(world.report(player, {0, 1.5F * 4 * phase * (1 - phase), 0}));
        world.step();
      }
      EXPECT_FALSE(world.body(player)->controls.movement) << name(hunter.role);
    }
  }
}

TEST(Pursuit, APursuerRunsUpToASlammedDoorAndOnWhenItOpens) {
  for (const Profile& hunter : {kWatchman, kCustodian}) {
    TestWorld sim(two_rooms(2));
    const Id door = *sim->add_obstacle({.volume = {.length = 0.3F, .width = 2.2F}, .open = true});
    sim.player({4, 0, 0});
    const Id unit = sim.unit({-10, 0, 0}, hunter);
    sim.run(1);
    const Serial serial = sim->explain(unit)->serial;
    ASSERT_TRUE(sim->set_open(door, false));
    for (int tick = 0; tick < 20; ++tick) {
      sim.step();
      EXPECT_GT(sim.speed(unit), 1.5F) << "at tick " << tick;
    }
    EXPECT_EQ(sim.finish(serial, 4), "unreachable");
    EXPECT_LT(apart(sim.at(unit), {}), 0.8F);
    ASSERT_TRUE(sim->set_open(door, true));
    sim.run(6);
    EXPECT_GE(takings(sim), 1U) << name(hunter.role);
  }
}

TEST(Pursuit, APursuerKeepsAbreastOfAPlayerBehindGlassInOneMove) {
  TestWorld sim({.boxes = {slab(-30, 30, -30, 30), {{4, 0, -30}, {4.05F, 3, 30}, Blocks::bodies}}});
  Profile hunter = kWatchman;
  hunter.field_of_view = 360;
  const Id unit = sim.unit({0, 0, 0}, hunter);
  const Id player = *sim->add_player({.at = {7, 0, 0}, .profile = {.speed = 1.4F}});
  ASSERT_TRUE(sim->walk(player, {7, 0, 20}));
  sim.run(10);
  EXPECT_LT(apart(sim.at(unit), {3.6F, 0, sim.at(player).z}), 1.2F);
  EXPECT_EQ(sim.events_of(EventKind::move_started).size(), 1U);
}

TEST(Pursuit, OneWhoIsKeptOutByGlassNeverLooksAwayFromThePlayer) {
  TestWorld sim(two_rooms(2));
  ASSERT_TRUE(sim->add_obstacle({.volume = {.length = 0.2F, .width = 2}, .blocks = Blocks::bodies}));
  sim.unit({-8, 0, 0}, kWatchman);
  sim.player({6, 0, 0});
  sim.run(20);
  EXPECT_GE(endings_as(sim, Outcome::unreachable), 3);
  EXPECT_THAT(sim.events_of(EventKind::sight_lost), testing::IsEmpty());
}

TEST(Pursuit, OthersCloseInAndWaitWhileOneHasThePlayerStunned) {
  for (const int others : {3, 14}) {
    TestWorld sim(field(30));
    const Id player = sim.player({0, 0, 0});
    sim.unit({-3, 0, 0}, kWatchman);
    std::vector<Id> pack;
    for (int i = 0; i < others; ++i) {
      const auto [rank, file] = std::div(i, 5);
      pack.push_back(sim.unit({-10 - 1.5F * static_cast<float>(rank), 0, 1.5F * static_cast<float>(file - 2)},
                              kWatchman));
    }
    sim.run(3.6F);
    for (const Id unit : pack) {
      EXPECT_GT(apart(sim.at(unit), sim.at(player)), 1.15F);
      EXPECT_LT(apart(sim.at(unit), sim.at(player)), others > 3 ? 5 : 2.6F);
    }
    sim.run(0.8F);
    EXPECT_LT(sim.motion_over(1.8F), 0.5F) << "in the head start";
    EXPECT_EQ(takings(sim), 1U);
    EXPECT_THAT(sim->explain(pack[0])->text, testing::HasSubstr("waiting until it may take"));
    sim.run(20);
    EXPECT_EQ(endings_as(sim, Outcome::cancelled), 0);
    EXPECT_LE(sim.events_of(EventKind::move_started).size(), 2U * others + 6);
    EXPECT_EQ(takings(sim), 5U);
  }
}

TEST(Pursuit, OneWhoWaitsGoesAfterAPlayerWhoRunsOffInTheHeadStart) {
  TestWorld sim(field(60));
  const Id player = sim.player({10, 0, 0});
  const Id unit = sim.unit({0, 0, 0}, {.disposition = Disposition::hostile, .role = Role::pacifier});
  sim.run(0.5F);
  const Serial serial = sim->explain(unit)->serial;
  ASSERT_TRUE(sim->lock(player, {.seconds = 3}));
  ASSERT_TRUE(sim->walk(player, {55, 0, 0}));
  sim.run(3);
  const Vec3 waited = sim.at(unit);
  EXPECT_NEAR(apart(waited, sim.at(player)), 2, 0.5F);
  sim.run(2.8F);
  EXPECT_LT(apart(sim.at(unit), waited), 0.01F);
  EXPECT_EQ(sim.finish(serial, 5), "caught");
}

TEST(Pursuit, ASecondCustodianWaitsByTheCaptiveOfTheFirst) {
  TestWorld sim(field(30));
  Profile hunter = kCustodian;
  hunter.stun_time = 6;
  hunter.stalk_range = 100;
  const Id player = sim.player({0, 0, 0});
  sim.unit({-3, 0, 0}, hunter);
  const Id second = sim.unit({-15, 0, 5}, hunter);
  sim.run(6);
  EXPECT_NEAR(apart(sim.at(second), sim.at(player)), 2, 0.5F);
  EXPECT_EQ(takings(sim), 1U);
  EXPECT_EQ(endings_as(sim, Outcome::cancelled), 0);
  EXPECT_THAT(sim.events_of(EventKind::sight_lost), IsEmpty());
}

}  // namespace
}  // namespace maniple::test
