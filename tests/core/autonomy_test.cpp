#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "core/rig.hpp"

namespace maniple::test {
namespace {

using testing::IsEmpty;

constexpr Profile kRoamer = {.operation = Operation::friendly_roaming, .roam_radius = 8};
constexpr Profile kCharging = {
    .operation = Operation::roaming, .roam_weight = 1, .dock_weight = 5, .pause = 1, .dock_time = 3};

Serial run_until(Rig& rig, Id unit, Pastime pastime) {
  for (int left = 3000; left > 0 && rig->unit(unit)->pastime != pastime; --left) rig.step();
  EXPECT_EQ(rig->unit(unit)->pastime, pastime);
  return rig->explain(unit)->serial;
}

TEST(Autonomy, OnlyThoseThatAreMeantToMoveDo) {
  Rig rig(field(25));
  const Id plain = rig.unit({-20, 0, -20});
  const Id commanded = rig.unit({20, 0, -20}, {.operation = Operation::commanded, .roam_weight = 5});
  const Id stationary = rig.unit({-20, 0, 20}, {.operation = Operation::stationary, .observe_weight = 5});
  const Id observer = rig.unit({20, 0, 20}, {.observe_weight = 5});
  const Id detailed = rig.unit({0, 0, 0}, {.roam_weight = 1});
  const Id squad = rig.squad({.count = 2, .at = {0, 0, 20}, .profile = kRoamer});
  rig.run(60);
  for (const Id still : {plain, commanded, stationary, observer, rig->squad(squad)->soldiers[0]}) {
    EXPECT_EQ(rig.walked(still), 0);
    EXPECT_EQ(rig->body(still)->facing == kEast, still != observer);
  }
  EXPECT_GT(rig.walked(detailed), 10);
}

TEST(Autonomy, PastimesAreChosenInProportionToTheirWeights) {
  for (const float share : {0.25F, 0.75F}) {
    Rig rig(field());
    const Id unit = rig.unit({0, 0, 0}, {.idle_weight = 1 - share, .observe_weight = share, .pause = 0.5F});
    constexpr int kTicks = 9000;
    int observing = 0;
    for (int tick = 0; tick < kTicks; ++tick) {
      rig.step();
      observing += rig->unit(unit)->pastime == Pastime::observing ? 1 : 0;
    }
    EXPECT_NEAR(static_cast<float>(observing) / kTicks, share, 0.06F);
  }
}

TEST(Autonomy, ARoamIsSlowWorthMakingAndWithinTheRadiusAllTheWay) {
  Rig rig(two_rooms(2));
  const Vec3 home = {-2, 0, 6};
  const Id unit = rig.unit(home, kRoamer);
  rig.run(240);
  const std::vector<Vec3>& track = rig.track(unit);
  for (std::size_t i = 1; i < track.size(); ++i) {
    ASSERT_LE(apart(track[i - 1], track[i]) * 30, 2.21F);
    ASSERT_LE(apart(track[i], home), 8.1F);
  }
  const std::vector<Event> started = rig.heard(EventKind::move_started);
  EXPECT_GT(started.size(), 10);
  for (const Event& event : started) {
    EXPECT_EQ(event.purpose, Purpose::roam);
    EXPECT_GE(apart(track[event.tick - 1], event.destination), 2);
  }
  for (const Event& event : rig.heard(EventKind::move_ended)) EXPECT_EQ(event.result, Outcome::arrived);
}

TEST(Autonomy, ItRoamsACorridorAndAnUpperFloorWithoutLeavingThem) {
  Rig narrow(corridor(1.4F));
  const Id walker = narrow.unit({0, 0, 0}, kRoamer);
  narrow.run(60);
  EXPECT_GT(narrow.walked(walker), 10);

  Rig storeys(deck());
  const Id upstairs = storeys.unit({0, 3, 0}, {.operation = Operation::roaming, .roam_radius = 4});
  storeys.run(60);
  EXPECT_GT(storeys.walked(upstairs), 10);
  for (const Vec3 at : storeys.track(upstairs)) ASSERT_EQ(at.y, 3);
}

TEST(Autonomy, AZoneBoundsRoamingUntilItIsRemoved) {
  Rig rig(field());
  const Id unit = rig.unit({0, 0, 0}, kRoamer);
  const Id zone = *rig->add_zone({{.length = 12, .width = 2}});
  ASSERT_TRUE(rig->set_zone(unit, zone));
  const auto widest = [&] {
    return std::abs(std::ranges::max(rig.track(unit), {}, [](Vec3 at) { return std::abs(at.z); }).z);
  };
  rig.run(90);
  EXPECT_GT(rig.walked(unit), 15);
  EXPECT_LE(widest(), 1.01F);
  ASSERT_TRUE(rig->remove(zone));
  rig.run(90);
  EXPECT_GT(widest(), 3);
  EXPECT_FALSE(rig->unit(unit)->zone);
}

TEST(Autonomy, UnitsDecideAtDifferentTimes) {
  Rig rig(field(25));
  for (int i = 0; i < 20; ++i) rig.unit({static_cast<float>(2 * i - 20), 0, 0}, kRoamer);
  rig.run(30);
  std::multiset<std::uint64_t> ticks;
  for (const Event& event : rig.heard(EventKind::move_started)) ticks.insert(event.tick);
  EXPECT_GT(ticks.size(), 30);
  for (const std::uint64_t tick : ticks) EXPECT_LE(ticks.count(tick), 3);
}

TEST(Autonomy, AnOrderOwnsARoamerAtFullSpeed) {
  Rig rig(field(25));
  const Id unit = rig.unit({0, 0, 0}, kRoamer);
  const Serial stroll = run_until(rig, unit, Pastime::roaming);
  const Serial order = rig.move(unit, {.to = {22, 0, 22}});
  EXPECT_FALSE(rig->unit(unit)->is_summonable);
  EXPECT_EQ(rig.finish(order, 6), "arrived");
  EXPECT_EQ(rig.finish(stroll, 0), "superseded");
  EXPECT_EQ(rig.heard(EventKind::move_started).back().serial, order);
  rig.run(60);
  EXPECT_LT(apart(rig.at(unit), {}), 8.1F) << "it goes home again";
}

TEST(Autonomy, ItStopsAtOnceForAGraceAReservationOrMissingFloor) {
  Rig rig(field());
  Profile profile = kRoamer;
  profile.warm_up = 5;
  const Id unit = rig.unit({0, 0, 0}, profile);
  const Id group = *rig->add_group();
  const Region all = {{-20, -1, -20}, {20, 1, 20}};
  const auto expect_still_after = [&](const auto& cause, const char* outcome) {
    const Serial stroll = run_until(rig, unit, Pastime::roaming);
    rig.run(0.3F);
    ASSERT_TRUE(cause());
    rig.step();
    EXPECT_EQ(rig.finish(stroll, 0), outcome);
    rig.run(0.3F);
    EXPECT_EQ(rig.stir(19), 0);
  };
  expect_still_after([&] { return rig->set_grace(20); }, "cancelled");
  expect_still_after([&] { return rig->reserve(group, {}); }, "superseded");
  ASSERT_TRUE(rig->release(group));
  expect_still_after([&] { return rig->unload(all); }, "cancelled");
  ASSERT_TRUE(rig->load(all));
  EXPECT_EQ(rig.stir(4.9F), 0);
  EXPECT_FALSE(rig->unit(unit)->is_summonable);
  EXPECT_GT(rig.stir(30), 2);
}

TEST(Autonomy, AStationaryUnitKeepsItsPlaceAndFacingInACrowd) {
  Rig rig(field());
  const Id post = rig.unit({0, 0, 0}, {.operation = Operation::stationary});
  EXPECT_EQ(
      rig.finish(
          rig.move(
              rig.squad({.count = 30, .at = {0, 0, -6}, .facing = {0, 0, 1}, .per_row = 5, .spacing = 0.9F}),
              {.to = {0, 0, 12}}),
          15),
      "arrived");
  rig.run(2);
  EXPECT_LT(rig.walked(post), 0.05F);
  EXPECT_EQ(rig->body(post)->facing, kEast);
}

TEST(Chargers, OneUnitAtATimeDocksAndAllGetATurn) {
  Rig rig(field());
  const Vec3 place = {3, 0, 3};
  const Id charger = *rig->add_charger({.at = place, .facing = kWest});
  for (const float z : {-2.0F, 0.0F, 2.0F}) rig.unit({0, 0, z}, kCharging);
  std::set<std::uint32_t> users;
  for (int tick = 0; tick < 30 * 150; ++tick) {
    rig.step();
    const auto claims = [&](Id unit) { return rig->unit(unit)->charger == charger; };
    ASSERT_EQ(std::ranges::count_if(rig->ids(), claims), rig->spot(charger)->claimed_by ? 1 : 0);
    for (const Event& event : rig->events()) {
      if (event.kind != EventKind::docked) continue;
      users.insert(event.who.index);
      EXPECT_LE(apart(rig.at(event.who), place), 0.12F);
    }
  }
  EXPECT_EQ(users.size(), 3);
  EXPECT_LE(rig.heard(EventKind::docked).size() - rig.heard(EventKind::undocked).size(), 1);
}

TEST(Chargers, WhateverEndsADockingFreesTheCharger) {
  for (const Pastime pastime : {Pastime::docking, Pastime::docked}) {
    for (int way = 0; way < 5; ++way) {
      Rig rig(field());
      const Id charger = *rig->add_charger({.at = {5, 0, 0}});
      const Id unit = rig.unit({0, 0, 0}, kCharging);
      run_until(rig, unit, pastime);
      if (way == 0) rig.move(unit, {.to = {-10, 0, 0}});
      if (way == 1) rig->remove(unit);
      if (way == 2) rig->teleport(unit, {-10, 0, 0});
      if (way == 3) rig->set_conduct(unit, {});
      if (way == 4) rig->remove(charger);
      EXPECT_TRUE(way == 4 ? !rig->unit(unit)->charger : !rig->spot(charger)->claimed_by) << way;
      rig.step();
      EXPECT_EQ(rig.heard(EventKind::undocked).size(), pastime == Pastime::docked ? 1 : 0) << way;
    }
  }
}

TEST(Chargers, AMoveThatAnotherOwnerSentThereIsNoDocking) {
  Rig rig(field());
  ASSERT_TRUE(rig->add_charger({.at = {5, 0, 0}}));
  const Id unit = rig.unit({0, 0, 0}, kCharging);
  run_until(rig, unit, Pastime::docking);
  EXPECT_EQ(rig.finish(rig.move(unit, {.to = {5, 0, 0}}), 3), "arrived");
  rig.step();
  EXPECT_THAT(rig.heard(EventKind::docked), IsEmpty());
}

TEST(Roaming, IsGivenUpIfAnObstacleLeavesNoWayWithinItsZone) {
  Rig rig(field());
  const Id unit =
      rig.unit({-9, 0, 0},
               {.operation = Operation::roaming, .roam_weight = 1000, .roam_radius = 20, .roam_minimum = 10});
  ASSERT_TRUE(rig->set_zone(unit, *rig->add_zone({.volume = {.length = 20, .width = 3}})));
  run_until(rig, unit, Pastime::roaming);
  rig.run(0.5F);
  const Serial roam = rig->explain(unit)->serial;
  ASSERT_TRUE(rig->add_obstacle({.volume = {.at = {-3, 0, 0}, .length = 0.2F, .width = 10}}));
  EXPECT_EQ(rig.finish(roam, 10), "cancelled");
  for (const Vec3 at : rig.track(unit)) ASSERT_LE(std::abs(at.z), 1.5F);
}

}  // namespace
}  // namespace maniple::test
