#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "core/guard_profiles.hpp"
#include "core/recording_draw.hpp"
#include "core/test_world.hpp"

namespace maniple::test {
namespace {

using testing::IsEmpty;

bool hears(TestWorld& sim, Vec3 at, const NoiseDef& noise, const Profile& profile = kSentry) {
  const Id unit = sim.unit(at, profile);
  EXPECT_TRUE(sim->noise(noise));
  sim.step();
  const bool has_heard = std::ranges::count(sim->events(), EventKind::noise_heard, &Event::kind) == 1;
  EXPECT_TRUE(sim->remove(unit));
  return has_heard;
}

float nearest_approach(const TestWorld& sim, Id unit, Vec3 place) {
  float nearest = 1e9F;
  for (const Vec3 at : sim.track(unit)) nearest = std::min(nearest, apart(at, place));
  return nearest;
}

TEST(Hearing, AHostileUnitHearsWithinItsHearingTimesTheRadius) {
  TestWorld sim(field(30));
  EXPECT_TRUE(hears(sim, {9.9F, 0, 0}, {{}, 10}));
  EXPECT_FALSE(hears(sim, {10.1F, 0, 0}, {{}, 10}));
  EXPECT_TRUE(hears(sim, {9.9F, 0, 0}, {{0, 1.5F, 0}, 10}));
  Profile other = kSentry;
  other.hearing = 2.5F;
  EXPECT_TRUE(hears(sim, {24.9F, 0, 0}, {{}, 10}, other));
  other.disposition = Disposition::friendly;
  EXPECT_FALSE(hears(sim, {1, 0, 0}, {{}, 10}, other));
  EXPECT_FALSE(hears(sim, {1, 0, 0}, {{}, 10}, {.disposition = Disposition::hostile}));
  EXPECT_FALSE(sim->noise({{}, -1}));
  EXPECT_FALSE(sim->noise({{kNan, 0, 0}}));
}

TEST(Hearing, ANoiseCarriesByTheWayRoundAWallAndUpTheStairs) {
  TestWorld rooms(two_rooms(2));
  EXPECT_FALSE(hears(rooms, {3, 0, 8}, {{-3, 0, 8}, 15}));
  EXPECT_TRUE(hears(rooms, {3, 0, 8}, {{-3, 0, 8}, 18}));
  TestWorld storeys(deck());
  EXPECT_FALSE(hears(storeys, {0, 0, 0}, {{0, 3, 0}, 6}));
  EXPECT_TRUE(hears(storeys, {0, 0, 0}, {{0, 3, 0}, 50}));
  ASSERT_TRUE(storeys->add_link({{1, 0, 0}, {1, 3, 0}}));
  EXPECT_TRUE(hears(storeys, {0, 0, 0}, {{0, 3, 0}, 6}));
}

TEST(Hearing, NothingComesOutOfASealedRoomButANoiseOnACrateIsHeard) {
  TestWorld sim({.boxes = {slab(-15, 15, -15, 15), wall(0, 0.1F, -15, 15), {{-9, 0, -1}, {-7, 0.7F, 1}}}});
  EXPECT_FALSE(hears(sim, {-1, 0, 0}, {{0.2F, 0, 0}, 100}));
  EXPECT_FALSE(hears(sim, {-1, 0, 0}, {{1, 0, 0}, 100}));
  EXPECT_TRUE(hears(sim, {-1, 0, 0}, {{-8, 0.7F, 0}, 9}));
}

TEST(Hearing, EachShutDoorHalvesTheRadius) {
  TestWorld sim(corridor(2));
  const Id door = *sim->add_obstacle({.volume = {.length = 0.3F, .width = 3}});
  EXPECT_TRUE(hears(sim, {4, 0, 0}, {{-4, 0, 0}, 16.2F}));
  EXPECT_FALSE(hears(sim, {4, 0, 0}, {{-4, 0, 0}, 15.8F}));
  ASSERT_TRUE(
      sim->add_obstacle({.volume = {.at = {2, 0, 0}, .length = 0.3F, .width = 3}, .blocks = Blocks::bodies}));
  ASSERT_TRUE(sim->add_obstacle({.volume = {.at = {-2, 0, 0}, .width = 3}, .blocks = Blocks::sight}));
  EXPECT_TRUE(hears(sim, {4, 0, 0}, {{-4, 0, 0}, 32.4F}));
  EXPECT_FALSE(hears(sim, {4, 0, 0}, {{-4, 0, 0}, 31.6F}));
  ASSERT_TRUE(sim->set_open(door, true));
  EXPECT_TRUE(hears(sim, {4, 0, 0}, {{-4, 0, 0}, 16.2F}));
  ASSERT_TRUE(sim->unload({{-1, -1, -3}, {0, 3, 3}}));
  EXPECT_FALSE(hears(sim, {4, 0, 0}, {{-4, 0, 0}, 100}));
}

TEST(Hearing, AUnitThatWouldOpenADoorStillHearsByTheWayRoundIt) {
  TestWorld sim(field());
  ASSERT_TRUE(sim->add_obstacle({.volume = {.length = 0.2F, .width = 3}, .operable = true, .open_time = 0}));
  Profile opener = kSentry;
  opener.opens_doors = true;
  // It is 4 m through the door, and about 6 m round it.
  EXPECT_TRUE(hears(sim, {2, 0, 0}, {{-2, 0, 0}, 7}, opener));
  EXPECT_FALSE(hears(sim, {2, 0, 0}, {{-2, 0, 0}, 5}, opener));
}

TEST(Hearing, ANoiseGoesRoundACrateAndOverGroundThatTheListenerAvoids) {
  TestWorld sim(field());
  ASSERT_TRUE(sim->add_obstacle({}));
  EXPECT_TRUE(hears(sim, {4, 0, 0}, {{-4, 0, 0}, 9}));
  ASSERT_TRUE(sim->add_area({.volume = {.at = {7, 0, 0}, .width = 40}, .tags = 1}));
  Profile wary = kSentry;
  wary.avoids = 1;
  EXPECT_TRUE(hears(sim, {10, 0, 0}, {{4, 0, 0}, 7}, wary));
}

TEST(Hearing, AGuardGoesToLookSearchesNearbyAndReturnsToItsPost) {
  TestWorld sim(field());
  const Id unit = sim.unit({0, 0, 0}, kWatchman);
  const Vec3 place = {-8, 0, 3};
  ASSERT_TRUE(sim->noise({place}));
  sim.run(1);
  EXPECT_THAT(sim->explain(unit)->text, testing::HasSubstr("looking into a noise at [-8, 0, 3]"));
  RecordingDraw draw;
  sim->draw(draw);
  EXPECT_THAT(draw.layers["noises"], testing::Contains(place));
  sim.run(30);
  const std::vector<Event> walks = sim.events_of(EventKind::move_ended);
  ASSERT_EQ(walks.size(), 4U);
  EXPECT_THAT(walks, testing::Each(testing::Field(&Event::result, Outcome::arrived)));
  EXPECT_EQ(walks[0].destination, place);
  for (const int search : {1, 2}) EXPECT_NEAR(apart(walks[search].destination, place), 3, 1.15F);
  EXPECT_LT(apart(sim.at(unit), {}), 0.13F);
  EXPECT_NEAR(sim->body(unit)->facing.x, 1, 0.01F);
  EXPECT_EQ(sim->unit(unit)->pastime, Pastime::none);
}

TEST(Hearing, ANoiseTellsOfAPlaceAndNotOfThePlayerWhoMadeIt) {
  TestWorld sim(two_rooms(2));
  Profile spotter = kWatchman;
  spotter.role = Role::spotter;
  const Id unit = sim.unit({-9, 0, 8}, spotter);
  const Id player = sim.player({-14, 0, 8});
  ASSERT_TRUE(sim->noise({sim.at(player)}));
  ASSERT_TRUE(sim->teleport(player, {3, 0, 8}));
  sim.run(25);
  EXPECT_LT(nearest_approach(sim, unit, {-14, 0, 8}), 0.2F);
  EXPECT_THAT(sim->unit(unit)->sightings, IsEmpty());
  EXPECT_THAT(sim.events_of(EventKind::support_called), IsEmpty());
}

TEST(Hearing, AGuardThatFindsThePlayerPursuesAndStillReturnsAfterwards) {
  TestWorld sim(field());
  const Id unit = sim.unit({0, 0, 0}, kWatchman);
  const Id player = sim.player({-9, 0, 0});
  ASSERT_TRUE(sim->noise({{-6, 0, 0}}));
  sim.run(3);
  ASSERT_TRUE(sim->body(player)->is_stunned);
  ASSERT_TRUE(sim->noise({{-6, 0, 5}}));
  sim.step();
  EXPECT_EQ(sim->unit(unit)->pastime, Pastime::watching);
  ASSERT_TRUE(sim->remove(player));
  sim.run(7);
  EXPECT_LT(apart(sim.at(unit), {}), 0.13F);
}

TEST(Hearing, AGuardGoesUpToTheDoorThatANoiseIsBehind) {
  TestWorld sim(two_rooms(2));
  ASSERT_TRUE(sim->add_obstacle({.volume = {.length = 0.3F, .width = 2.2F}}));
  const Id unit = sim.unit({-6, 0, 3}, kWatchman);
  ASSERT_TRUE(sim->noise({{3, 0, 0}, 30}));
  sim.run(25);
  EXPECT_LT(nearest_approach(sim, unit, {}), 0.8F);
  EXPECT_LT(apart(sim.at(unit), {-6, 0, 3}), 0.13F);
}

TEST(Hearing, FootstepsLeadAGuardOnWithoutStoppingIt) {
  TestWorld sim(field(30));
  const Id unit = sim.unit({0, 0, 0}, kWatchman);
  for (int tick = 0; tick < 240; ++tick) {
    ASSERT_TRUE(sim->noise({{6 + static_cast<float>(tick) / 15, 0, 0}}));
    sim.step();
  }
  EXPECT_GT(sim.at(unit).x, 15);
  EXPECT_LT(sim.events_of(EventKind::move_started).size(), 15U);
}

TEST(Hearing, AnOrderComesBeforeANoiseAndEndsTheWayBack) {
  TestWorld sim(field());
  const Id unit = sim.unit({0, 0, 0}, kWatchman);
  ASSERT_TRUE(sim->noise({{-6, 0, 0}}));
  sim.run(2);
  EXPECT_TRUE(sim->unit(unit)->is_summonable);
  const Serial order = sim.move(unit, {.to = {0, 0, 9}});
  ASSERT_TRUE(sim->noise({{-6, 0, 0}}));
  EXPECT_EQ(sim.finish(order, 4), "arrived");
  EXPECT_EQ(sim.events_of(EventKind::noise_heard).size(), 2U);
  EXPECT_EQ(sim.motion_over(10), 0);
}

TEST(Hearing, SeveralGuardsComeToPlacesOfTheirOwn) {
  TestWorld sim(field());
  std::vector<Id> units;
  for (const float z : {-4.0F, -2.0F, 0.0F, 2.0F, 4.0F}) units.push_back(sim.unit({8, 0, z}, kWatchman));
  ASSERT_TRUE(sim->noise({{}}));
  sim.run(30);
  for (const Id unit : units) {
    EXPECT_LT(nearest_approach(sim, unit, {}), 4.2F);
    EXPECT_LT(apart(sim.at(unit), sim.track(unit).front()), 0.13F);
  }
  EXPECT_EQ(std::ranges::count(sim.events_of(EventKind::move_ended), Outcome::blocked, &Event::result), 0);
}

TEST(Hearing, ThousandsHearOverSeveralTicksAndTheNearestFirst) {
  Level level = field(60).level();
  World world({.terrain = &level});
  for (int i = 0; i < 3000; ++i) {
    const auto [x, z] = std::div(i, 50);
    ASSERT_TRUE(world.add_unit(
        {.at = {static_cast<float>(x - 30), 0, static_cast<float>(z - 25)}, .profile = kSentry}));
  }
  ASSERT_TRUE(world.noise({{0.5F, 0, 0.5F}, 100}));
  std::vector<float> distances;
  for (int tick = 0; tick < 15; ++tick) {
    world.step();
    EXPECT_LT(world.events().size(), 420U);
    for (const Event& event : world.events())
      distances.push_back(apart(world.body(event.who)->position, event.destination));
  }
  EXPECT_EQ(distances.size(), 3000U);
  EXPECT_TRUE(
      std::ranges::is_sorted(distances, [](float later, float earlier) { return later < earlier - 0.01F; }));
}

}  // namespace
}  // namespace maniple::test
