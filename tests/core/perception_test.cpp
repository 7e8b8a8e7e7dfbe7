#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <type_traits>

#include "core/test_world.hpp"
#include "units/ai/perception.hpp"

namespace maniple::test {
namespace {

using testing::IsEmpty;

static_assert(!std::is_constructible_v<Evidence, Id, Vec3, Vec3, Vec2> &&
                  !std::is_default_constructible_v<Evidence>,
              "only perception makes evidence");

constexpr Profile kSpotter = {
    .operation = Operation::stationary, .disposition = Disposition::hostile, .role = Role::spotter};
constexpr Profile kPacifier = {.disposition = Disposition::hostile, .role = Role::pacifier};

TestLevel screened(const Box& screen) { return {.boxes = {slab(-30, 30, -30, 30), screen}}; }

bool sees(TestWorld& sim, Vec3 at, const Profile& profile = kSpotter) {
  const Id eye = sim.unit({0, 0, 0}, profile);
  const Id player = sim.player(at);
  sim.run(0.3F);
  const bool seen = !sim->unit(eye)->sightings.empty();
  EXPECT_TRUE(sim->remove(eye) && sim->remove(player));
  return seen;
}

TEST(Perception, SightNeedsRangeFieldOfViewAndAClearRay) {
  TestWorld sim(screened(wall(4, 4.5F, 1, 3)));
  EXPECT_TRUE(sees(sim, {19.9F, 0, 0}));
  EXPECT_FALSE(sees(sim, {20.1F, 0, 0}));
  EXPECT_TRUE(sees(sim, {5, 0, -8.5F}));
  EXPECT_FALSE(sees(sim, {5, 0, -8.8F}));
  EXPECT_FALSE(sees(sim, {8, 0, 4}));
  Profile other = kSpotter;
  other.direct_sight = false;
  EXPECT_TRUE(sees(sim, {8, 0, 4}, other));
  other.field_of_view = 360;
  EXPECT_TRUE(sees(sim, {-8, 0, 0}, other));
  other.operation = Operation::friendly_roaming;
  EXPECT_FALSE(sees(sim, {3, 0, 0}, other));
  EXPECT_FALSE(sees(sim, {3, 0, 0}, {.role = Role::spotter}));
}

TEST(Perception, SightPassesLowWallsAndGlassButNotUnloadedRegions) {
  TestWorld low(screened({{4, 0, -3}, {4.5F, 1.2F, 3}}));
  EXPECT_TRUE(sees(low, {8, 0, 0}));
  const Id door = *low->add_obstacle({.volume = {.at = {2, 0, 0}}});
  EXPECT_FALSE(sees(low, {8, 0, 0}));
  ASSERT_TRUE(low->set_open(door, true));
  EXPECT_TRUE(sees(low, {8, 0, 0}));
  ASSERT_TRUE(low->unload({{2, -1, -1}, {3, 3, 1}}));
  EXPECT_FALSE(sees(low, {8, 0, 0}));

  TestWorld glass(screened({{4, 0, -3}, {4.1F, 3, 3}, Blocks::bodies}));
  EXPECT_TRUE(sees(glass, {8, 0, 0}));
  TestWorld storeys(deck());
  EXPECT_FALSE(sees(storeys, {4, 3, 0}));
}

TEST(Perception, AmongManyPlayersThoseInRangeAreSeenAndOneThatLeavesIsLost) {
  TestWorld sim(field(60));
  Profile watcher = kSpotter;
  watcher.field_of_view = 360;
  sim.unit({0, 0, 0}, watcher);
  std::vector<Id> players;
  players.reserve(20);
  for (int i = 0; i < 20; ++i) players.push_back(sim.player({57 - 6 * static_cast<float>(i), 0, 2}));
  sim.run(0.3F);
  std::vector<Id> seen;
  for (const Event& event : sim.events_of(EventKind::target_seen)) seen.push_back(event.target);
  EXPECT_EQ(seen, std::vector(players.begin() + 7, players.begin() + 13));
  ASSERT_TRUE(sim->teleport(players[9], {0, 0, 50}));
  sim.run(0.3F);
  ASSERT_EQ(sim.events_of(EventKind::sight_lost).size(), 1);
  EXPECT_EQ(sim.events_of(EventKind::sight_lost).front().target, players[9]);
}

TEST(Perception, WhenSightIsLostOnlyTheLastSeenPlaceIsKnown) {
  TestWorld sim(screened(wall(4, 4.5F, 0, 20)));
  const Id eye = sim.unit({0, 0, 0}, kSpotter);
  const Id player = sim.player({8, 0, -4});
  ASSERT_TRUE(sim->walk(player, {8, 0, 9}));
  sim.run(5);
  EXPECT_EQ(sim.events_of(EventKind::target_seen).size(), 1);
  EXPECT_EQ(sim.events_of(EventKind::sight_lost).size(), 1);
  const Sighting known = sim->unit(eye)->sightings.at(0);
  EXPECT_FALSE(known.in_sight);
  EXPECT_NEAR(known.at.z, -0.4F, 0.45F);
  EXPECT_EQ(sim.track(player)[known.tick], known.at);
}

TEST(Perception, OneCallIsMadeAboutAPlayerAndItTellsNobodyAnything) {
  TestWorld sim(screened(wall(4, 4.5F, 5, 25)));
  for (const float z : {-2.0F, 0.0F}) sim.unit({0, 0, z}, kSpotter);
  Profile plain = kSpotter;
  plain.role = Role::standard;
  const Id bystander = sim.unit({0, 0, -4}, plain);
  const Id pacifier = sim.unit({2, 0, 15}, kPacifier);
  const Id player = sim.player({8, 0, 0});
  sim.run(15);
  const std::vector<Event> calls = sim.events_of(EventKind::support_called);
  ASSERT_EQ(calls.size(), 2);
  EXPECT_GE(calls[1].tick - calls[0].tick, 300);
  EXPECT_NE(calls[0].who, bystander);
  EXPECT_EQ(calls[0].target, player);
  EXPECT_EQ(calls[0].destination, sim.at(player));
  EXPECT_THAT(sim->unit(pacifier)->sightings, IsEmpty());
  EXPECT_EQ(sim.walked(pacifier), 0);

  ASSERT_TRUE(sim->set_grace(30));
  sim.run(29);
  EXPECT_EQ(sim.events_of(EventKind::support_called).size(), 2);
}

TEST(Perception, OnlySpottersAndGeneralsCall) {
  for (const Role role : {Role::standard, Role::spotter, Role::general, Role::blocker, Role::pacifier}) {
    TestWorld sim(field());
    Profile profile = kSpotter;
    profile.role = role;
    sim.unit({0, 0, 0}, profile);
    sim.player({8, 0, 0});
    sim.run(1);
    EXPECT_EQ(sim.events_of(EventKind::support_called).size(),
              role == Role::spotter || role == Role::general);
  }
}

TEST(Pursuit, ALockedPlayerIsLeftAloneAndThenGivenAHeadStart) {
  TestWorld sim(field());
  const Id pacifier = sim.unit({0, 0, 0}, kPacifier);
  ASSERT_TRUE(sim->lock(sim.player({8, 0, 0}), {.seconds = 5}));
  sim.run(7.5F);
  EXPECT_EQ(sim.walked(pacifier), 0);
  sim.run(4);
  EXPECT_EQ(sim.events_of(EventKind::stunned).size(), 1);
}

TEST(Pursuit, APursuerRepathsOnlyWhenItsTargetHasMovedFarEnough) {
  for (const float shift : {1.5F, 2.5F}) {
    TestWorld sim(field(20));
    Profile profile = kPacifier;
    profile.speed = 1;
    profile.repath_distance = 2;
    const Id pacifier = sim.unit({0, 0, 0}, profile);
    const Id player = sim.player({15, 0, 0});
    sim.run(0.5F);
    ASSERT_TRUE(sim->teleport(player, {15, 0, shift}));
    sim.run(3);
    EXPECT_EQ(sim.at(pacifier).z > 0.2F, shift > profile.repath_distance);
  }
}

TEST(Pursuit, APacifierRunsAPlayerDownAndStunsThemForAWhile) {
  for (const Vec3 flight : {Vec3{10, 0, 0}, Vec3{29, 0, 0}, Vec3{10, 0, 28}, Vec3{-28, 0, 3}}) {
    TestWorld sim(field(30));
    const Id pacifier = sim.unit({0, 0, 0}, kPacifier);
    const Id player = sim.player({10, 0, 0});
    ASSERT_TRUE(sim->walk(player, flight));
    sim.run(0.25F);
    EXPECT_FALSE(sim->unit(pacifier)->is_summonable);
    EXPECT_EQ(sim.finish(sim->explain(pacifier)->serial, 4), "caught");
    EXPECT_LE(apart(sim.at(pacifier), sim.at(player)), 1.15F);
    EXPECT_TRUE(sim->body(player)->is_stunned);
    sim.run(0.5F);
    const Vec3 held = sim.at(player);
    sim.run(2.4F);
    EXPECT_EQ(sim.at(player), held);
    sim.run(1);
    EXPECT_FALSE(sim->body(player)->is_stunned);
    EXPECT_EQ(sim.events_of(EventKind::stunned).size(), 1);
    EXPECT_EQ(sim.events_of(EventKind::stun_ended).size(), 1);
  }
}

TEST(Pursuit, APlayerPutOnAStunnedOneStepsOffAlone) {
  TestWorld sim(field(30));
  const Id pacifier = sim.unit({0, 0, 0}, kPacifier);
  const Id stunned = sim.player({3, 0, 0});
  sim.run(0.25F);
  ASSERT_EQ(sim.finish(sim->explain(pacifier)->serial, 4), "caught");
  const Vec3 held = sim.at(stunned);
  const Id other = sim.player({held.x + 0.2F, 0, held.z});
  sim.allow_overlap(1);
  sim.run(1);
  ASSERT_TRUE(sim->body(stunned)->is_stunned);
  EXPECT_EQ(sim.at(stunned), held);
  EXPECT_GT(apart(sim.at(other), held), 0.7F);
}

TEST(Pursuit, APursuerGoesToTheLastSeenPlaceAndNoFurther) {
  TestWorld sim(two_rooms(2));
  const Id pacifier = sim.unit({-20, 0, 5}, kPacifier);
  const Id player = sim.player({-5, 0, 5});
  sim.run(0.5F);
  const Serial serial = sim->explain(pacifier)->serial;
  ASSERT_TRUE(sim->teleport(player, {4, 0, 9}));
  EXPECT_EQ(sim.finish(serial, 4), "target_lost");
  EXPECT_LT(apart(sim.at(pacifier), {-5, 0, 5}), 0.2F);
  EXPECT_EQ(sim.motion_over(20), 0);
  EXPECT_THAT(sim.events_of(EventKind::stunned), IsEmpty());
}

TEST(Pursuit, APursuerGoesRoundGlassAndNeverStunsThroughIt) {
  TestWorld sim(screened({{4, 0, -6}, {4.05F, 3, 6}, Blocks::bodies}));
  Profile profile = kPacifier;
  profile.field_of_view = 360;
  profile.stun_reach = 1;
  const Id pacifier = sim.unit({3.4F, 0, 0}, profile);
  sim.player({4.6F, 0, 0});
  sim.run(0.25F);
  EXPECT_EQ(sim.finish(sim->explain(pacifier)->serial, 5), "caught");
  EXPECT_GT(sim.at(pacifier).x, 4);
}

TEST(Pursuit, OneThatCannotGetThereGoesAsNearAsItCanAndDoesNotKeepTrying) {
  TestWorld sim(screened({{4, 0, -30}, {4.05F, 3, 30}, Blocks::bodies}));
  const Id pacifier = sim.unit({0, 0, 0}, kPacifier);
  sim.player({8, 0, 0});
  sim.run(20);
  EXPECT_NEAR(sim.walked(pacifier), 3.6F, 0.2F);
  EXPECT_LE(sim.events_of(EventKind::move_started).size(), 5);
}

TEST(Pursuit, AnOrderAGraceOrARemovalEndsIt) {
  for (const std::string outcome : {"superseded", "cancelled", "target_lost"}) {
    TestWorld sim(field(30));
    const Id pacifier = sim.unit({0, 0, 0}, kPacifier);
    const Id player = sim.player({18, 0, 0});
    sim.run(0.5F);
    const Serial serial = sim->explain(pacifier)->serial;
    if (outcome == "superseded") sim.move(pacifier, {.to = {29, 0, 4}});
    if (outcome == "cancelled") sim->set_grace(10);
    if (outcome == "target_lost") sim->remove(player);
    EXPECT_EQ(sim.finish(serial, 0.05F), outcome);
    sim.run(3.5F);
    EXPECT_THAT(sim.events_of(EventKind::stunned), IsEmpty());
  }
}

TEST(Pursuit, AStunAndASightingEndWithThePacifier) {
  TestWorld sim(field());
  const Id pacifier = sim.unit({0, 0, 0}, kPacifier);
  const Id player = sim.player({1, 0, 0});
  sim.run(0.5F);
  ASSERT_TRUE(sim->body(player)->is_stunned);
  ASSERT_TRUE(sim->remove(pacifier));
  sim.step();
  EXPECT_FALSE(sim->body(player)->is_stunned);
  EXPECT_EQ(sim.events_of(EventKind::stun_ended).size(), 1);
  EXPECT_EQ(sim.events_of(EventKind::sight_lost).size(), 1);
}

TEST(Pursuit, AHostIsSentFarEnoughAheadToCatchOneWhoFlees) {
  Level level = field(40).level();
  World world({.terrain = &level});
  Vec3 at = {-38, 0, 0};
  Vec3 goal = at;
  const Id pacifier = *world.add_unit({.at = at, .profile = kPacifier, .mover = Mover::host_navigates});
  const Id player = *world.add_player({.at = {-32, 0, 0}});
  ASSERT_TRUE(world.walk(player, {38, 0, 0}));
  while (world.tick() < 90 && !world.body(player)->is_stunned) {
    at.x = std::min(goal.x, at.x + kPacifier.speed / 30);
    ASSERT_TRUE(world.report(pacifier, at));
    world.step();
    for (const Event& event : world.events()) {
      if (event.kind == EventKind::path_requested) goal = event.destination;
    }
  }
  EXPECT_TRUE(world.body(player)->is_stunned);
}

TEST(Pursuit, ALittleMoreSpeedIsEnoughToCatchOneWhoFlees) {
  for (const float speed : {4.6F, 5.5F, 12.0F}) {
    TestWorld sim(field(40));
    Profile profile = kPacifier;
    profile.speed = speed;
    const Id pacifier = sim.unit({-38, 0, 0}, profile);
    ASSERT_TRUE(sim->walk(sim.player({-35, 0, 0}), {38, 0, 0}));
    sim.run(0.25F);
    EXPECT_EQ(sim.finish(sim->explain(pacifier)->serial, 1.5F + 3 / (speed - 4)), "caught") << speed;
  }
}

TEST(Pursuit, AShieldKeepsAPacifierOff) {
  TestWorld sim(field());
  const Id player = sim.player({0, 0, 0});
  for (int i = 0; i < 6; ++i)
    sim.unit({static_cast<float>(2 * i - 5), 0, i % 2 == 0 ? 5.0F : -5.0F}, {.shield = 2.8F});
  const Id ring = *sim->form({.around = player, .count = 6, .radius = 2.4F});
  sim.run(6);
  ASSERT_EQ(sim->formation(ring)->containment.opening, Opening::none);
  Profile profile = kPacifier;
  profile.stun_reach = 4;
  sim.unit({-9, 0, 0.5F}, profile);
  sim.run(6);
  EXPECT_FALSE(sim.events_of(EventKind::target_seen).empty());
  EXPECT_TRUE(sim.events_of(EventKind::stunned).empty());
  ASSERT_TRUE(sim->release(ring));
  sim.run(6);
  EXPECT_FALSE(sim.events_of(EventKind::stunned).empty());
}

TEST(Pursuit, NobodyIsTouchedInAGlassBoothThatThePursuerIsTooWideFor) {
  for (const Role role : {Role::pacifier, Role::custodian}) {
    TestLevel layout = field(8);
    layout.cell = 0.05F;
    for (Box pane : {wall(-0.65F, -0.55F, -0.65F, 0.65F), wall(0.55F, 0.65F, -0.65F, 0.65F),
                     wall(-0.65F, 0.65F, -0.65F, -0.55F), wall(-0.65F, 0.65F, 0.55F, 0.65F)}) {
      pane.blocks = Blocks::bodies;
      layout.boxes.push_back(pane);
    }
    TestWorld sim(layout);
    sim.player({0, 0, 0});
    sim.unit({-5, 0, 0},
             {.radius = 0.6F, .disposition = Disposition::hostile, .role = role, .stun_reach = 1});
    sim.run(5);
    EXPECT_FALSE(sim.events_of(EventKind::target_seen).empty());
    EXPECT_TRUE(sim.events_of(EventKind::stunned).empty());
    EXPECT_TRUE(sim.events_of(EventKind::captured).empty());
  }
}

TEST(Pursuit, ARoamThatBumpsIntoAPlayerDoesNotEndAsCaught) {
  TestWorld sim(field());
  Profile profile = kPacifier;
  profile.roam_weight = 1000;
  profile.roam_minimum = 5;
  const Id pacifier = sim.unit({0, 0, 0}, profile);
  sim.run(4);
  while (sim.speed(pacifier) > 0 && sim.seconds() < 20) sim.step();
  while (sim.speed(pacifier) < 2 && sim.seconds() < 30) sim.step();
  const Serial roam = sim->explain(pacifier)->serial;
  const BodyInfo body = *sim->body(pacifier);
  sim.player({body.position.x + 1.1F * body.facing.x, 0, body.position.z + 1.1F * body.facing.z});
  EXPECT_EQ(sim.finish(roam, 1), "cancelled");
  EXPECT_EQ(sim.events_of(EventKind::stunned).size(), 1U);
}

}  // namespace
}  // namespace maniple::test
