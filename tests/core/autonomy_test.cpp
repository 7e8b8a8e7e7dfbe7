#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "core/test_world.hpp"

namespace maniple::test {
namespace {

using testing::IsEmpty;

constexpr Profile kRoamer = {.operation = Operation::friendly_roaming, .roam_radius = 8};
constexpr Profile kCharging = {
    .operation = Operation::roaming, .roam_weight = 1, .dock_weight = 5, .pause = 1, .dock_time = 3};

Serial run_until(TestWorld& sim, Id unit, Pastime pastime) {
  for (int left = 3000; left > 0 && sim->unit(unit)->pastime != pastime; --left) sim.step();
  EXPECT_EQ(sim->unit(unit)->pastime, pastime);
  return sim->explain(unit)->serial;
}

TEST(Autonomy, CommandedStationaryAndEnlistedUnitsDoNotRoam) {
  TestWorld sim(field(25));
  const Id plain = sim.unit({-20, 0, -20});
  const Id commanded = sim.unit({20, 0, -20}, {.operation = Operation::commanded, .roam_weight = 5});
  const Id stationary = sim.unit({-20, 0, 20}, {.operation = Operation::stationary, .observe_weight = 5});
  const Id observer = sim.unit({20, 0, 20}, {.observe_weight = 5});
  const Id detailed = sim.unit({0, 0, 0}, {.roam_weight = 1});
  const Id squad = sim.squad({.count = 2, .at = {0, 0, 20}, .profile = kRoamer});
  sim.run(60);
  for (const Id still : {plain, commanded, stationary, observer, sim->squad(squad)->soldiers[0]}) {
    EXPECT_EQ(sim.walked(still), 0);
    EXPECT_EQ(sim->body(still)->facing == kEast, still != observer);
  }
  EXPECT_GT(sim.walked(detailed), 10);
}

TEST(Autonomy, PastimesAreChosenInProportionToTheirWeights) {
  for (const float share : {0.25F, 0.75F}) {
    TestWorld sim(field());
    const Id unit = sim.unit({0, 0, 0}, {.idle_weight = 1 - share, .observe_weight = share, .pause = 0.5F});
    constexpr int kTicks = 9000;
    int observing = 0;
    for (int tick = 0; tick < kTicks; ++tick) {
      sim.step();
      observing += sim->unit(unit)->pastime == Pastime::observing ? 1 : 0;
    }
    EXPECT_NEAR(static_cast<float>(observing) / kTicks, share, 0.06F);
  }
}

TEST(Autonomy, ARoamIsSlowWorthMakingAndWithinTheRadiusAllTheWay) {
  TestWorld sim(two_rooms(2));
  const Vec3 home = {-2, 0, 6};
  const Id unit = sim.unit(home, kRoamer);
  sim.run(240);
  const std::vector<Vec3>& track = sim.track(unit);
  for (std::size_t i = 1; i < track.size(); ++i) {
    ASSERT_LE(apart(track[i - 1], track[i]) * 30, 2.21F);
    ASSERT_LE(apart(track[i], home), 8.1F);
  }
  const std::vector<Event> started = sim.events_of(EventKind::move_started);
  EXPECT_GT(started.size(), 10);
  for (const Event& event : started) {
    EXPECT_EQ(event.purpose, Purpose::roam);
    EXPECT_GE(apart(track[event.tick - 1], event.destination), 2);
  }
  for (const Event& event : sim.events_of(EventKind::move_ended)) EXPECT_EQ(event.result, Outcome::arrived);
}

TEST(Autonomy, AUnitRoamsACorridorAndAnUpperFloorWithoutLeavingThem) {
  TestWorld narrow(corridor(1.4F));
  const Id mover = narrow.unit({0, 0, 0}, kRoamer);
  narrow.run(60);
  EXPECT_GT(narrow.walked(mover), 10);

  TestWorld storeys(deck());
  const Id upstairs = storeys.unit({0, 3, 0}, {.operation = Operation::roaming, .roam_radius = 4});
  storeys.run(60);
  EXPECT_GT(storeys.walked(upstairs), 10);
  for (const Vec3 at : storeys.track(upstairs)) ASSERT_EQ(at.y, 3);
}

TEST(Autonomy, AZoneBoundsRoamingUntilItIsRemoved) {
  TestWorld sim(field());
  const Id unit = sim.unit({0, 0, 0}, kRoamer);
  const Id zone = *sim->add_zone({{.length = 12, .width = 2}});
  ASSERT_TRUE(sim->set_zone(unit, zone));
  const auto widest = [&] {
    return std::abs(std::ranges::max(sim.track(unit), {}, [](Vec3 at) { return std::abs(at.z); }).z);
  };
  sim.run(90);
  EXPECT_GT(sim.walked(unit), 15);
  EXPECT_LE(widest(), 1.01F);
  ASSERT_TRUE(sim->remove(zone));
  sim.run(90);
  EXPECT_GT(widest(), 3);
  EXPECT_FALSE(sim->unit(unit)->zone);
}

TEST(Autonomy, UnitsDecideAtDifferentTimes) {
  TestWorld sim(field(25));
  for (int i = 0; i < 20; ++i) sim.unit({static_cast<float>(2 * i - 20), 0, 0}, kRoamer);
  sim.run(30);
  std::multiset<std::uint64_t> ticks;
  for (const Event& event : sim.events_of(EventKind::move_started)) ticks.insert(event.tick);
  EXPECT_GT(ticks.size(), 30);
  for (const std::uint64_t tick : ticks) EXPECT_LE(ticks.count(tick), 3);
}

TEST(Autonomy, AnOrderInterruptsARoamAndRunsAtFullSpeed) {
  TestWorld sim(field(25));
  const Id unit = sim.unit({0, 0, 0}, kRoamer);
  const Serial roam = run_until(sim, unit, Pastime::roaming);
  const Serial order = sim.move(unit, {.to = {22, 0, 22}});
  EXPECT_FALSE(sim->unit(unit)->is_summonable);
  EXPECT_EQ(sim.finish(order, 6), "arrived");
  EXPECT_EQ(sim.finish(roam, 0), "superseded");
  EXPECT_EQ(sim.events_of(EventKind::move_started).back().serial, order);
  sim.run(60);
  EXPECT_LT(apart(sim.at(unit), {}), 8.1F) << "it goes home again";
}

TEST(Autonomy, ARoamerStopsAtOnceForAGraceAReservationOrMissingFloor) {
  TestWorld sim(field());
  Profile profile = kRoamer;
  profile.warm_up = 5;
  const Id unit = sim.unit({0, 0, 0}, profile);
  const Id group = *sim->add_group();
  const Region all = {{-20, -1, -20}, {20, 1, 20}};
  const auto expect_still_after = [&](const auto& cause, const char* outcome) {
    const Serial roam = run_until(sim, unit, Pastime::roaming);
    sim.run(0.3F);
    ASSERT_TRUE(cause());
    sim.step();
    EXPECT_EQ(sim.finish(roam, 0), outcome);
    sim.run(0.3F);
    EXPECT_EQ(sim.motion_over(19), 0);
  };
  expect_still_after([&] { return sim->set_grace(20); }, "cancelled");
  expect_still_after([&] { return sim->reserve(group, {}); }, "superseded");
  ASSERT_TRUE(sim->release(group));
  expect_still_after([&] { return sim->unload(all); }, "cancelled");
  ASSERT_TRUE(sim->load(all));
  EXPECT_EQ(sim.motion_over(4.9F), 0);
  EXPECT_FALSE(sim->unit(unit)->is_summonable);
  EXPECT_GT(sim.motion_over(30), 2);
}

TEST(Autonomy, AStationaryUnitKeepsItsPlaceAndFacingInACrowd) {
  TestWorld sim(field());
  const Id post = sim.unit({0, 0, 0}, {.operation = Operation::stationary});
  EXPECT_EQ(
      sim.finish(
          sim.move(
              sim.squad({.count = 30, .at = {0, 0, -6}, .facing = {0, 0, 1}, .per_row = 5, .spacing = 0.9F}),
              {.to = {0, 0, 12}}),
          15),
      "arrived");
  sim.run(2);
  EXPECT_LT(sim.walked(post), 0.05F);
  EXPECT_EQ(sim->body(post)->facing, kEast);
}

TEST(Chargers, OneUnitAtATimeDocksAndAllGetATurn) {
  TestWorld sim(field());
  const Vec3 place = {3, 0, 3};
  const Id charger = *sim->add_charger({.at = place, .facing = kWest});
  for (const float z : {-2.0F, 0.0F, 2.0F}) sim.unit({0, 0, z}, kCharging);
  std::set<std::uint32_t> users;
  for (int tick = 0; tick < 30 * 150; ++tick) {
    sim.step();
    const auto claims = [&](Id unit) { return sim->unit(unit)->charger == charger; };
    ASSERT_EQ(std::ranges::count_if(sim->ids(), claims), sim->spot(charger)->claimed_by ? 1 : 0);
    for (const Event& event : sim->events()) {
      if (event.kind != EventKind::docked) continue;
      users.insert(event.who.index);
      EXPECT_LE(apart(sim.at(event.who), place), 0.12F);
    }
  }
  EXPECT_EQ(users.size(), 3);
  EXPECT_LE(sim.events_of(EventKind::docked).size() - sim.events_of(EventKind::undocked).size(), 1);
}

TEST(Chargers, WhateverEndsADockingFreesTheCharger) {
  for (const Pastime pastime : {Pastime::docking, Pastime::docked}) {
    for (int way = 0; way < 5; ++way) {
      TestWorld sim(field());
      const Id charger = *sim->add_charger({.at = {5, 0, 0}});
      const Id unit = sim.unit({0, 0, 0}, kCharging);
      run_until(sim, unit, pastime);
      if (way == 0) sim.move(unit, {.to = {-10, 0, 0}});
      if (way == 1) sim->remove(unit);
      if (way == 2) sim->teleport(unit, {-10, 0, 0});
      if (way == 3) sim->set_conduct(unit, {});
      if (way == 4) sim->remove(charger);
      EXPECT_TRUE(way == 4 ? !sim->unit(unit)->charger : !sim->spot(charger)->claimed_by) << way;
      sim.step();
      EXPECT_EQ(sim.events_of(EventKind::undocked).size(), pastime == Pastime::docked ? 1 : 0) << way;
    }
  }
}

TEST(Chargers, AMoveThatAnotherOwnerSentThereIsNoDocking) {
  TestWorld sim(field());
  ASSERT_TRUE(sim->add_charger({.at = {5, 0, 0}}));
  const Id unit = sim.unit({0, 0, 0}, kCharging);
  run_until(sim, unit, Pastime::docking);
  EXPECT_EQ(sim.finish(sim.move(unit, {.to = {5, 0, 0}}), 3), "arrived");
  sim.step();
  EXPECT_THAT(sim.events_of(EventKind::docked), IsEmpty());
}

TEST(Roaming, IsGivenUpIfAnObstacleLeavesNoWayWithinItsZone) {
  TestWorld sim(field());
  const Id unit =
      sim.unit({-9, 0, 0},
               {.operation = Operation::roaming, .roam_weight = 1000, .roam_radius = 20, .roam_minimum = 10});
  ASSERT_TRUE(sim->set_zone(unit, *sim->add_zone({.volume = {.length = 20, .width = 3}})));
  run_until(sim, unit, Pastime::roaming);
  sim.run(0.5F);
  const Serial roam = sim->explain(unit)->serial;
  ASSERT_TRUE(sim->add_obstacle({.volume = {.at = {-3, 0, 0}, .length = 0.2F, .width = 10}}));
  EXPECT_EQ(sim.finish(roam, 10), "cancelled");
  for (const Vec3 at : sim.track(unit)) ASSERT_LE(std::abs(at.z), 1.5F);
}

}  // namespace
}  // namespace maniple::test
