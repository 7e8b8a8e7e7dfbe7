// Friends give way and return to their places. Immovable bodies stay, and others go round them.
#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "core/recording_draw.hpp"
#include "core/test_world.hpp"

namespace maniple::test {
namespace {

using testing::HasSubstr;

constexpr Profile kMarching = {.speed = 3.5F};
constexpr float kOnItsPlace = 0.13F;  // m

/// Two yards, and a passage along X between them.
TestLevel passage(float width, float half) {
  return {
      .boxes = {slab(-25, 25, -10, 10), wall(-half, half, -10, -width / 2), wall(-half, half, width / 2, 10)},
      .cell = 0.1F};
}

/// A yard with a blind alley, which is too narrow to pass in, from x = 0 to 7.
TestLevel blind_alley() {
  return {
      .boxes = {slab(-12, 8, -6, 6), wall(0, 8, -6, -0.65F), wall(0, 8, 0.65F, 6), wall(7, 8, -0.65F, 0.65F)},
      .cell = 0.1F};
}

/// Runs until the move ends, and returns every text that `explain` gave for the body.
std::string explanations_of(TestWorld& sim, Id body, Serial serial, float seconds) {
  std::set<std::string> texts;
  for (const float end = sim.seconds() + seconds; !sim.ending(serial) && sim.seconds() < end; sim.step())
    texts.insert(sim->explain(body, [](Id id) { return "body " + std::to_string(id.index); })->text);
  std::string all;
  for (const std::string& text : texts) all += text + '\n';
  return all;
}

TEST(GivingWay, AFileThatIsParkedInAPassageClearsOutAndGoesBack) {
  for (const auto& [width, count] : {std::pair(1.3F, 5), {1.5F, 9}}) {
    SCOPED_TRACE(width);
    TestWorld sim(passage(width, 7));
    const Id parked = sim.squad({.count = count, .at = {6, 0, 0}, .per_row = 1, .profile = kMarching});
    const std::vector<Vec3> places = sim.soldiers(parked);
    const Id squad = sim.squad({.count = 9, .at = {-13, 0, 2}, .per_row = 3, .profile = kMarching});
    ASSERT_EQ(sim.finish(sim.move(squad, {.to = {22, 0, 0}}), 50), "arrived");
    sim.run(30);
    EXPECT_LT(sim.motion_over(3), 0.01F);
    for (const Vec3 place : places) {
      EXPECT_THAT(sim.soldiers(parked),
                  testing::Contains(testing::Truly([&](Vec3 at) { return apart(at, place) < kOnItsPlace; })));
    }
  }
}

TEST(GivingWay, AnIdleFriendSaysWhomItMakesWayFor) {
  TestWorld sim(passage(1.3F, 5));
  const Id idle = sim.unit({0, 0, 0}, kMarching);
  const Id mover = sim.unit({-9, 0, 0}, kMarching);
  const Serial walk = sim.move(mover, {.to = {12, 0, 0}});
  EXPECT_THAT(explanations_of(sim, idle, walk, 20),
              HasSubstr("Making way for body " + std::to_string(mover.index)));
  EXPECT_EQ(sim.finish(walk, 0), "arrived");
  sim.run(15);
  EXPECT_LT(apart(sim.at(idle), {0, 0, 0}), kOnItsPlace);
}

TEST(GivingWay, AFriendInABlindAlleyWalksOutToLetAnotherIn) {
  TestWorld sim(blind_alley());
  const Id idle = sim.unit({3, 0, 0}, kMarching);
  ASSERT_EQ(sim.finish(sim.move(sim.unit({-6, 0, 2}, kMarching), {.to = {6.4F, 0, 0}}), 30), "arrived");
  sim.run(15);
  EXPECT_LT(apart(sim.at(idle), {3, 0, 0}), kOnItsPlace);
  EXPECT_LT(sim.motion_over(3), 0.01F);
}

TEST(GivingWay, AFollowerLetsItsPlayerOutOfABlindAlley) {
  TestWorld sim(blind_alley());
  const Id player = sim.player({-3, 0, 1});
  ASSERT_TRUE(sim->follow(sim.unit({-6, 0, 1}), {.target = player}));
  ASSERT_TRUE(sim->walk(player, {-1, 0, 0}));
  sim.run(2);
  ASSERT_TRUE(sim->walk(player, {6, 0, 0}));
  sim.run(6);
  ASSERT_GT(sim.at(player).x, 5);
  ASSERT_TRUE(sim->walk(player, {-8, 0, 0}));
  sim.run(10);
  EXPECT_LT(sim.at(player).x, -5);
}

TEST(GivingWay, AGateThatStationaryUnitsHoldIsGoneRound) {
  TestWorld sim({.boxes = {slab(-12, 12, -6, 20), wall(-0.3F, 0.3F, -6, -0.9F), wall(-0.3F, 0.3F, 0.9F, 12),
                           wall(-0.3F, 0.3F, 14, 20)},
                 .cell = 0.1F});
  const std::array holders = {sim.unit({0, 0, -0.42F}, {.operation = Operation::stationary}),
                              sim.unit({0, 0, 0.42F}, {.operation = Operation::stationary})};
  const Id mover = sim.unit({-5, 0, 1}, kMarching);
  const Serial walk = sim.move(mover, {.to = {5, 0, -1}});
  EXPECT_THAT(explanations_of(sim, mover, walk, 30), HasSubstr("goes round bodies that will not make way"));
  EXPECT_EQ(sim.finish(walk, 0), "arrived");
  for (const Id holder : holders) EXPECT_LT(sim.walked(holder), 0.01F);
}

TEST(GivingWay, ThoseWhoCannotHaveAGoalStopNearItAndAreToldWhoHasIt) {
  constexpr Vec3 kSpot = {9, 0, 1};
  TestWorld sim(field());
  std::map<Serial, Id> moves;
  for (int i = 0; i < 12; ++i) {
    const Id unit = sim.unit({-8, 0, 1.5F * static_cast<float>(i) - 8}, kMarching);
    moves[sim.move(unit, {.to = kSpot})] = unit;
  }
  sim.run(25);
  ASSERT_EQ(sim.open_moves(), 0U);
  int arrived = 0;
  for (const auto& [serial, unit] : moves) {
    EXPECT_LT(apart(sim.at(unit), kSpot), 3);
    if (sim.finish(serial, 0) == "arrived") {
      ++arrived;
    } else {
      EXPECT_LT(apart(sim.at(sim.ending(serial)->blocker), kSpot), kOnItsPlace);
    }
  }
  EXPECT_EQ(arrived, 1);
  EXPECT_LT(sim.motion_over(3), 0.01F);
}

TEST(Turns, OneWaitsOutsideSingleFileAndSaysWhoseTurnItIs) {
  TestWorld sim(passage(1.3F, 6));
  const Id first = sim.unit({-8, 0, 0}, kMarching);
  const Id second = sim.unit({14, 0, 0}, kMarching);
  const Serial east = sim.move(first, {.to = {20, 0, 4}});
  const Serial west = sim.move(second, {.to = {-20, 0, 4}});
  sim.run(3);
  EXPECT_EQ(sim.activity(second), Activity::held);
  EXPECT_GT(sim.at(second).x, 6.4F);
  RecordingDraw drawn;
  sim->draw(drawn);
  EXPECT_THAT(drawn.layers["right of way"], testing::Contains(sim.at(second)));
  EXPECT_THAT(drawn.layers["load"], testing::Not(testing::IsEmpty()));
  EXPECT_THAT(explanations_of(sim, second, west, 20),
              HasSubstr("It is the turn of body " + std::to_string(first.index)));
  EXPECT_EQ(sim.finish(west, 0), "arrived");
  EXPECT_EQ(sim.finish(east, 0), "arrived");
}

TEST(Turns, SmallBodiesDoNotTakeTheTurnFromEachOtherWhileALargeOneIsComing) {
  for (const float width : {2.0F, 2.2F, 2.4F}) {
    SCOPED_TRACE(width);
    TestWorld sim(passage(width, 7));
    std::vector<Serial> moves;
    for (const auto& [side, count] : {std::pair(1.0F, 14), {-1.0F, 6}}) {
      for (int i = 0; i < count; ++i) {
        const int rank = i / 4;
        const float x = side * static_cast<float>(11 + rank);
        const float z = static_cast<float>(i % 4) - 1.5F;
        const Id unit = sim.unit({x, 0, z}, {.radius = 0.25F, .speed = 3.5F});
        moves.push_back(sim.move(unit, {.to = {x - 31 * side, 0, z + 5}}));
      }
    }
    sim.move(sim.unit({-24, 0, -8}, {.radius = 0.9F, .speed = 0.2F}), {.to = {24, 0, -5}});
    sim.run(25);
    for (const Serial serial : moves) EXPECT_EQ(sim.finish(serial, 0), "arrived");
  }
}

TEST(Load, ABodyTakesALongerPassageThanOneThatACrowdComesThroughAndSaysSo) {
  TestWorld sim({.boxes = {slab(-30, 30, -10, 12), wall(-6, 6, -10, -0.7F), wall(-6, 6, 0.7F, 6.3F),
                           wall(-6, 6, 7.7F, 12)},
                 .cell = 0.1F});
  sim.move(sim.squad({.count = 40, .at = {9, 0, -3}, .facing = kWest, .profile = kMarching}),
           {.to = {-27, 0, -5}});
  sim.run(2);
  const Id mover = sim.unit({-14, 0, 1}, kMarching);
  const Serial walk = sim.move(mover, {.to = {24, 0, 2}});
  EXPECT_THAT(explanations_of(sim, mover, walk, 20), HasSubstr("longer, because the short one is crowded"));
  EXPECT_EQ(sim.finish(walk, 0), "arrived");
}

TEST(GivingWay, NobodyIsDrivenFarOffCourseByOneWhoseWayItCrosses) {
  constexpr int kCount = 250;
  constexpr float kRadius = 60;
  for (const float turn : {0.0F, 0.3F, 2.2F}) {
    SCOPED_TRACE(turn);
    TestWorld sim({.boxes = {slab(-70, 70, -70, 70)}, .cell = 0.25F});
    std::vector<std::pair<Id, Serial>> walks;
    for (int i = 0; i < kCount; ++i) {
      const float angle = turn + 2 * std::numbers::pi_v<float> * static_cast<float>(i) / kCount;
      const Vec3 start = {kRadius * std::cos(angle), 0, kRadius * std::sin(angle)};
      const Id unit = sim.unit(start, kMarching);
      walks.emplace_back(unit, sim.move(unit, {.to = {-start.x, 0, -start.z}}));
    }
    sim.run(50);
    float furthest = 0;
    for (const auto& [unit, serial] : walks) {
      EXPECT_EQ(sim.finish(serial, 0), "arrived");
      furthest = std::max(furthest, sim.walked(unit));
    }
    EXPECT_LT(furthest, 1.25F * 2 * kRadius);
  }
}

TEST(GivingWay, AWayRoundAGuardMayTakeMinutes) {
  TestWorld sim({.boxes = {slab(-4, 4, -6, 64), wall(-0.5F, 0.5F, -6, -0.7F), wall(-0.5F, 0.5F, 0.7F, 60)}});
  sim.unit({0, 0, 0}, {.operation = Operation::stationary});
  const Id mover = sim.unit({-2.5F, 0, 0}, {.speed = 1.5F});
  EXPECT_EQ(sim.finish(sim.move(mover, {.to = {2.5F, 0, 0}}), 110), "arrived");
}

TEST(GivingWay, ASlowFriendIsPushedPastTheGoalAtAnyTickRate) {
  for (const int tick_rate : {30, 120, 240}) {
    TestWorld sim(passage(1.2F, 6), {.tick_rate = tick_rate});
    sim.unit({-1.2F, 0, 0}, {.speed = 0.5F});
    const Id mover = sim.unit({-2.3F, 0, 0}, {.speed = 0.5F});
    sim.run(9);
    EXPECT_EQ(sim.finish(sim.move(mover, {.to = {0, 0, 0}}), 40), "arrived") << tick_rate;
  }
}

TEST(GivingWay, AnotherLinkIsTakenWhenAPlayerStandsOnTheLineOfOne) {
  TestWorld sim({.boxes = {slab(-8, -1, -4, 12), slab(1, 8, -4, 12)}});
  for (const float z : {0.0F, 8.0F}) ASSERT_TRUE(sim->add_link({.from = {-4, 0, z}, .to = {4, 0, z}}));
  sim.player({2, 0, 0.3F});
  EXPECT_EQ(sim.finish(sim.move(sim.unit({-6, 0, 0}), {.to = {6, 0, 0}}), 40), "arrived");
}

}  // namespace
}  // namespace maniple::test
