#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <deque>

#include "core/test_world.hpp"

namespace maniple::test {
namespace {

struct Speeds {
  float least = 1000;  ///< m/s
  float most = 0;
  float least_mean = 1000;  ///< The lowest mean over the bodies in any tick.
};

/// Runs for this long, and measures the bodies' speeds.
Speeds speeds_of(TestWorld& sim, const std::vector<Id>& bodies, float seconds) {
  Speeds speeds;
  for (const float until = sim.seconds() + seconds; sim.seconds() < until;) {
    const float before = sim.seconds();
    sim.step();
    float total = 0;
    for (const Id body : bodies) {
      const std::vector<Vec3>& track = sim.track(body);
      const float speed = apart(track.back(), track[track.size() - 2]) / (sim.seconds() - before);
      speeds.least = std::min(speeds.least, speed);
      speeds.most = std::max(speeds.most, speed);
      total += speed;
    }
    speeds.least_mean = std::min(speeds.least_mean, total / static_cast<float>(bodies.size()));
  }
  return speeds;
}

/// The parameter says whether the follower is a squad of six, or a unit.
class Following : public testing::TestWithParam<bool> {
 protected:
  static Id add(TestWorld& sim, Vec3 at, const Profile& profile = {}) {
    return GetParam() ? sim.squad({.count = 6, .at = at, .per_row = 3, .profile = profile})
                      : sim.unit(at, profile);
  }
  static std::vector<Id> bodies(TestWorld& sim, Id who) {
    return GetParam() ? sim->squad(who)->soldiers : std::vector{who};
  }
  static float gap(TestWorld& sim, Id who, Vec3 point) {
    float least = 1000;
    for (const Id body : bodies(sim, who)) least = std::min(least, apart(sim.at(body), point));
    return least;
  }
};

TEST_P(Following, ItMatchesItsTargetsSpeedAtAnyTickRate) {
  for (const int rate : {10, 30, 120}) {
    for (const float speed : {0.15F, 0.5F, 1.4F, 3.0F, 7.0F}) {
      SCOPED_TRACE(testing::Message() << speed << " m/s at " << rate << " Hz");
      TestWorld sim({.boxes = {slab(-20, 170, -20, 60)}, .cell = 0.4F}, {.tick_rate = rate});
      const Id leader = sim.unit({0, 0, 0}, {.speed = speed});
      const Id who = add(sim, {-3, 0, -0.94F}, {.speed = std::max(3.5F, 1.3F * speed)});
      const Serial serial = *sim->follow(who, {.target = leader});
      sim.move(leader, {.to = {160, 0, 50}});
      sim.run(8);
      const Speeds speeds = speeds_of(sim, bodies(sim, who), 10);
      EXPECT_GT(speeds.least, 0.9F * speed);
      EXPECT_LT(speeds.most, 1.1F * speed);
      EXPECT_FALSE(sim.ending(serial));
    }
  }
}

TEST_P(Following, ItComesToRestAtItsGapWithoutSteppingBack) {
  for (const float speed : {1.4F, 3.0F}) {
    TestWorld sim(field(30));
    const Id leader = sim.unit({-20, 0, 0}, {.speed = speed});
    const Id who = add(sim, {-23, 0, 0});
    ASSERT_TRUE(sim->follow(who, {.target = leader}));
    ASSERT_EQ(sim.finish(sim.move(leader, {.to = {0, 0, 0}}), 20), "arrived");
    sim.run(1.5F);
    EXPECT_EQ(sim.motion_over(2), 0);
    EXPECT_NEAR(gap(sim, who, sim.at(leader)), 2.3, 0.25);
    for (const Id body : bodies(sim, who))
      EXPECT_LT(std::ranges::max(sim.track(body), {}, &Vec3::x).x - sim.at(body).x, 0.05F);
  }
}

TEST_P(Following, ItDoesNotStopRoundCornersOrInDoors) {
  // Through a door, round the end of a wall, and back along that wall's other side.
  TestWorld sim({.boxes = {slab(-25, 25, -20, 20), wall(0, 0.3F, -20, -1), wall(0, 0.3F, 1, 20),
                           wall(0.3F, 14, 5, 5.3F)}});
  const Id leader = sim.unit({-12, 0, -3}, {.speed = 1.4F});
  const Id who = add(sim, {-15, 0, -3});
  const Serial serial = *sim->follow(who, {.target = leader});
  const Serial walk = sim.move(leader, {.to = {4, 0, 16}});
  sim.run(4);
  const Speeds speeds = speeds_of(sim, bodies(sim, who), 25);
  ASSERT_FALSE(sim.ending(walk));
  EXPECT_GT(speeds.least_mean, 0.9F);
  EXPECT_GT(speeds.least, 0.1F);  // The inner file almost stops in a wheel.
  EXPECT_LT(speeds.most, GetParam() ? 3.6F : 1.8F);
  EXPECT_EQ(sim.finish(serial, 12), "unfinished");
  EXPECT_LT(gap(sim, who, sim.at(leader)), 3);
  EXPECT_EQ(sim.motion_over(1), 0);
}

TEST_P(Following, ItDoesNotStopWhenItsTargetTurnsInTheOpen) {
  TestWorld sim(field(30));
  const Id player = *sim->add_player({.at = {-15, 0, 0}, .profile = {.speed = 1.4F}});
  const Id who = add(sim, {-18, 0, 0});
  ASSERT_TRUE(sim->follow(who, {.target = player}));
  ASSERT_TRUE(sim->walk(player, {25, 0, 0}));
  sim.run(8);
  ASSERT_TRUE(sim->walk(player, {sim.at(player).x, 0, 28}));
  const Speeds speeds = speeds_of(sim, bodies(sim, who), 12);
  EXPECT_GT(speeds.least_mean, 0.8F);
  EXPECT_GT(speeds.least, 0.4F);
}

TEST_P(Following, ItFollowsATargetThatWalksBackPastIt) {
  TestWorld sim(field(30));
  const Id leader = sim.unit({0, 0, 0}, {.speed = 2});
  const Id who = add(sim, {-3, 0, 0});
  const Serial serial = *sim->follow(who, {.target = leader});
  ASSERT_EQ(sim.finish(sim.move(leader, {.to = {10, 0, 0}}), 10), "arrived");
  ASSERT_EQ(sim.finish(sim.move(leader, {.to = {-20, 0, 3}}), 25), "arrived");
  EXPECT_EQ(sim.finish(serial, 4), "unfinished");
  EXPECT_NEAR(gap(sim, who, sim.at(leader)), 2.3, 0.5);
}

TEST_P(Following, ItKeepsPaceWithATargetThatTheHostReportsNowAndThen) {
  TestWorld sim(field(30));
  const Id player =
      *sim->add_player({.at = {-15, 0, 0}, .profile = {.speed = 6}, .mover = Mover::host_navigates});
  const Id who = add(sim, {-18, 0, 0});
  ASSERT_TRUE(sim->follow(who, {.target = player}));
  for (int report = 1; report <= 150; ++report) {
    ASSERT_TRUE(sim->report(player, {-15 + 0.14F * static_cast<float>(report), 0, 0}));
    const Speeds speeds = speeds_of(sim, bodies(sim, who), 0.09F);
    if (report < 50) continue;
    ASSERT_GT(speeds.least, 1.1F);
    ASSERT_LT(speeds.most, 1.7F);
  }
}

TEST_P(Following, ItGoesAsNearAsItCanToATargetAcrossAGap) {
  TestWorld sim({.boxes = {slab(-20, -2, -20, 20), slab(2, 20, -20, 20)}});
  const Id leader = sim.unit({6, 0, -12}, {.speed = 1.4F});
  const Id who = add(sim, {-12, 0, 0});
  const Serial serial = *sim->follow(who, {.target = leader});
  sim.run(8);
  EXPECT_LT(gap(sim, who, {-2.4F, 0, -12}), 0.6F);
  EXPECT_NE(sim->explain(who)->text.find("out of reach"), std::string::npos);
  sim.move(leader, {.to = {6, 0, 14}});
  sim.run(8);
  EXPECT_GT(speeds_of(sim, bodies(sim, who), 8).least, 0.5F);
  EXPECT_EQ(sim.finish(serial, 25), "unfinished");
  EXPECT_LT(gap(sim, who, {-2.4F, 0, 14}), 0.6F);
  EXPECT_EQ(sim.motion_over(3), 0);
}

TEST_P(Following, ItGoesOnWhenTheDoorToItsTargetOpensAgain) {
  TestWorld sim(two_rooms(2));
  const Id player = sim.player({10, 0, 4});
  const Id who = add(sim, {-10, 0, 0});
  const Serial serial = *sim->follow(who, {.target = player});
  sim.run(0.5F);
  const Id door = *sim->add_obstacle({.volume = {.length = 0.4F, .width = 3, .height = 3}});
  EXPECT_EQ(sim.finish(serial, 20), "unfinished");
  EXPECT_LT(gap(sim, who, {-0.6F, 0, 4}), 0.6F);
  ASSERT_TRUE(sim->remove(door));
  EXPECT_EQ(sim.finish(serial, 12), "unfinished");
  EXPECT_LT(gap(sim, who, sim.at(player)), 2.7F);
}

INSTANTIATE_TEST_SUITE_P(As, Following, testing::Bool(),
                         [](const auto& test) { return test.param ? "Squad" : "Unit"; });

TEST(Followers, OneThatTheHostNavigatesIsAskedForASteadySpeed) {
  TestWorld sim(field(30));
  const Id leader = sim.unit({-20, 0, 0}, {.speed = 1.4F});
  const Id unit = *sim->add_unit({.at = {-23, 0, 0}, .mover = Mover::host_navigates});
  ASSERT_TRUE(sim->follow(unit, {.target = leader}));
  sim.move(leader, {.to = {10, 0, 0}});
  Vec3 at = sim.at(unit);
  Event walk;
  while (sim.seconds() < 28) {
    sim.step();
    for (const Event& event : sim->events()) {
      if (event.kind == EventKind::path_requested || event.kind == EventKind::path_withdrawn) walk = event;
    }
    const float stride = std::clamp(walk.destination.x - at.x, 0.0F, walk.speed / 30);
    at.x += stride;
    ASSERT_TRUE(sim->report(unit, at));
    if (sim.seconds() > 8 && sim.seconds() < 20) {
      ASSERT_NEAR(stride * 30, 1.4, 0.2) << sim.seconds();
    }
  }
  EXPECT_NEAR(at.x, 10 - 2.3, 0.4);
}

TEST(Followers, ThoseWhoFindTheNearestPlaceTakenGoOnFollowing) {
  TestWorld sim({.boxes = {slab(-20, -2, -5, 5), slab(2, 20, -5, 5)}});
  const Id player = sim.player({10, 0, 0});
  for (const float z : {-3.0F, -1.0F, 1.0F, 3.0F})
    ASSERT_TRUE(sim->follow(sim.unit({-10, 0, z}), {.target = player}));
  sim.run(40);
  EXPECT_EQ(sim.open_moves(), 4);
  ASSERT_TRUE(sim->teleport(player, {-18, 0, 0}));
  sim.run(7);
  EXPECT_EQ(sim->bodies_within(sim.at(player), 4).size(), 5);
}

TEST(Followers, ACrowdThatGathersRoundItsTargetGoesOnFollowing) {
  TestWorld sim(field(30));
  const Id player = sim.player({0, 0, 0});
  for (int i = 0; i < 60; ++i) {
    const auto [rank, file] = std::div(i, 10);
    const Id unit = sim.unit({-10 - 1.2F * static_cast<float>(rank), 0, 1.2F * static_cast<float>(file)});
    ASSERT_TRUE(sim->follow(unit, {.target = player, .gap = 0.5F}));
  }
  sim.run(45);
  EXPECT_EQ(sim.open_moves(), 60);
  EXPECT_LT(sim.motion_over(1), 1);
  ASSERT_TRUE(sim->teleport(player, {22, 0, 0}));
  sim.run(15);
  for (const Id id : sim->ids()) EXPECT_LT(apart(sim.at(id), sim.at(player)), 8) << sim->explain(id)->text;
}

TEST(Followers, ASquadKeepsBehindASlowTargetInACorridorNarrowerThanItsRanks) {
  TestWorld sim(corridor(1.8F));
  const Id leader = sim.unit({-2, 0, 0}, {.speed = 0.3F});
  const Id squad = sim.squad({.count = 8, .at = {-7, 0, 0}, .per_row = 4});
  const Serial serial = *sim->follow(squad, {.target = leader});
  ASSERT_EQ(sim.finish(sim.move(leader, {.to = {10, 0, 0}}), 60), "arrived");
  EXPECT_EQ(sim.finish(serial, 20), "unfinished");
  for (const Vec3 at : sim.soldiers(squad)) EXPECT_GT(at.x, 2);
  EXPECT_EQ(sim.motion_over(1), 0);
}

/// A host's terrain that counts the searches.
class CountingTerrain final : public Terrain {
 public:
  int searches = 0;

  explicit CountingTerrain(const TestLevel& layout) : level_(layout.level()) {}
  Result<const Surface*> surface(const Build& build) override {
    return &surfaces_.emplace_back(**level_.surface(build), searches);
  }

 private:
  class CountingSurface final : public Surface {
   public:
    CountingSurface(const Surface& real, int& searches) : real_(real), searches_(searches) {}
    Place locate(Vec3 point, float reach) const override { return real_.locate(point, reach); }
    Ground ground(Vec3 point) const override { return real_.ground(point); }
    void edges_near(Vec3 point, float reach, std::vector<Edge>& edges) const override {
      real_.edges_near(point, reach, edges);
    }
    Trace trace(Vec3 from, Vec3 to) const override { return real_.trace(from, to); }
    Search find_path(Vec3 from, Vec3 to, std::vector<Vec3>& corners) const override {
      ++searches_;
      return real_.find_path(from, to, corners);
    }

   private:
    const Surface& real_;
    int& searches_;
  };

  Level level_;
  std::deque<CountingSurface> surfaces_;
};

TEST(Followers, OneWhoseTargetStaysInViewOfTheLastCornerNeedsNoSecondSearch) {
  const TestLevel layout = {.boxes = {slab(-30, 30, -30, 30), wall(0, 0.3F, -30, 20)}};
  CountingTerrain terrain(layout);
  TestWorld sim(layout, {.terrain = &terrain});
  const Id player = *sim->add_player({.at = {10, 0, 0}, .profile = {.speed = 1}});
  const Id unit = sim.unit({-10, 0, -10});
  ASSERT_TRUE(sim->follow(unit, {.target = player}));
  ASSERT_TRUE(sim->walk(player, {25, 0, -25}));
  sim.run(28);
  EXPECT_LT(apart(sim.at(unit), sim.at(player)), 3);
  EXPECT_EQ(terrain.searches, 1);
}

TEST(Followers, AFarFollowerRepathsOnlyWhenItsTargetHasMovedFar) {
  TestWorld sim({.boxes = {slab(-100, 100, -30, 30)}, .cell = 0.4F});
  const Id player = sim.player({90, 0, 0});
  const Id unit = sim.unit({-90, 0, 0}, {.speed = 0.5F});
  ASSERT_TRUE(sim->follow(unit, {.target = player}));
  ASSERT_TRUE(sim->walk(player, {90, 0, 10}));
  sim.run(6);
  EXPECT_EQ(sim.at(unit).z, 0);
  ASSERT_TRUE(sim->teleport(player, {60, 0, 28}));
  sim.run(2);
  EXPECT_GT(sim.at(unit).z, 0.1F);
}

TEST(Followers, ASquadBehindAWalkingTargetIsAssignedSlotsOnlyOnce) {
  // The first slot assignment overspends this budget so far that a second would leave the squad behind.
  TestWorld sim(field(30), {.path_budget = 1});
  const Id player = *sim->add_player({.at = {-20, 0, 0}, .profile = {.speed = 1.4F}});
  const Id squad = sim.squad({.count = 24, .at = {-23, 0, 0}, .per_row = 6});
  ASSERT_TRUE(sim->follow(squad, {.target = player}));
  ASSERT_TRUE(sim->walk(player, {25, 0, 0}));
  sim.run(5);
  EXPECT_GT(speeds_of(sim, sim->squad(squad)->soldiers, 20).least, 1.25F);
}

}  // namespace
}  // namespace maniple::test
