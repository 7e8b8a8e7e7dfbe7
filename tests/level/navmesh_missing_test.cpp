// What a surface answers where a part of the level is not loaded.
#include <gtest/gtest.h>

#include "level/edited_level.hpp"
#include "terrain/unloaded_regions.hpp"

namespace maniple::test {
namespace {

using enum Answer;

TEST(Missing, FloorIsUnknownFromTheBoxsVerySideAndNoFurther) {
  // The first box cuts a tile; the others take whole ones.
  for (const float x : {5.0F, 16.0F, 15.0F}) {
    EditedLevel site(field(60));
    site.scenery.missing = {{{x, -5, -70}, {70, 5, 70}}};
    const Surface& surface = site.surface();
    for (const Vec3 inside : {Vec3{x + 0.002F, 0, 3}, Vec3{40, 0, 3}}) {
      EXPECT_EQ(surface.ground(inside).found, unknown);
      EXPECT_EQ(surface.locate(inside, 2).found, unknown);
      EXPECT_EQ(surface.way_out(inside).found, unknown);
      EXPECT_EQ(site.path({0, 0, 3}, {inside.x + 0.1F, 0, 3}), unknown);
    }
    for (const float short_by : {0.02F, 1.0F, 7.0F, 12.0F, 20.0F}) {
      const Ground ground = surface.ground({x - short_by, 0, 3});
      EXPECT_EQ(ground.found, yes);
      EXPECT_LE(std::max(ground.open, ground.flat), short_by + 0.001F);
    }
    const Trace trace = surface.trace({x - 10, 0, 3}, {x + 30, 0, 3});
    EXPECT_EQ(trace.clear, unknown);
    EXPECT_NEAR(trace.fraction, 0.25, 0.001);
    std::vector<Edge> edges;
    surface.edges_near({x - 0.1F, 0, 3}, 0.2F, edges);
    ASSERT_EQ(edges.size(), 1U);
    EXPECT_NEAR(edges[0].from.x, x, 0.005);
  }
}

TEST(Missing, IsNeverAShortcutAndNeverUnreachable) {
  EditedLevel site(field());
  site.scenery.missing = {{{-2, -1, -20}, {2, 1, 10}}};
  const Walk round = site.walk({-8, 0, 0}, {8, 0, 0});
  EXPECT_EQ(round.search.found, yes);
  EXPECT_GT(round.length(), 27);
  site.scenery.missing[0].max.z = 20;
  EXPECT_EQ(site.path({-8, 0, 0}, {8, 0, 0}), unknown);
}

TEST(Missing, DoesNotMakeAShutRoomUnknown) {
  EditedLevel site(two_rooms(2));
  site.add_obstacle(block({}, 0.2F, 2));
  site.scenery.missing = {{{10, -1, -5}, {15, 1, 5}}};
  EXPECT_EQ(site.path({-5, 0, 0}, {5, 0, 0}), no);
  EXPECT_EQ(site.path({5, 0, 0}, {-5, 0, 0}), no);
  EXPECT_EQ(site.path({-5, 0, 0}, {12, 0, 0}), no);
  EXPECT_EQ(site.path({5, 0, 0}, {12, 0, 0}), unknown);
}

TEST(Missing, OneStoreyLeavesTheOtherAloneAndNothingFallsThroughIt) {
  EditedLevel site(deck());
  site.scenery.missing = {{{-6, 2, -6}, {12, 4, 6}}};
  EXPECT_EQ(site.surface().locate({0, 3, 0}, 1).found, unknown);
  EXPECT_EQ(site.surface().locate({0, 9, 0}, 1).found, unknown);
  EXPECT_EQ(site.surface().locate({0, 0.5F, 0}, 1).at, Vec3{});
  EXPECT_EQ(site.surface().trace({-9, 0, 0}, {9, 0, 0}).clear, yes);
  EXPECT_EQ(site.surface().ground({9.5F, 1, -3.5F}).found, yes);
  EXPECT_EQ(site.surface().ground({5.9F, 2.5F, -3.5F}).found, unknown);

  site.scenery.missing = {{{-6, -1, -6}, {4, 1, 6}}};
  EXPECT_EQ(site.surface().ground({0, 0, 0}).found, unknown);
  EXPECT_EQ(site.path({15, 0, 0}, {0, 3, 0}), yes);
}

TEST(Missing, TilesAreNotFetchedUntilTheyAreLoadedAndAreLetGoAfterwards) {
  EditedLevel site(field(60));
  site.scenery.missing = {kEverywhere};
  EXPECT_EQ(site.surface().locate({}, 1).found, unknown);
  EXPECT_TRUE(site.store->fetched.empty());

  site.scenery.missing = with_loaded({kEverywhere}, {{2, -1, 2}, {20, 1, 10}});
  EXPECT_EQ(site.path({3, 0, 3}, {19, 0, 9}), yes);
  EXPECT_EQ(site.store->fetched, (std::set<TileKey>{{0, 0}, {1, 0}}));
  EXPECT_EQ(site.store->held(), 2U);

  site.scenery.missing = {{{-70, -1, -70}, {70, 1, 70}}};
  EXPECT_EQ(site.surface().locate({3, 5, 3}, 1).found, unknown);
  EXPECT_EQ(site.store->held(), 0U);
}

TEST(Missing, AnEscapeNeitherCrossesNorEndsOnMissingFloor) {
  const Vec3 in_the_air = {15.5F, 0, 0};
  for (const float from : {14.8F, 10.0F}) {
    EditedLevel site(field(15));
    ASSERT_EQ(site.surface().way_out(in_the_air).found, yes);
    site.scenery.missing = {{{from, -5, -5}, {15.2F, 5, 5}}};
    EXPECT_EQ(site.surface().way_out(in_the_air).found, unknown) << from;
    site.scenery.missing = {{{from, -5, 0.5F}, {15.2F, 5, 5}}};
    EXPECT_EQ(site.surface().way_out(in_the_air).found, yes) << from;
  }
}

}  // namespace
}  // namespace maniple::test
