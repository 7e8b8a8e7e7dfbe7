#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <deque>

#include "core/rig.hpp"

namespace maniple::test {
namespace {

struct Paces {
  float least = 1000;  ///< m/s
  float most = 0;
  float least_mean = 1000;  ///< Of all the bodies in one tick.
};

/// Of some bodies, while the rig runs for this long.
Paces paces_of(Rig& rig, const std::vector<Id>& bodies, float seconds) {
  Paces paces;
  for (const float until = rig.seconds() + seconds; rig.seconds() < until;) {
    const float before = rig.seconds();
    rig.step();
    float total = 0;
    for (const Id body : bodies) {
      const std::vector<Vec3>& track = rig.track(body);
      const float pace = apart(track.back(), track[track.size() - 2]) / (rig.seconds() - before);
      paces.least = std::min(paces.least, pace);
      paces.most = std::max(paces.most, pace);
      total += pace;
    }
    paces.least_mean = std::min(paces.least_mean, total / static_cast<float>(bodies.size()));
  }
  return paces;
}

/// A unit, or a squad of six.
class Following : public testing::TestWithParam<bool> {
 protected:
  static Id add(Rig& rig, Vec3 at, const Profile& profile = {}) {
    return GetParam() ? rig.squad({.count = 6, .at = at, .per_row = 3, .profile = profile})
                      : rig.unit(at, profile);
  }
  static std::vector<Id> bodies(Rig& rig, Id who) {
    return GetParam() ? rig->squad(who)->soldiers : std::vector{who};
  }
  static float gap(Rig& rig, Id who, Vec3 point) {
    float least = 1000;
    for (const Id body : bodies(rig, who)) least = std::min(least, apart(rig.at(body), point));
    return least;
  }
};

TEST_P(Following, ItMatchesItsTargetsSpeedAtAnyTickRate) {
  for (const int rate : {10, 30, 120}) {
    for (const float speed : {0.15F, 0.5F, 1.4F, 3.0F, 7.0F}) {
      SCOPED_TRACE(testing::Message() << speed << " m/s at " << rate << " Hz");
      Rig rig({.boxes = {slab(-20, 170, -20, 60)}, .cell = 0.4F}, {.tick_rate = rate});
      const Id leader = rig.unit({0, 0, 0}, {.speed = speed});
      const Id who = add(rig, {-3, 0, -0.94F}, {.speed = std::max(3.5F, 1.3F * speed)});
      const Serial serial = *rig->follow(who, {.target = leader});
      rig.move(leader, {.to = {160, 0, 50}});
      rig.run(8);
      const Paces paces = paces_of(rig, bodies(rig, who), 10);
      EXPECT_GT(paces.least, 0.9F * speed);
      EXPECT_LT(paces.most, 1.1F * speed);
      EXPECT_FALSE(rig.ending(serial));
    }
  }
}

TEST_P(Following, ItComesToRestAtItsGapWithoutSteppingBack) {
  for (const float speed : {1.4F, 3.0F}) {
    Rig rig(field(30));
    const Id leader = rig.unit({-20, 0, 0}, {.speed = speed});
    const Id who = add(rig, {-23, 0, 0});
    ASSERT_TRUE(rig->follow(who, {.target = leader}));
    ASSERT_EQ(rig.finish(rig.move(leader, {.to = {0, 0, 0}}), 20), "arrived");
    rig.run(1.5F);
    EXPECT_EQ(rig.stir(2), 0);
    EXPECT_NEAR(gap(rig, who, rig.at(leader)), 2.3, 0.25);
    for (const Id body : bodies(rig, who))
      EXPECT_LT(std::ranges::max(rig.track(body), {}, &Vec3::x).x - rig.at(body).x, 0.05F);
  }
}

TEST_P(Following, ItDoesNotStopRoundCornersOrInDoors) {
  // Through a door, round the end of a wall, and back along that wall's other side.
  Rig rig({.boxes = {slab(-25, 25, -20, 20), wall(0, 0.3F, -20, -1), wall(0, 0.3F, 1, 20),
                     wall(0.3F, 14, 5, 5.3F)}});
  const Id leader = rig.unit({-12, 0, -3}, {.speed = 1.4F});
  const Id who = add(rig, {-15, 0, -3});
  const Serial serial = *rig->follow(who, {.target = leader});
  const Serial walk = rig.move(leader, {.to = {4, 0, 16}});
  rig.run(4);
  const Paces paces = paces_of(rig, bodies(rig, who), 25);
  ASSERT_FALSE(rig.ending(walk));
  EXPECT_GT(paces.least_mean, 0.9F);
  EXPECT_GT(paces.least, 0.1F);  // The inner file marks time in a wheel.
  EXPECT_LT(paces.most, GetParam() ? 3.6F : 1.8F);
  EXPECT_EQ(rig.finish(serial, 12), "unfinished");
  EXPECT_LT(gap(rig, who, rig.at(leader)), 3);
  EXPECT_EQ(rig.stir(1), 0);
}

TEST_P(Following, ItDoesNotStopWhenItsTargetTurnsInTheOpen) {
  Rig rig(field(30));
  const Id player = *rig->add_player({.at = {-15, 0, 0}, .profile = {.speed = 1.4F}});
  const Id who = add(rig, {-18, 0, 0});
  ASSERT_TRUE(rig->follow(who, {.target = player}));
  ASSERT_TRUE(rig->walk(player, {25, 0, 0}));
  rig.run(8);
  ASSERT_TRUE(rig->walk(player, {rig.at(player).x, 0, 28}));
  const Paces paces = paces_of(rig, bodies(rig, who), 12);
  EXPECT_GT(paces.least_mean, 0.8F);
  EXPECT_GT(paces.least, 0.4F);
}

TEST_P(Following, ItFollowsATargetThatWalksBackPastIt) {
  Rig rig(field(30));
  const Id leader = rig.unit({0, 0, 0}, {.speed = 2});
  const Id who = add(rig, {-3, 0, 0});
  const Serial serial = *rig->follow(who, {.target = leader});
  ASSERT_EQ(rig.finish(rig.move(leader, {.to = {10, 0, 0}}), 10), "arrived");
  ASSERT_EQ(rig.finish(rig.move(leader, {.to = {-20, 0, 3}}), 25), "arrived");
  EXPECT_EQ(rig.finish(serial, 4), "unfinished");
  EXPECT_NEAR(gap(rig, who, rig.at(leader)), 2.3, 0.5);
}

TEST_P(Following, ItKeepsPaceWithATargetThatTheHostReportsNowAndThen) {
  Rig rig(field(30));
  const Id player =
      *rig->add_player({.at = {-15, 0, 0}, .profile = {.speed = 6}, .mover = Mover::host_navigates});
  const Id who = add(rig, {-18, 0, 0});
  ASSERT_TRUE(rig->follow(who, {.target = player}));
  for (int report = 1; report <= 150; ++report) {
    ASSERT_TRUE(rig->report(player, {-15 + 0.14F * static_cast<float>(report), 0, 0}));
    const Paces paces = paces_of(rig, bodies(rig, who), 0.09F);
    if (report < 50) continue;
    ASSERT_GT(paces.least, 1.1F);
    ASSERT_LT(paces.most, 1.7F);
  }
}

TEST_P(Following, ItGoesAsNearAsItCanToATargetAcrossAGap) {
  Rig rig({.boxes = {slab(-20, -2, -20, 20), slab(2, 20, -20, 20)}});
  const Id leader = rig.unit({6, 0, -12}, {.speed = 1.4F});
  const Id who = add(rig, {-12, 0, 0});
  const Serial serial = *rig->follow(who, {.target = leader});
  rig.run(8);
  EXPECT_LT(gap(rig, who, {-2.4F, 0, -12}), 0.6F);
  EXPECT_NE(rig->explain(who)->text.find("out of reach"), std::string::npos);
  rig.move(leader, {.to = {6, 0, 14}});
  rig.run(8);
  EXPECT_GT(paces_of(rig, bodies(rig, who), 8).least, 0.5F);
  EXPECT_EQ(rig.finish(serial, 25), "unfinished");
  EXPECT_LT(gap(rig, who, {-2.4F, 0, 14}), 0.6F);
  EXPECT_EQ(rig.stir(3), 0);
}

TEST_P(Following, ItGoesOnWhenTheDoorToItsTargetOpensAgain) {
  Rig rig(two_rooms(2));
  const Id player = rig.player({10, 0, 4});
  const Id who = add(rig, {-10, 0, 0});
  const Serial serial = *rig->follow(who, {.target = player});
  rig.run(0.5F);
  const Id door = *rig->add_obstacle({.volume = {.length = 0.4F, .width = 3, .height = 3}});
  EXPECT_EQ(rig.finish(serial, 20), "unfinished");
  EXPECT_LT(gap(rig, who, {-0.6F, 0, 4}), 0.6F);
  ASSERT_TRUE(rig->remove(door));
  EXPECT_EQ(rig.finish(serial, 12), "unfinished");
  EXPECT_LT(gap(rig, who, rig.at(player)), 2.7F);
}

INSTANTIATE_TEST_SUITE_P(As, Following, testing::Bool(),
                         [](const auto& test) { return test.param ? "Squad" : "Unit"; });

TEST(Followers, OneThatTheHostNavigatesIsAskedForASteadySpeed) {
  Rig rig(field(30));
  const Id leader = rig.unit({-20, 0, 0}, {.speed = 1.4F});
  const Id unit = *rig->add_unit({.at = {-23, 0, 0}, .mover = Mover::host_navigates});
  ASSERT_TRUE(rig->follow(unit, {.target = leader}));
  rig.move(leader, {.to = {10, 0, 0}});
  Vec3 at = rig.at(unit);
  Event walk;
  while (rig.seconds() < 28) {
    rig.step();
    for (const Event& event : rig->events()) {
      if (event.kind == EventKind::path_requested || event.kind == EventKind::path_withdrawn) walk = event;
    }
    const float stride = std::clamp(walk.destination.x - at.x, 0.0F, walk.speed / 30);
    at.x += stride;
    ASSERT_TRUE(rig->report(unit, at));
    if (rig.seconds() > 8 && rig.seconds() < 20) {
      ASSERT_NEAR(stride * 30, 1.4, 0.2) << rig.seconds();
    }
  }
  EXPECT_NEAR(at.x, 10 - 2.3, 0.4);
}

TEST(Followers, ThoseWhoFindTheNearestPlaceTakenGoOnFollowing) {
  Rig rig({.boxes = {slab(-20, -2, -5, 5), slab(2, 20, -5, 5)}});
  const Id player = rig.player({10, 0, 0});
  for (const float z : {-3.0F, -1.0F, 1.0F, 3.0F})
    ASSERT_TRUE(rig->follow(rig.unit({-10, 0, z}), {.target = player}));
  rig.run(40);
  EXPECT_EQ(rig.open_moves(), 4);
  ASSERT_TRUE(rig->teleport(player, {-18, 0, 0}));
  rig.run(7);
  EXPECT_EQ(rig->bodies_within(rig.at(player), 4).size(), 5);
}

TEST(Followers, ACrowdThatGathersRoundItsTargetGoesOnFollowing) {
  Rig rig(field(30));
  const Id player = rig.player({0, 0, 0});
  for (int i = 0; i < 60; ++i) {
    const auto [rank, file] = std::div(i, 10);
    const Id unit = rig.unit({-10 - 1.2F * static_cast<float>(rank), 0, 1.2F * static_cast<float>(file)});
    ASSERT_TRUE(rig->follow(unit, {.target = player, .gap = 0.5F}));
  }
  rig.run(45);
  EXPECT_EQ(rig.open_moves(), 60);
  EXPECT_LT(rig.stir(1), 1);
  ASSERT_TRUE(rig->teleport(player, {22, 0, 0}));
  rig.run(15);
  for (const Id id : rig->ids()) EXPECT_LT(apart(rig.at(id), rig.at(player)), 8) << rig->explain(id)->text;
}

TEST(Followers, ASquadKeepsBehindASlowTargetInACorridorNarrowerThanItsRanks) {
  Rig rig(corridor(1.8F));
  const Id leader = rig.unit({-2, 0, 0}, {.speed = 0.3F});
  const Id squad = rig.squad({.count = 8, .at = {-7, 0, 0}, .per_row = 4});
  const Serial serial = *rig->follow(squad, {.target = leader});
  ASSERT_EQ(rig.finish(rig.move(leader, {.to = {10, 0, 0}}), 60), "arrived");
  EXPECT_EQ(rig.finish(serial, 20), "unfinished");
  for (const Vec3 at : rig.soldiers(squad)) EXPECT_GT(at.x, 2);
  EXPECT_EQ(rig.stir(1), 0);
}

/// A host's terrain that counts the searches.
class Counted final : public Terrain {
 public:
  int searches = 0;

  explicit Counted(const Site& site) : level_(site.level()) {}
  Result<const Surface*> surface(const Build& build) override {
    return &surfaces_.emplace_back(**level_.surface(build), searches);
  }

 private:
  class Counter final : public Surface {
   public:
    Counter(const Surface& real, int& searches) : real_(real), searches_(searches) {}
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
  std::deque<Counter> surfaces_;
};

TEST(Followers, OneWhoseTargetStaysInViewOfTheLastCornerNeedsNoSecondSearch) {
  const Site site = {.boxes = {slab(-30, 30, -30, 30), wall(0, 0.3F, -30, 20)}};
  Counted terrain(site);
  Rig rig(site, {.terrain = &terrain});
  const Id player = *rig->add_player({.at = {10, 0, 0}, .profile = {.speed = 1}});
  const Id unit = rig.unit({-10, 0, -10});
  ASSERT_TRUE(rig->follow(unit, {.target = player}));
  ASSERT_TRUE(rig->walk(player, {25, 0, -25}));
  rig.run(28);
  EXPECT_LT(apart(rig.at(unit), rig.at(player)), 3);
  EXPECT_EQ(terrain.searches, 1);
}

TEST(Followers, AFarOneRenewsItsGoalOnlyForAFairShareOfItsWay) {
  Rig rig({.boxes = {slab(-100, 100, -30, 30)}, .cell = 0.4F});
  const Id player = rig.player({90, 0, 0});
  const Id unit = rig.unit({-90, 0, 0}, {.speed = 0.5F});
  ASSERT_TRUE(rig->follow(unit, {.target = player}));
  ASSERT_TRUE(rig->walk(player, {90, 0, 10}));
  rig.run(6);
  EXPECT_EQ(rig.at(unit).z, 0);
  ASSERT_TRUE(rig->teleport(player, {60, 0, 28}));
  rig.run(2);
  EXPECT_GT(rig.at(unit).z, 0.1F);
}

TEST(Followers, ASquadIsGivenItsSlotsOnceBehindAWalker) {
  // The first slots overspend this budget for so long that a squad that asked again would be left behind.
  Rig rig(field(30), {.path_budget = 1});
  const Id player = *rig->add_player({.at = {-20, 0, 0}, .profile = {.speed = 1.4F}});
  const Id squad = rig.squad({.count = 24, .at = {-23, 0, 0}, .per_row = 6});
  ASSERT_TRUE(rig->follow(squad, {.target = player}));
  ASSERT_TRUE(rig->walk(player, {25, 0, 0}));
  rig.run(5);
  EXPECT_GT(paces_of(rig, rig->squad(squad)->soldiers, 20).least, 1.25F);
}

}  // namespace
}  // namespace maniple::test
