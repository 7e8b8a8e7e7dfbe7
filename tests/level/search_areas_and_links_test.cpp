// How costs and links change the way that is found.
#include <gtest/gtest.h>

#include "level/edited_level.hpp"

namespace maniple::test {
namespace {

using enum Answer;

/// m of a walk that lie in a prism.
float length_in(const Prism& prism, const Walk& walk) {
  constexpr int kSamples = 1000;
  float sum = 0;
  for (std::size_t i = 1; i < walk.points.size(); ++i) {
    for (int sample = 0; sample < kSamples; ++sample) {
      const Vec3 at =
          lerp(walk.points[i - 1], walk.points[i], (static_cast<float>(sample) + 0.5F) / kSamples);
      if (gap_to(prism, at) == 0) sum += apart(walk.points[i - 1], walk.points[i]) / kSamples;
    }
  }
  return sum;
}

TEST(Areas, MudIsWalkedRoundIfThatIsCheaperAndAcrossIfNot) {
  for (const float turn : {0.0F, 20.0F, 65.0F}) {
    EditedLevel site(field(40));
    const Prism mud = block({1, 0, 1}, 6, 12, turn);
    site.add_area(mud, 10, 1);
    const Walk round = site.walk({-12, 0, 0}, {12, 0, 0});
    EXPECT_EQ(length_in(mud, round), 0) << turn;
    EXPECT_LT(round.length(), 28.5) << turn;
    EXPECT_FALSE(site.surface().trace({-12, 0, 0}, {12, 0, 0}).cheapest);
    EXPECT_TRUE(site.surface().trace({-12, 0, 20}, {12, 0, 20}).cheapest);
    EXPECT_TRUE(site.surface({.ignores = 1}).trace({-12, 0, 0}, {12, 0, 0}).cheapest);
    site.scenery.areas[0].cost = 1.05F;
    EXPECT_LT(site.walk({-12, 0, 0}, {12, 0, 0}).length(), 24.5) << turn;
  }
}

TEST(Areas, ARoadIsFollowedThoughTheStraightWayIsClear) {
  for (const float turn : {0.0F, 4.0F}) {
    EditedLevel site(field(40));
    const Prism road = block({0, 0, 6}, 70, 2, turn);
    site.add_area(road, 0.2F);
    const Walk walk = site.walk({-30, 0, 0}, {30, 0, 0});
    EXPECT_GT(length_in(road, walk), 55) << turn;
    EXPECT_LT(walk.length(), 72) << turn;
    EXPECT_FALSE(site.surface().trace({-30, 0, 0}, {30, 0, 0}).cheapest);
    EXPECT_TRUE(site.surface().trace({-5, 0, -30}, {5, 0, -30}).cheapest);
  }
}

TEST(Areas, APathLeavesCostlyGroundAndComesBackIfThatIsCheaper) {
  EditedLevel site(field());
  const Prism mud = block({7, 0, 7}, 12, 6);
  site.add_area(mud, 20);
  EXPECT_LT(length_in(mud, site.walk({3, 0, 4.5F}, {11, 0, 4.5F})), 1.3);
}

TEST(Areas, TheHighestCostCounts) {
  EditedLevel site(field());
  const Prism mud = block({}, 4, 8);
  site.add_area(mud, 50);
  site.add_area(block({}, 6, 6), 0.5F);
  EXPECT_EQ(length_in(mud, site.walk({-9, 0, 0}, {9, 0, 0})), 0);
}

TEST(Areas, AnAvoidedAreaIsAWallHoweverShallow) {
  EditedLevel site(corridor(3));
  site.add_area(block({}, 1, 4, 0, 0.1F), 1, 4);
  EXPECT_EQ(site.path({-5, 0, 0}, {5, 0, 0}), yes);
  EXPECT_EQ(site.path({-5, 0, 0}, {5, 0, 0}, {.avoids = 4}), no);
}

TestLevel three_islands() {
  return {.boxes = {slab(0, 10, 0, 10), slab(100, 110, 0, 10, 5), slab(200, 210, 0, 10)}};
}

TEST(Links, APathEndsAtItsFirstLinkAndOneWayLinksLeadOneWay) {
  EditedLevel site(three_islands());
  const Id first = site.add_link({10.3F, 0, 5}, {101, 5, 5}, true).id;
  EXPECT_EQ(site.path({2, 0, 2}, {205, 0, 5}), no);
  site.add_link({109, 5, 5}, {201, 0, 5}, false).tags = 8;

  const Search search = site.walk({2, 0, 2}, {205, 0, 5}).search;
  EXPECT_EQ(search.found, yes);
  EXPECT_EQ(search.crossing.link, first);
  EXPECT_EQ(site.surface().ground(search.crossing.from).found, yes);
  EXPECT_EQ(search.crossing.to, (Vec3{101, 5, 5}));
  EXPECT_EQ(search.crossing.speed, 2);
  EXPECT_NEAR(search.crossing.beyond, 104, 1);
  EXPECT_EQ(site.walk({105, 5, 5}, {2, 0, 2}).search.crossing.from, (Vec3{101, 5, 5}));
  EXPECT_EQ(site.path({205, 0, 5}, {105, 5, 5}), no);
  EXPECT_EQ(site.path({2, 0, 2}, {205, 0, 5}, {.avoids = 8}), no);
}

TEST(Links, AreTakenOnlyWhereTheyAreCheaperThanTheWalk) {
  EditedLevel site(deck());
  Link& ladder = site.add_link({-6, 0, 0}, {-4, 3, 0}, true);
  EXPECT_EQ(site.walk({-9, 0, 0}, {0, 3, 0}).search.crossing.link, ladder.id);
  ladder.cost = 20;
  const Search search = site.walk({-9, 0, 0}, {0, 3, 0}).search;
  EXPECT_EQ(search.found, yes);
  EXPECT_FALSE(search.crossing.link);
}

TEST(Links, AnEndWithNoPlaceIsShutAndOneThatIsMissingIsUnknown) {
  EditedLevel site(three_islands());
  site.add_link({9, 0, 5}, {101, 5, 5}, false);
  site.add_link({109, 5, 5}, {201, 0, 5}, false);
  site.add_obstacle(block({101, 5, 5}, 4, 4));
  EXPECT_EQ(site.path({2, 0, 2}, {205, 0, 5}), no);
  site.scenery.obstacles.clear();
  site.scenery.missing = {{{90, -9, -20}, {130, 9, 20}}};
  EXPECT_EQ(site.path({2, 0, 2}, {205, 0, 5}), unknown);
  EXPECT_EQ(site.path({2, 0, 2}, {105, 5, 5}), unknown);
  EXPECT_EQ(site.path({205, 0, 5}, {2, 0, 2}), no);
}

}  // namespace
}  // namespace maniple::test
