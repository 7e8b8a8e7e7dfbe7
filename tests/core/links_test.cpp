#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/test_world.hpp"

namespace maniple::test {
namespace {

/// A yard, and east of x = 0 a terrace 3 m above it.
TestLevel terrace() { return {.boxes = {slab(-20, 0, -10, 10), {{0, -0.5F, -10}, {20, 3, 10}}}}; }

constexpr LinkDef kLadder = {.from = {-0.6F, 0, 0}, .to = {0.6F, 3, 0}};
constexpr Vec3 kBelow = {-8, 0, 3};
constexpr Vec3 kAbove = {8, 3, -3};

void run_until_on_link(TestWorld& sim, Id unit) {
  while (sim->body(unit)->readiness != Readiness::on_link && sim.seconds() < 10) sim.step();
  sim.run(0.8F);
  ASSERT_EQ(sim.activity(unit), Activity::crossing);
}

TEST(Links, AUnitThatFindsTheWayDownBlockedClimbsBackOnceAndGoesRound) {
  TestWorld sim({.boxes = {slab(-10, 10, -4, 24), {{-3, 0, -4}, {3, 3, 20}}}});
  ASSERT_TRUE(sim->add_link({.from = {-3.8F, 0, 0}, .to = {-2.2F, 3, 0}}));
  ASSERT_TRUE(sim->add_link({.from = {2.2F, 3, 0}, .to = {3.8F, 0, 0}}));
  sim.unit({2.2F, 3, 0}, {.operation = Operation::stationary});
  EXPECT_EQ(sim.finish(sim.move(sim.unit({-6, 0, 0}), {.to = {6, 0, 0}}), 60), "arrived");
  EXPECT_EQ(sim.events_of(EventKind::link_entered).size(), 2U);
}

TEST(Links, ALadderIsClimbedBothWaysWithAnEventAtEachEnd) {
  TestWorld sim(terrace());
  const Id unit = sim.unit(kBelow);
  EXPECT_EQ(sim.finish(sim.move(unit, {.to = kAbove}), 1), "unreachable");
  const Id ladder = *sim->add_link(kLadder);
  EXPECT_EQ(sim.finish(sim.move(unit, {.to = kAbove}), 8), "arrived");
  EXPECT_EQ(sim.finish(sim.move(unit, {.to = kBelow}), 8), "arrived");

  const std::vector<Event> entered = sim.events_of(EventKind::link_entered);
  const std::vector<Event> left = sim.events_of(EventKind::link_left);
  ASSERT_EQ(entered.size(), 2);
  ASSERT_EQ(left.size(), 2);
  EXPECT_EQ(entered[0].link, ladder);
  EXPECT_LT(apart(entered[0].destination, kLadder.to), 0.1F);
  EXPECT_LT(apart(left[1].destination, kLadder.from), 0.1F);
  // 4.2 m at 2 m/s, plus the last step to the ladder's foot.
  EXPECT_NEAR(static_cast<float>(left[0].tick - entered[0].tick) / 30, 2.4F, 0.35F);
  for (const Vec3 at : sim.track(unit))
    EXPECT_TRUE(at.x < -0.39F || at.y > 2.99F) << "it went through the ledge";
}

TEST(Links, ADropIsTakenOneWayOnly) {
  TestWorld sim(terrace());
  ASSERT_TRUE(sim->add_link({.from = kLadder.to, .to = kLadder.from, .two_way = false, .speed = 6}));
  const Id unit = sim.unit(kAbove);
  EXPECT_EQ(sim.finish(sim.move(unit, {.to = kBelow}), 6), "arrived");
  EXPECT_EQ(sim.finish(sim.move(unit, {.to = kAbove}), 1), "unreachable");
}

TEST(Links, NobodyHangsInTheAirOnADrop) {
  TestWorld sim(terrace());
  ASSERT_TRUE(sim->add_link({.from = kLadder.to, .to = kLadder.from, .two_way = false, .speed = 6}));
  const Id squad = sim.squad({.count = 9, .at = kAbove, .per_row = 3, .profile = {.speed = 3.5F}});
  EXPECT_EQ(sim.finish(sim.move(squad, {.to = kBelow}), 30), "arrived");
  const SquadInfo info = *sim->squad(squad);
  for (const Id soldier : info.soldiers) {
    const auto is_aloft = [](Vec3 at) { return at.y > 0.05F && at.y < 2.95F; };
    // 3 m at 6 m/s is 15 ticks.
    EXPECT_LE(std::ranges::count_if(sim.track(soldier), is_aloft), 18);
  }
}

TEST(Links, AProfileKeepsOffWhatItAvoids) {
  TestWorld sim(terrace());
  LinkDef ladder = kLadder;
  ladder.tags = 8;
  ASSERT_TRUE(sim->add_link(ladder));
  EXPECT_EQ(sim.finish(sim.move(sim.unit(kBelow, {.avoids = 8}), {.to = kAbove}), 1), "unreachable");
}

TEST(Links, SeveralAreTakenInTurnOverAnyDistance) {
  TestWorld sim({.boxes = {slab(-5, 5, -5, 5), slab(495, 505, -5, 5, 20), slab(495, 505, 45, 55, 5)}});
  ASSERT_TRUE(sim->add_link({.from = {4, 0, 0}, .to = {496, 20, 0}, .speed = 1000}));
  ASSERT_TRUE(sim->add_link({.from = {500, 20, 4}, .to = {500, 5, 46}, .speed = 20}));
  EXPECT_EQ(sim.finish(sim.move(sim.squad({.count = 6, .per_row = 3}), {.to = {500, 5, 52}}), 20), "arrived");
  EXPECT_EQ(sim.events_of(EventKind::link_left).size(), 12);
}

TEST(Links, ASquadClimbsOneAtATimeAndFormsUp) {
  TestWorld sim(terrace());
  ASSERT_TRUE(sim->add_link(kLadder));
  const Id squad = sim.squad({.count = 40, .at = {-6, 0, 0}});
  EXPECT_EQ(sim.finish(sim.move(squad, {.to = {14, 3, 0}}), 75), "arrived");
  EXPECT_EQ(sim.events_of(EventKind::link_entered).size(), 40);
}

TEST(Links, TwoSquadsPassEachOtherByTakingTurns) {
  TestWorld sim(terrace());
  ASSERT_TRUE(sim->add_link(kLadder));
  const Serial up = sim.move(sim.squad({.count = 16, .at = {-6, 0, 0}, .per_row = 4}), {.to = {16, 3, 0}});
  const Serial down =
      sim.move(sim.squad({.count = 16, .at = {6, 3, 0}, .facing = kWest, .per_row = 4}), {.to = {-16, 0, 0}});
  EXPECT_EQ(sim.finish(up, 80), "arrived");
  EXPECT_EQ(sim.finish(down, 80), "arrived");
  EXPECT_EQ(sim.events_of(EventKind::link_entered).size(), 32);
}

TEST(Links, BodiesOnTwoLinksAlongOneLineDoNotDeadlock) {
  TestWorld sim(terrace());
  ASSERT_TRUE(sim->add_link({.from = kLadder.from, .to = kLadder.to, .two_way = false}));
  ASSERT_TRUE(sim->add_link({.from = kLadder.to, .to = kLadder.from, .two_way = false}));
  const Serial up = sim.move(sim.unit(kBelow), {.to = {12, 3, 0}});
  const Serial down = sim.move(sim.unit(kAbove), {.to = {-12, 0, 0}});
  EXPECT_EQ(sim.finish(up, 20), "arrived");
  EXPECT_EQ(sim.finish(down, 20), "arrived");
}

TEST(Links, BodiesOnOverlappingLinksDoNotDeadlock) {
  TestWorld sim({.boxes = {slab(-12, -2, -5, 5), slab(2, 12, -5, 5)}});
  ASSERT_TRUE(sim->add_link({.from = {-3, 0, 0}, .to = {6, 0, 0}, .two_way = false}));
  ASSERT_TRUE(sim->add_link({.from = {3, 0, 0}, .to = {-6, 0, 0}, .two_way = false}));
  const Serial east = sim.move(sim.unit({-4, 0, 3}), {.to = {10, 0, 3}});
  const Serial west = sim.move(sim.unit({4, 0, 3}), {.to = {-10, 0, 3}});
  EXPECT_EQ(sim.finish(east, 30), "arrived");
  EXPECT_EQ(sim.finish(west, 30), "arrived");
}

TEST(Links, AnIdleUnitMakesRoomAtTheEndButAPlayerBlocksIt) {
  TestWorld sim(terrace());
  ASSERT_TRUE(sim->add_link(kLadder));
  const Id idler = sim.unit(kLadder.to);
  EXPECT_EQ(sim.finish(sim.move(sim.unit(kBelow), {.to = kAbove}), 10), "arrived");
  ASSERT_TRUE(sim->remove(idler));

  const Id player = sim.player(kLadder.to);
  const Id unit = sim.unit(kBelow);
  const Serial serial = sim.move(unit, {.to = {5, 3, 5}});
  EXPECT_EQ(sim.finish(serial, 20), "blocked");
  EXPECT_EQ(sim.ending(serial)->blocker, player);
  ASSERT_TRUE(sim->remove(player));
  sim.run(3);
  EXPECT_EQ(sim->body(unit)->readiness, Readiness::ready);
  EXPECT_FLOAT_EQ(sim.at(unit).y, 0) << "it has not climbed down again";
}

TEST(Links, AnOrderOnALinkWaitsForItsEnd) {
  TestWorld sim(terrace());
  const Id ladder = *sim->add_link(kLadder);
  const Id unit = sim.unit(kBelow);
  sim.move(unit, {.to = kAbove});
  run_until_on_link(sim, unit);
  const Serial serial = sim.move(unit, {.to = {3, 3, 8}});
  ASSERT_TRUE(sim->remove(ladder));
  EXPECT_EQ(sim.finish(serial, 6), "arrived");
}

TEST(Links, ALinkThatIsRemovedBeforeItIsReachedIsNotTaken) {
  TestWorld sim(terrace());
  const Id ladder = *sim->add_link(kLadder);
  const Serial serial = sim.move(sim.unit(kBelow), {.to = kAbove});
  sim.run(0.3F);
  ASSERT_TRUE(sim->remove(ladder));
  EXPECT_EQ(sim.finish(serial, 0.1F), "unreachable");
}

TEST(Links, ABodyOnALinkWaitsWhileTheFarEndIsMissing) {
  TestWorld sim(terrace());
  ASSERT_TRUE(sim->add_link(kLadder));
  const Id unit = sim.unit(kBelow);
  const Serial serial = sim.move(unit, {.to = kAbove});
  run_until_on_link(sim, unit);
  const Region top = {{0, 3, -2}, {2, 4, 2}};
  ASSERT_TRUE(sim->unload(top));
  const Vec3 at = sim.at(unit);
  sim.run(20);
  EXPECT_EQ(sim.at(unit), at);
  EXPECT_EQ(sim.activity(unit), Activity::waiting_for_world);
  ASSERT_TRUE(sim->load(top));
  EXPECT_EQ(sim.finish(serial, 6), "arrived");
}

TEST(Links, ABodyThatIsTeleportedOrRemovedLeavesTheLink) {
  for (const bool removes : {false, true}) {
    TestWorld sim(terrace());
    ASSERT_TRUE(sim->add_link(kLadder));
    const Id unit = sim.unit(kBelow);
    sim.move(unit, {.to = kAbove});
    run_until_on_link(sim, unit);
    ASSERT_TRUE(removes ? sim->remove(unit) : sim->teleport(unit, kBelow));
    sim.run(0.5F);
    EXPECT_EQ(sim.events_of(EventKind::link_left).size(), 1);
    EXPECT_EQ(sim.finish(sim.move(sim.unit(kAbove), {.to = {-4, 0, -4}}), 8), "arrived");
  }
}

TEST(Links, AFollowerClimbsAfterItsTarget) {
  TestWorld sim(terrace());
  ASSERT_TRUE(sim->add_link(kLadder));
  const Id leader = sim.unit(kBelow);
  const Id follower = sim.unit({-12, 0, 3});
  const Serial following = *sim->follow(follower, {.target = leader});
  EXPECT_EQ(sim.finish(sim.move(leader, {.to = kAbove}), 8), "arrived");
  EXPECT_EQ(sim.finish(following, 5), "unfinished");
  EXPECT_LT(apart(sim.at(follower), kAbove), 3);
}

TEST(Links, OneWhoCannotGetPastTheFarEndStepsOffOrGoesBack) {
  // With the first bank, there is floor under the unit where the player stops it.
  for (const float bank : {0.0F, 2.3F}) {
    TestWorld sim({.boxes = {slab(-8, -2, -4, 4), slab(bank, 8, -4, 4)}});
    ASSERT_TRUE(sim->add_link({.from = {-3, 0, 0}, .to = {3, 0, 0}}));
    const Id unit = sim.unit({-6, 0, 0});
    sim.player({3, 0, 0});
    EXPECT_EQ(sim.finish(sim.move(unit, {.to = {6, 0, 0}}), 15), "blocked");
    sim.run(5);
    EXPECT_EQ(sim.events_of(EventKind::link_left).size(), 1U);
    EXPECT_EQ(sim->body(unit)->readiness, Readiness::ready);
    EXPECT_EQ(sim.at(unit).x > 0, bank == 0);
  }
}

}  // namespace
}  // namespace maniple::test
