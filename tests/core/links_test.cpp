#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/rig.hpp"

namespace maniple::test {
namespace {

/// A yard, and east of x = 0 a terrace 3 m above it.
Site terrace() { return {.boxes = {slab(-20, 0, -10, 10), {{0, -0.5F, -10}, {20, 3, 10}}}}; }

constexpr LinkDef kLadder = {.from = {-0.6F, 0, 0}, .to = {0.6F, 3, 0}};
constexpr Vec3 kBelow = {-8, 0, 3};
constexpr Vec3 kAbove = {8, 3, -3};

void run_until_on_link(Rig& rig, Id unit) {
  while (rig->body(unit)->readiness != Readiness::on_link && rig.seconds() < 10) rig.step();
  rig.run(0.8F);
  ASSERT_EQ(rig.activity(unit), Activity::crossing);
}

TEST(Links, ALadderIsClimbedBothWaysWithAnEventAtEachEnd) {
  Rig rig(terrace());
  const Id unit = rig.unit(kBelow);
  EXPECT_EQ(rig.finish(rig.move(unit, {.to = kAbove}), 1), "unreachable");
  const Id ladder = *rig->add_link(kLadder);
  EXPECT_EQ(rig.finish(rig.move(unit, {.to = kAbove}), 8), "arrived");
  EXPECT_EQ(rig.finish(rig.move(unit, {.to = kBelow}), 8), "arrived");

  const std::vector<Event> entered = rig.heard(EventKind::link_entered);
  const std::vector<Event> left = rig.heard(EventKind::link_left);
  ASSERT_EQ(entered.size(), 2);
  ASSERT_EQ(left.size(), 2);
  EXPECT_EQ(entered[0].link, ladder);
  EXPECT_LT(apart(entered[0].destination, kLadder.to), 0.1F);
  EXPECT_LT(apart(left[1].destination, kLadder.from), 0.1F);
  // 4.2 m at 2 m/s, and the last step to its foot.
  EXPECT_NEAR(static_cast<float>(left[0].tick - entered[0].tick) / 30, 2.4F, 0.35F);
  for (const Vec3 at : rig.track(unit))
    EXPECT_TRUE(at.x < -0.39F || at.y > 2.99F) << "it went through the ledge";
}

TEST(Links, ADropIsTakenOneWayOnly) {
  Rig rig(terrace());
  ASSERT_TRUE(rig->add_link({.from = kLadder.to, .to = kLadder.from, .two_way = false, .speed = 6}));
  const Id unit = rig.unit(kAbove);
  EXPECT_EQ(rig.finish(rig.move(unit, {.to = kBelow}), 6), "arrived");
  EXPECT_EQ(rig.finish(rig.move(unit, {.to = kAbove}), 1), "unreachable");
}

TEST(Links, NobodyHangsInTheAirOnADrop) {
  Rig rig(terrace());
  ASSERT_TRUE(rig->add_link({.from = kLadder.to, .to = kLadder.from, .two_way = false, .speed = 6}));
  const Id squad = rig.squad({.count = 9, .at = kAbove, .per_row = 3, .profile = {.speed = 3.5F}});
  EXPECT_EQ(rig.finish(rig.move(squad, {.to = kBelow}), 30), "arrived");
  const SquadInfo info = *rig->squad(squad);
  for (const Id soldier : info.soldiers) {
    const auto is_aloft = [](Vec3 at) { return at.y > 0.05F && at.y < 2.95F; };
    // 3 m at 6 m/s is 15 ticks.
    EXPECT_LE(std::ranges::count_if(rig.track(soldier), is_aloft), 18);
  }
}

TEST(Links, AProfileKeepsOffWhatItAvoids) {
  Rig rig(terrace());
  LinkDef ladder = kLadder;
  ladder.tags = 8;
  ASSERT_TRUE(rig->add_link(ladder));
  EXPECT_EQ(rig.finish(rig.move(rig.unit(kBelow, {.avoids = 8}), {.to = kAbove}), 1), "unreachable");
}

TEST(Links, SeveralAreTakenInTurnOverAnyDistance) {
  Rig rig({.boxes = {slab(-5, 5, -5, 5), slab(495, 505, -5, 5, 20), slab(495, 505, 45, 55, 5)}});
  ASSERT_TRUE(rig->add_link({.from = {4, 0, 0}, .to = {496, 20, 0}, .speed = 1000}));
  ASSERT_TRUE(rig->add_link({.from = {500, 20, 4}, .to = {500, 5, 46}, .speed = 20}));
  EXPECT_EQ(rig.finish(rig.move(rig.squad({.count = 6, .per_row = 3}), {.to = {500, 5, 52}}), 20), "arrived");
  EXPECT_EQ(rig.heard(EventKind::link_left).size(), 12);
}

TEST(Links, ASquadClimbsOneAtATimeAndFormsUp) {
  Rig rig(terrace());
  ASSERT_TRUE(rig->add_link(kLadder));
  const Id squad = rig.squad({.count = 40, .at = {-6, 0, 0}});
  EXPECT_EQ(rig.finish(rig.move(squad, {.to = {14, 3, 0}}), 75), "arrived");
  EXPECT_EQ(rig.heard(EventKind::link_entered).size(), 40);
}

TEST(Links, TwoSquadsPassEachOtherByTakingTurns) {
  Rig rig(terrace());
  ASSERT_TRUE(rig->add_link(kLadder));
  const Serial up = rig.move(rig.squad({.count = 16, .at = {-6, 0, 0}, .per_row = 4}), {.to = {16, 3, 0}});
  const Serial down =
      rig.move(rig.squad({.count = 16, .at = {6, 3, 0}, .facing = kWest, .per_row = 4}), {.to = {-16, 0, 0}});
  EXPECT_EQ(rig.finish(up, 80), "arrived");
  EXPECT_EQ(rig.finish(down, 80), "arrived");
  EXPECT_EQ(rig.heard(EventKind::link_entered).size(), 32);
}

TEST(Links, RidersOfTwoLinksOnOneLineDoNotLock) {
  Rig rig(terrace());
  ASSERT_TRUE(rig->add_link({.from = kLadder.from, .to = kLadder.to, .two_way = false}));
  ASSERT_TRUE(rig->add_link({.from = kLadder.to, .to = kLadder.from, .two_way = false}));
  const Serial up = rig.move(rig.unit(kBelow), {.to = {12, 3, 0}});
  const Serial down = rig.move(rig.unit(kAbove), {.to = {-12, 0, 0}});
  EXPECT_EQ(rig.finish(up, 20), "arrived");
  EXPECT_EQ(rig.finish(down, 20), "arrived");
}

TEST(Links, RidersOfOverlappingLinksDoNotLock) {
  Rig rig({.boxes = {slab(-12, -2, -5, 5), slab(2, 12, -5, 5)}});
  ASSERT_TRUE(rig->add_link({.from = {-3, 0, 0}, .to = {6, 0, 0}, .two_way = false}));
  ASSERT_TRUE(rig->add_link({.from = {3, 0, 0}, .to = {-6, 0, 0}, .two_way = false}));
  const Serial east = rig.move(rig.unit({-4, 0, 3}), {.to = {10, 0, 3}});
  const Serial west = rig.move(rig.unit({4, 0, 3}), {.to = {-10, 0, 3}});
  EXPECT_EQ(rig.finish(east, 30), "arrived");
  EXPECT_EQ(rig.finish(west, 30), "arrived");
}

TEST(Links, AnIdleUnitMakesRoomAtTheEndButAPlayerBlocksIt) {
  Rig rig(terrace());
  ASSERT_TRUE(rig->add_link(kLadder));
  const Id idler = rig.unit(kLadder.to);
  EXPECT_EQ(rig.finish(rig.move(rig.unit(kBelow), {.to = kAbove}), 10), "arrived");
  ASSERT_TRUE(rig->remove(idler));

  const Id player = rig.player(kLadder.to);
  const Id unit = rig.unit(kBelow);
  const Serial serial = rig.move(unit, {.to = {5, 3, 5}});
  EXPECT_EQ(rig.finish(serial, 20), "blocked");
  EXPECT_EQ(rig.ending(serial)->blocker, player);
  ASSERT_TRUE(rig->remove(player));
  rig.run(3);
  EXPECT_EQ(rig->body(unit)->readiness, Readiness::ready);
  EXPECT_FLOAT_EQ(rig.at(unit).y, 0) << "it has not climbed down again";
}

TEST(Links, AnOrderOnALinkWaitsForItsEnd) {
  Rig rig(terrace());
  const Id ladder = *rig->add_link(kLadder);
  const Id unit = rig.unit(kBelow);
  rig.move(unit, {.to = kAbove});
  run_until_on_link(rig, unit);
  const Serial serial = rig.move(unit, {.to = {3, 3, 8}});
  ASSERT_TRUE(rig->remove(ladder));
  EXPECT_EQ(rig.finish(serial, 6), "arrived");
}

TEST(Links, OneThatGoesBeforeItIsReachedIsNotTaken) {
  Rig rig(terrace());
  const Id ladder = *rig->add_link(kLadder);
  const Serial serial = rig.move(rig.unit(kBelow), {.to = kAbove});
  rig.run(0.3F);
  ASSERT_TRUE(rig->remove(ladder));
  EXPECT_EQ(rig.finish(serial, 0.1F), "unreachable");
}

TEST(Links, ARiderWaitsWhileTheFarEndIsMissing) {
  Rig rig(terrace());
  ASSERT_TRUE(rig->add_link(kLadder));
  const Id unit = rig.unit(kBelow);
  const Serial serial = rig.move(unit, {.to = kAbove});
  run_until_on_link(rig, unit);
  const Region top = {{0, 3, -2}, {2, 4, 2}};
  ASSERT_TRUE(rig->unload(top));
  const Vec3 at = rig.at(unit);
  rig.run(20);
  EXPECT_EQ(rig.at(unit), at);
  EXPECT_EQ(rig.activity(unit), Activity::waiting_for_world);
  ASSERT_TRUE(rig->load(top));
  EXPECT_EQ(rig.finish(serial, 6), "arrived");
}

TEST(Links, ARiderThatIsTeleportedOrRemovedLeavesTheLink) {
  for (const bool removes : {false, true}) {
    Rig rig(terrace());
    ASSERT_TRUE(rig->add_link(kLadder));
    const Id unit = rig.unit(kBelow);
    rig.move(unit, {.to = kAbove});
    run_until_on_link(rig, unit);
    ASSERT_TRUE(removes ? rig->remove(unit) : rig->teleport(unit, kBelow));
    rig.run(0.5F);
    EXPECT_EQ(rig.heard(EventKind::link_left).size(), 1);
    EXPECT_EQ(rig.finish(rig.move(rig.unit(kAbove), {.to = {-4, 0, -4}}), 8), "arrived");
  }
}

TEST(Links, AFollowerClimbsAfterItsTarget) {
  Rig rig(terrace());
  ASSERT_TRUE(rig->add_link(kLadder));
  const Id leader = rig.unit(kBelow);
  const Id follower = rig.unit({-12, 0, 3});
  const Serial following = *rig->follow(follower, {.target = leader});
  EXPECT_EQ(rig.finish(rig.move(leader, {.to = kAbove}), 8), "arrived");
  EXPECT_EQ(rig.finish(following, 5), "unfinished");
  EXPECT_LT(apart(rig.at(follower), kAbove), 3);
}

TEST(Links, OneWhoCannotGetPastTheFarEndStepsOffOrGoesBack) {
  // With the first, there is floor under it where it is stopped.
  for (const float bank : {0.0F, 2.3F}) {
    Rig rig({.boxes = {slab(-8, -2, -4, 4), slab(bank, 8, -4, 4)}});
    ASSERT_TRUE(rig->add_link({.from = {-3, 0, 0}, .to = {3, 0, 0}}));
    const Id unit = rig.unit({-6, 0, 0});
    rig.player({3, 0, 0});
    EXPECT_EQ(rig.finish(rig.move(unit, {.to = {6, 0, 0}}), 15), "blocked");
    rig.run(5);
    EXPECT_EQ(rig.heard(EventKind::link_left).size(), 1U);
    EXPECT_EQ(rig->body(unit)->readiness, Readiness::ready);
    EXPECT_EQ(rig.at(unit).x > 0, bank == 0);
  }
}

}  // namespace
}  // namespace maniple::test
