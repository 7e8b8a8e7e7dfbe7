#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <type_traits>

#include "core/rig.hpp"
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

Site screened(const Box& screen) { return {.boxes = {slab(-30, 30, -30, 30), screen}}; }

bool sees(Rig& rig, Vec3 at, const Profile& profile = kSpotter) {
  const Id eye = rig.unit({0, 0, 0}, profile);
  const Id player = rig.player(at);
  rig.run(0.3F);
  const bool seen = !rig->unit(eye)->sightings.empty();
  EXPECT_TRUE(rig->remove(eye) && rig->remove(player));
  return seen;
}

TEST(Perception, ItNeedsRangeFieldOfViewAndAClearRay) {
  Rig rig(screened(wall(4, 4.5F, 1, 3)));
  EXPECT_TRUE(sees(rig, {19.9F, 0, 0}));
  EXPECT_FALSE(sees(rig, {20.1F, 0, 0}));
  EXPECT_TRUE(sees(rig, {5, 0, -8.5F}));
  EXPECT_FALSE(sees(rig, {5, 0, -8.8F}));
  EXPECT_FALSE(sees(rig, {8, 0, 4}));
  Profile other = kSpotter;
  other.direct_sight = false;
  EXPECT_TRUE(sees(rig, {8, 0, 4}, other));
  other.field_of_view = 360;
  EXPECT_TRUE(sees(rig, {-8, 0, 0}, other));
  other.operation = Operation::friendly_roaming;
  EXPECT_FALSE(sees(rig, {3, 0, 0}, other));
  EXPECT_FALSE(sees(rig, {3, 0, 0}, {.role = Role::spotter}));
}

TEST(Perception, ItSeesOverLowWallsAndThroughGlassButNotIntoTheUnknown) {
  Rig low(screened({{4, 0, -3}, {4.5F, 1.2F, 3}}));
  EXPECT_TRUE(sees(low, {8, 0, 0}));
  const Id door = *low->add_obstacle({.volume = {.at = {2, 0, 0}}});
  EXPECT_FALSE(sees(low, {8, 0, 0}));
  ASSERT_TRUE(low->set_open(door, true));
  EXPECT_TRUE(sees(low, {8, 0, 0}));
  ASSERT_TRUE(low->unload({{2, -1, -1}, {3, 3, 1}}));
  EXPECT_FALSE(sees(low, {8, 0, 0}));

  Rig glass(screened({{4, 0, -3}, {4.1F, 3, 3}, Blocks::bodies}));
  EXPECT_TRUE(sees(glass, {8, 0, 0}));
  Rig storeys(deck());
  EXPECT_FALSE(sees(storeys, {4, 3, 0}));
}

TEST(Perception, WhenSightIsLostOnlyTheLastSeenPlaceIsKnown) {
  Rig rig(screened(wall(4, 4.5F, 0, 20)));
  const Id eye = rig.unit({0, 0, 0}, kSpotter);
  const Id player = rig.player({8, 0, -4});
  ASSERT_TRUE(rig->walk(player, {8, 0, 9}));
  rig.run(5);
  EXPECT_EQ(rig.heard(EventKind::target_seen).size(), 1);
  EXPECT_EQ(rig.heard(EventKind::sight_lost).size(), 1);
  const Sighting known = rig->unit(eye)->sightings.at(0);
  EXPECT_FALSE(known.in_sight);
  EXPECT_NEAR(known.at.z, -0.4F, 0.45F);
  EXPECT_EQ(rig.track(player)[known.tick], known.at);
}

TEST(Perception, OneCallIsMadeAboutAPlayerAndItTellsNobodyAnything) {
  Rig rig(screened(wall(4, 4.5F, 5, 25)));
  for (const float z : {-2.0F, 0.0F}) rig.unit({0, 0, z}, kSpotter);
  Profile plain = kSpotter;
  plain.role = Role::standard;
  const Id bystander = rig.unit({0, 0, -4}, plain);
  const Id pacifier = rig.unit({2, 0, 15}, kPacifier);
  const Id player = rig.player({8, 0, 0});
  rig.run(15);
  const std::vector<Event> calls = rig.heard(EventKind::support_called);
  ASSERT_EQ(calls.size(), 2);
  EXPECT_GE(calls[1].tick - calls[0].tick, 300);
  EXPECT_NE(calls[0].who, bystander);
  EXPECT_EQ(calls[0].target, player);
  EXPECT_EQ(calls[0].destination, rig.at(player));
  EXPECT_THAT(rig->unit(pacifier)->sightings, IsEmpty());
  EXPECT_EQ(rig.walked(pacifier), 0);

  ASSERT_TRUE(rig->set_grace(30));
  rig.run(29);
  EXPECT_EQ(rig.heard(EventKind::support_called).size(), 2);
}

TEST(Perception, OnlySpottersAndGeneralsCall) {
  for (const Role role : {Role::standard, Role::spotter, Role::general, Role::blocker, Role::pacifier}) {
    Rig rig(field());
    Profile profile = kSpotter;
    profile.role = role;
    rig.unit({0, 0, 0}, profile);
    rig.player({8, 0, 0});
    rig.run(1);
    EXPECT_EQ(rig.heard(EventKind::support_called).size(), role == Role::spotter || role == Role::general);
  }
}

TEST(Pursuit, APlayerWhoCannotMoveIsLeftAloneAndThenGivenAStart) {
  Rig rig(field());
  const Id pacifier = rig.unit({0, 0, 0}, kPacifier);
  ASSERT_TRUE(rig->lock(rig.player({8, 0, 0}), {.seconds = 5}));
  rig.run(7.5F);
  EXPECT_EQ(rig.walked(pacifier), 0);
  rig.run(4);
  EXPECT_EQ(rig.heard(EventKind::stunned).size(), 1);
}

TEST(Pursuit, ItAimsAgainOnlyWhenItsSubjectHasMovedFarEnough) {
  for (const float shift : {1.5F, 2.5F}) {
    Rig rig(field(20));
    Profile profile = kPacifier;
    profile.speed = 1;
    profile.repath_distance = 2;
    const Id pacifier = rig.unit({0, 0, 0}, profile);
    const Id player = rig.player({15, 0, 0});
    rig.run(0.5F);
    ASSERT_TRUE(rig->teleport(player, {15, 0, shift}));
    rig.run(3);
    EXPECT_EQ(rig.at(pacifier).z > 0.2F, shift > profile.repath_distance);
  }
}

TEST(Pursuit, APacifierRunsAPlayerDownAndStunsThemForAWhile) {
  for (const Vec3 flight : {Vec3{10, 0, 0}, Vec3{29, 0, 0}, Vec3{10, 0, 28}, Vec3{-28, 0, 3}}) {
    Rig rig(field(30));
    const Id pacifier = rig.unit({0, 0, 0}, kPacifier);
    const Id player = rig.player({10, 0, 0});
    ASSERT_TRUE(rig->walk(player, flight));
    rig.run(0.25F);
    EXPECT_FALSE(rig->unit(pacifier)->is_summonable);
    EXPECT_EQ(rig.finish(rig->explain(pacifier)->serial, 4), "caught");
    EXPECT_LE(apart(rig.at(pacifier), rig.at(player)), 1.15F);
    EXPECT_TRUE(rig->body(player)->is_stunned);
    rig.run(0.5F);
    const Vec3 held = rig.at(player);
    rig.run(2.4F);
    EXPECT_EQ(rig.at(player), held);
    rig.run(1);
    EXPECT_FALSE(rig->body(player)->is_stunned);
    EXPECT_EQ(rig.heard(EventKind::stunned).size(), 1);
    EXPECT_EQ(rig.heard(EventKind::stun_ended).size(), 1);
  }
}

TEST(Pursuit, APlayerPutOnAStunnedOneStepsOffAlone) {
  Rig rig(field(30));
  const Id pacifier = rig.unit({0, 0, 0}, kPacifier);
  const Id stunned = rig.player({3, 0, 0});
  rig.run(0.25F);
  ASSERT_EQ(rig.finish(rig->explain(pacifier)->serial, 4), "caught");
  const Vec3 held = rig.at(stunned);
  const Id other = rig.player({held.x + 0.2F, 0, held.z});
  rig.excuse_overlap(1);
  rig.run(1);
  ASSERT_TRUE(rig->body(stunned)->is_stunned);
  EXPECT_EQ(rig.at(stunned), held);
  EXPECT_GT(apart(rig.at(other), held), 0.7F);
}

TEST(Pursuit, ItGoesToWhereItLastSawAndNoFurther) {
  Rig rig(two_rooms(2));
  const Id pacifier = rig.unit({-20, 0, 5}, kPacifier);
  const Id player = rig.player({-5, 0, 5});
  rig.run(0.5F);
  const Serial serial = rig->explain(pacifier)->serial;
  ASSERT_TRUE(rig->teleport(player, {4, 0, 9}));
  EXPECT_EQ(rig.finish(serial, 4), "target_lost");
  EXPECT_LT(apart(rig.at(pacifier), {-5, 0, 5}), 0.2F);
  EXPECT_EQ(rig.stir(20), 0);
  EXPECT_THAT(rig.heard(EventKind::stunned), IsEmpty());
}

TEST(Pursuit, ItGoesRoundGlassAndNeverStunsThroughIt) {
  Rig rig(screened({{4, 0, -6}, {4.05F, 3, 6}, Blocks::bodies}));
  Profile profile = kPacifier;
  profile.field_of_view = 360;
  profile.stun_reach = 1;
  const Id pacifier = rig.unit({3.4F, 0, 0}, profile);
  rig.player({4.6F, 0, 0});
  rig.run(0.25F);
  EXPECT_EQ(rig.finish(rig->explain(pacifier)->serial, 5), "caught");
  EXPECT_GT(rig.at(pacifier).x, 4);
}

TEST(Pursuit, OneThatCannotGetThereDoesNotKeepTrying) {
  Rig rig(screened({{4, 0, -30}, {4.05F, 3, 30}, Blocks::bodies}));
  const Id pacifier = rig.unit({0, 0, 0}, kPacifier);
  rig.player({8, 0, 0});
  rig.run(20);
  EXPECT_EQ(rig.walked(pacifier), 0);
  EXPECT_LE(rig.heard(EventKind::move_started).size(), 5);
}

TEST(Pursuit, AnOrderAGraceOrARemovalEndsIt) {
  for (const std::string outcome : {"superseded", "cancelled", "target_lost"}) {
    Rig rig(field(30));
    const Id pacifier = rig.unit({0, 0, 0}, kPacifier);
    const Id player = rig.player({18, 0, 0});
    rig.run(0.5F);
    const Serial serial = rig->explain(pacifier)->serial;
    if (outcome == "superseded") rig.move(pacifier, {.to = {29, 0, 4}});
    if (outcome == "cancelled") rig->set_grace(10);
    if (outcome == "target_lost") rig->remove(player);
    EXPECT_EQ(rig.finish(serial, 0.05F), outcome);
    rig.run(3.5F);
    EXPECT_THAT(rig.heard(EventKind::stunned), IsEmpty());
  }
}

TEST(Pursuit, AStunAndASightingEndWithThePacifier) {
  Rig rig(field());
  const Id pacifier = rig.unit({0, 0, 0}, kPacifier);
  const Id player = rig.player({1, 0, 0});
  rig.run(0.5F);
  ASSERT_TRUE(rig->body(player)->is_stunned);
  ASSERT_TRUE(rig->remove(pacifier));
  rig.step();
  EXPECT_FALSE(rig->body(player)->is_stunned);
  EXPECT_EQ(rig.heard(EventKind::stun_ended).size(), 1);
  EXPECT_EQ(rig.heard(EventKind::sight_lost).size(), 1);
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
    Rig rig(field(40));
    Profile profile = kPacifier;
    profile.speed = speed;
    const Id pacifier = rig.unit({-38, 0, 0}, profile);
    ASSERT_TRUE(rig->walk(rig.player({-35, 0, 0}), {38, 0, 0}));
    rig.run(0.25F);
    EXPECT_EQ(rig.finish(rig->explain(pacifier)->serial, 1.5F + 3 / (speed - 4)), "caught") << speed;
  }
}

TEST(Pursuit, AShieldKeepsAPacifierOff) {
  Rig rig(field());
  const Id player = rig.player({0, 0, 0});
  for (int i = 0; i < 6; ++i)
    rig.unit({static_cast<float>(2 * i - 5), 0, i % 2 == 0 ? 5.0F : -5.0F}, {.shield = 2.8F});
  const Id ring = *rig->form({.around = player, .count = 6, .radius = 2.4F});
  rig.run(6);
  ASSERT_EQ(rig->formation(ring)->containment.opening, Opening::none);
  Profile profile = kPacifier;
  profile.stun_reach = 4;
  rig.unit({-9, 0, 0.5F}, profile);
  rig.run(6);
  EXPECT_FALSE(rig.heard(EventKind::target_seen).empty());
  EXPECT_TRUE(rig.heard(EventKind::stunned).empty());
  ASSERT_TRUE(rig->release(ring));
  rig.run(6);
  EXPECT_FALSE(rig.heard(EventKind::stunned).empty());
}

TEST(Pursuit, NobodyIsTouchedInAGlassBoothThatThePursuerIsTooWideFor) {
  for (const Role role : {Role::pacifier, Role::custodian}) {
    Site site = field(8);
    site.cell = 0.05F;
    for (Box pane : {wall(-0.65F, -0.55F, -0.65F, 0.65F), wall(0.55F, 0.65F, -0.65F, 0.65F),
                     wall(-0.65F, 0.65F, -0.65F, -0.55F), wall(-0.65F, 0.65F, 0.55F, 0.65F)}) {
      pane.blocks = Blocks::bodies;
      site.boxes.push_back(pane);
    }
    Rig rig(site);
    rig.player({0, 0, 0});
    rig.unit({-5, 0, 0},
             {.radius = 0.6F, .disposition = Disposition::hostile, .role = role, .stun_reach = 1});
    rig.run(5);
    EXPECT_FALSE(rig.heard(EventKind::target_seen).empty());
    EXPECT_TRUE(rig.heard(EventKind::stunned).empty());
    EXPECT_TRUE(rig.heard(EventKind::captured).empty());
  }
}

TEST(Pursuit, ARoamThatBumpsIntoAPlayerDoesNotEndAsCaught) {
  Rig rig(field());
  Profile profile = kPacifier;
  profile.roam_weight = 1000;
  profile.roam_minimum = 5;
  const Id pacifier = rig.unit({0, 0, 0}, profile);
  rig.run(4);
  while (rig.speed(pacifier) > 0 && rig.seconds() < 20) rig.step();
  while (rig.speed(pacifier) < 2 && rig.seconds() < 30) rig.step();
  const Serial roam = rig->explain(pacifier)->serial;
  const BodyInfo body = *rig->body(pacifier);
  rig.player({body.position.x + 1.1F * body.facing.x, 0, body.position.z + 1.1F * body.facing.z});
  EXPECT_EQ(rig.finish(roam, 1), "cancelled");
  EXPECT_EQ(rig.heard(EventKind::stunned).size(), 1U);
}

}  // namespace
}  // namespace maniple::test
