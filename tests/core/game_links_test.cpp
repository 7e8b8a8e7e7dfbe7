#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/test_world.hpp"
#include "maniple/snapshot.hpp"

namespace maniple::test {
namespace {

using testing::ElementsAre;

/// A yard, and east of x = 0 a roof 6 m above it.
TestLevel yard_and_roof() { return {.boxes = {slab(-20, 0, -10, 10), {{0, -0.5F, -10}, {20, 6, 10}}}}; }

constexpr LinkDef kLift = {.from = {-1, 0, 0}, .to = {1, 6, 0}, .by_game = true, .timeout = 4};
constexpr Vec3 kInYard = {-6, 0, 2};
constexpr Vec3 kOnRoof = {6, 6, -2};

std::vector<Conclusion> crossing_ends(const TestWorld& sim) {
  std::vector<Conclusion> all;
  for (const Event& event : sim.events_of(EventKind::crossing_ended)) all.push_back(event.conclusion);
  return all;
}

Event await_crossing(TestWorld& sim) {
  const std::size_t before = sim.events_of(EventKind::crossing_requested).size();
  for (int left = 600; left > 0 && sim.events_of(EventKind::crossing_requested).size() == before; --left)
    sim.step();
  const std::vector<Event> requests = sim.events_of(EventKind::crossing_requested);
  EXPECT_GT(requests.size(), before) << "nobody came to the link";
  return requests.empty() ? Event{} : requests.back();
}

/// Plays a lift that leaves with all who have boarded `trip` seconds after the first. Returns its loads.
std::vector<std::size_t> run_lift(TestWorld& sim, float trip, float seconds) {
  std::vector<Event> aboard;
  std::vector<std::size_t> loads;
  while (sim.seconds() < seconds && (sim.open_moves() > 0 || sim->tick() == 0)) {
    sim.step();
    for (const Event& event : sim->events()) {
      if (event.kind != EventKind::crossing_requested) continue;
      EXPECT_TRUE(aboard.empty() || aboard.front().destination == event.destination);
      aboard.push_back(event);
    }
    if (aboard.empty() || static_cast<float>(sim->tick() - aboard.front().tick) < 30 * trip) continue;
    loads.push_back(aboard.size());
    for (const Event& request : std::exchange(aboard, {})) EXPECT_TRUE(sim->acknowledge(request.request()));
  }
  return loads;
}

class GameLinks : public testing::Test {
 protected:
  TestWorld sim{yard_and_roof()};
  Id lift = *sim->add_link(kLift);
  Id unit = sim.unit(kInYard);
  Serial move = sim.move(unit, {.to = kOnRoof});
  Event request = await_crossing(sim);
};

TEST_F(GameLinks, AUnitStaysUntilTheAnswerAndGoesOnFromTheFarEnd) {
  EXPECT_EQ(request.link, lift);
  EXPECT_EQ(request.destination, kLift.to);
  const Vec3 boarded = sim.at(unit);
  EXPECT_LT(apart(boarded, kLift.from), 0.6F);
  sim.run(3);
  EXPECT_EQ(sim.at(unit), boarded);
  EXPECT_THAT(sim->explain(unit)->text, testing::HasSubstr("until the game answers"));
  EXPECT_TRUE(sim->acknowledge(request.request()));
  EXPECT_FALSE(sim->acknowledge(request.request(), false));
  EXPECT_EQ(sim.finish(move, 3), "arrived");
  EXPECT_THAT(crossing_ends(sim), ElementsAre(Conclusion::completed));
  ASSERT_EQ(sim.events_of(EventKind::link_left).size(), 1);
  EXPECT_EQ(sim.events_of(EventKind::link_left).front().destination, kLift.to);
}

TEST_F(GameLinks, TheGameMayReportWhereItHasCarriedASimulatedBody) {
  ASSERT_TRUE(sim->report(unit, {-1, 3, 0}));
  sim.step();
  EXPECT_EQ(sim.at(unit).y, 3);
  const Vec3 stepped_out = {2.5F, 6, 1};
  ASSERT_TRUE(sim->report(unit, stepped_out));
  ASSERT_TRUE(sim->acknowledge(request.request()));
  sim.step();
  EXPECT_EQ(sim.at(unit), stepped_out);
  EXPECT_FALSE(sim->report(unit, stepped_out));
}

TEST_F(GameLinks, ALostAnswerEndsTheMoveAndALateOneChangesNothing) {
  ASSERT_TRUE(sim->report(unit, {-1, 2, 0}));
  EXPECT_EQ(sim.finish(move, 5), "timed_out");
  ASSERT_THAT(crossing_ends(sim), ElementsAre(Conclusion::timed_out));
  EXPECT_EQ(sim.events_of(EventKind::crossing_ended).front().tick - request.tick, 120);
  EXPECT_EQ(sim.at(unit), kLift.from);

  move = sim.move(unit, {.to = kOnRoof});
  const Event second = await_crossing(sim);
  EXPECT_FALSE(sim->acknowledge(request.request()));
  EXPECT_TRUE(sim->acknowledge(second.request()));
  EXPECT_EQ(sim.finish(move, 3), "arrived");
}

TEST_F(GameLinks, AFailureLocksTheLinkAndTheMoveTakesAnother) {
  const Id ladder = *sim->add_link({.from = {-0.6F, 0, 8}, .to = {0.6F, 6, 8}, .speed = 6});
  EXPECT_TRUE(sim->acknowledge(request.request(), false));
  EXPECT_EQ(sim.finish(move, 8), "arrived");
  EXPECT_THAT(crossing_ends(sim), ElementsAre(Conclusion::failed));
  EXPECT_TRUE(*sim->is_locked(lift));
  ASSERT_TRUE(sim->set_locked(ladder, true));
  EXPECT_EQ(sim.finish(sim.move(unit, {.to = kInYard}), 0.2F), "unreachable");
}

TEST_F(GameLinks, AStopEndsTheMoveAtOnceAndTheCrossingWhenItIsAnswered) {
  ASSERT_TRUE(sim->stop(unit));
  EXPECT_EQ(sim.finish(move, 0.1F), "cancelled");
  sim.run(1);
  EXPECT_TRUE(sim->acknowledge(request.request()));
  sim.run(2);
  EXPECT_EQ(sim.at(unit), kLift.to);
  EXPECT_EQ(sim.activity(unit), Activity::standing);
}

TEST_F(GameLinks, ANewOrderIsActedOnFromTheFarEnd) {
  const Serial back = sim.move(unit, {.to = kInYard});
  sim.run(1);
  EXPECT_TRUE(sim->acknowledge(request.request()));
  const Event down = await_crossing(sim);
  EXPECT_EQ(down.destination, kLift.from);
  EXPECT_TRUE(sim->acknowledge(down.request()));
  EXPECT_EQ(sim.finish(back, 3), "arrived");
}

TEST_F(GameLinks, ARemovedOrTeleportedBodyFreesItsPlace) {
  const Id next = sim.unit({-6, 0, -2});
  sim.move(next, {.to = kOnRoof});
  sim.run(2);
  EXPECT_EQ(sim->explain(next)->waits_for, unit);
  ASSERT_TRUE(sim->remove(unit));
  EXPECT_FALSE(sim->acknowledge(request.request()));
  request = await_crossing(sim);
  ASSERT_TRUE(sim->teleport(next, kInYard));
  EXPECT_FALSE(sim->acknowledge(request.request()));
  sim.step();
  EXPECT_THAT(crossing_ends(sim), ElementsAre(Conclusion::removed, Conclusion::cancelled));
  EXPECT_EQ(sim.events_of(EventKind::link_left).size(), 2);
}

TEST_F(GameLinks, ARemovedLinkPutsItsPassengerOffAtTheNearerEnd) {
  ASSERT_TRUE(sim->report(unit, {0, 5, 0}));
  ASSERT_TRUE(sim->remove(lift));
  sim.unit(kInYard);  // It takes the link's index.
  EXPECT_FALSE(sim->acknowledge(request.request()));
  EXPECT_EQ(sim.finish(move, 3), "arrived");
  EXPECT_THAT(crossing_ends(sim), ElementsAre(Conclusion::removed));
}

TEST_F(GameLinks, ABodyGetsOffBesideOneThatStandsOnTheExit) {
  sim.player(kLift.to);
  ASSERT_TRUE(sim->acknowledge(request.request()));
  EXPECT_EQ(sim.finish(move, 3), "arrived");
}

TEST_F(GameLinks, AHostThatAnswersWithoutHavingMovedItsBodyEndsTheMove) {
  ASSERT_TRUE(sim->set_mover(unit, Mover::host_collides));
  sim.step();
  EXPECT_EQ(sim.speed(unit), 0);
  ASSERT_TRUE(sim->acknowledge(request.request()));
  EXPECT_EQ(sim.finish(move, 1), "fell_short");
}

TEST_F(GameLinks, ARestoreMakesTheRequestAgainAndTheOldAnswerStale) {
  Snapshot snapshot;
  sim->snapshot(snapshot);
  ASSERT_TRUE(sim->acknowledge(request.request()));
  ASSERT_TRUE(sim->restore(snapshot));
  EXPECT_FALSE(sim->acknowledge(request.request()));
  const Event again = await_crossing(sim);
  EXPECT_EQ(again.serial, request.serial);
  EXPECT_TRUE(sim->acknowledge(again.request()));
  EXPECT_EQ(sim.finish(move, 3), "arrived");
}

TEST(Lifts, ASquadGoesUpInFullLoadsHoweverSlowTheLiftIs) {
  for (const float trip : {3.0F, 25.0F}) {
    TestWorld sim(yard_and_roof());
    ASSERT_TRUE(sim->add_link({.from = kLift.from, .to = kLift.to, .by_game = true, .capacity = 4}));
    const Serial move = sim.move(sim.squad({.count = 14, .at = kInYard, .per_row = 5}), {.to = {10, 6, 0}});
    EXPECT_THAT(run_lift(sim, trip, 4 * trip + 20), ElementsAre(4, 4, 4, 2));
    EXPECT_EQ(sim.finish(move, 0), "arrived");
  }
}

TEST(Lifts, BothFloorsGetTheirTurnAndTheQueuesStandStill) {
  TestWorld sim(yard_and_roof());
  ASSERT_TRUE(sim->add_link({.from = kLift.from, .to = kLift.to, .by_game = true, .capacity = 2}));
  std::vector<Serial> moves;
  for (int i = 0; i < 6; ++i) {
    const float aside = 1.5F * static_cast<float>(i) - 4;
    moves.push_back(sim.move(sim.unit({-5, 0, aside}), {.to = {12, 6, aside}}));
    moves.push_back(sim.move(sim.unit({6, 6, aside}), {.to = {-12, 0, aside}}));
  }
  EXPECT_THAT(run_lift(sim, 10, 90), testing::Each(testing::Le(2)));
  for (const Serial move : moves) EXPECT_EQ(sim.finish(move, 0), "arrived");
  EXPECT_LT(sim.reversals(), 3);
}

TEST(Lifts, ARollbackPlaysTheSame) {
  Level level = yard_and_roof().level();
  const WorldDef def = {.terrain = &level};
  World world(def);
  ASSERT_TRUE(
      world.add_link({.from = kLift.from, .to = kLift.to, .by_game = true, .capacity = 2, .timeout = 1}));
  for (const float aside : {-2.0F, 0.0F, 2.0F})
    ASSERT_TRUE(world.move(*world.add_unit({.at = {-4, 0, aside}}), {.to = {6, 6, aside}}));
  std::vector<Snapshot> snapshots(100);
  std::vector<std::uint64_t> hashes;
  for (Snapshot& snapshot : snapshots) {
    world.snapshot(snapshot);
    world.step();
    hashes.push_back(world.hash());
  }
  for (const Snapshot& snapshot : snapshots) {
    const Result<Snapshot> decoded = Snapshot::decode(snapshot.encode());
    ASSERT_TRUE(decoded) << decoded.error().message;
    ASSERT_TRUE(world.restore(*decoded));
    while (world.tick() < hashes.size()) {
      world.step();
      ASSERT_EQ(world.hash(), hashes[world.tick() - 1]) << "from tick " << snapshot.tick();
    }
  }
}

}  // namespace
}  // namespace maniple::test
