// What obstacles and added geometry do to a surface, and how a body gets out from under them.
#include <gtest/gtest.h>

#include "level/edited_level.hpp"

namespace maniple::test {
namespace {

using enum Answer;

const Prism kDoor = block({}, 0.2F, 2);

TEST(Obstacles, ADoorShutsTheWayAndOpensItAgainOnTheSameSurface) {
  EditedLevel site(two_rooms(2));
  const Surface* before = &site.surface();
  Obstacle& door = site.add_obstacle(kDoor);
  EXPECT_EQ(site.path({-5, 0, 5}, {5, 0, 5}), no);
  EXPECT_EQ(site.surface().ground({}).found, no);
  EXPECT_NEAR(site.surface().trace({-5, 0, 0}, {5, 0, 0}).fraction, 0.45, 1e-4);
  door.open = true;
  EXPECT_EQ(site.path({-5, 0, 5}, {5, 0, 5}), yes);
  EXPECT_EQ(&site.surface(), before);
}

TEST(Obstacles, ACrateOnOpenGroundIsPassedOnItsNearerSide) {
  EditedLevel site(field(40));
  for (const float x : {1.0F, 8.0F}) {
    for (const float side : {-1.0F, 1.0F}) {
      site.scenery.obstacles = {{{1, 1}, block({x, 0, side * 0.6F}, 6, 12)}};
      EXPECT_LT(side * site.walk({x - 13, 0, 0}, {x + 11, 0, 0}).points[1].z, -5) << x << ", " << side;
    }
  }
}

TEST(Obstacles, SmokeAndIgnoredTagsStopNobody) {
  EditedLevel site(two_rooms(2));
  Obstacle& door = site.add_obstacle(kDoor);
  door.tags = 2;
  EXPECT_EQ(site.path({-5, 0, 0}, {5, 0, 0}, {.ignores = 1}), no);
  EXPECT_EQ(site.path({-5, 0, 0}, {5, 0, 0}, {.ignores = 2}), yes);
  door.blocks = Blocks::sight;
  EXPECT_EQ(site.path({-5, 0, 0}, {5, 0, 0}), yes);
}

TEST(Obstacles, OnlyWhatABodyMeetsIsCarved) {
  const auto ground_by = [](float base, float height, float storey) {
    EditedLevel site(deck());
    site.add_obstacle(block({0, base, 0}, 6, 6, 0, height));
    return site.surface().ground({0, storey, 0}).found;
  };
  EXPECT_EQ(ground_by(0, 0.4F, 0), yes);
  EXPECT_EQ(ground_by(0, 0.48F, 0), no);
  EXPECT_EQ(ground_by(1.7F, 0.2F, 0), no);
  EXPECT_EQ(ground_by(1.85F, 0.2F, 0), yes);
  EXPECT_EQ(ground_by(0, 2.5F, 0), no);
  EXPECT_EQ(ground_by(0, 2.5F, 3), yes);
  EXPECT_EQ(ground_by(3, 2, 0), yes);
  EXPECT_EQ(ground_by(3, 2, 3), no);
}

TEST(Obstacles, ABeamOverARampIsCarvedOnlyWhereTheRampRisesToIt) {
  EditedLevel site({.ramps = {{{0, 0, 0}, {14, 7, 6}}}});
  site.add_obstacle(block({7, 4, 3}, 20, 2, 0, 1));
  for (const auto& [x, found] : {std::pair(3.9F, yes), {4.6F, no}, {8.9F, no}, {9.6F, yes}})
    EXPECT_EQ(site.surface().ground({x, x / 2, 3}).found, found) << x;
}

TEST(Obstacles, AGapThatABodyWouldJamInIsShut) {
  for (const auto& [spare, found] : {std::pair(0.0F, no), {0.001F, no}, {0.02F, no}, {0.1F, yes}}) {
    EditedLevel pair(field());
    for (const float side : {-1.0F, 1.0F})
      pair.add_obstacle(block({3, 0, side * (10.4F + spare / 2)}, 1, 20));
    EXPECT_EQ(pair.path({-5, 0, 3}, {9, 0, 3}), found) << spare;

    EditedLevel by_wall(corridor(3));
    const float edge = 4 * by_wall.surface().trace({3, 0, 0}, {3, 0, 4}).fraction;
    by_wall.add_obstacle(block({3, 0, edge - spare - 2.4F}, 1, 4));
    EXPECT_EQ(by_wall.path({-5, 0, 0}, {9, 0, 0}), found) << spare;
  }
}

TEST(Obstacles, WorldsShareWhatTheyHaveNotChangedAndSeeOnlyTheirOwnChanges) {
  EditedLevel site(field(60));
  nav::LevelTerrain other(site.cache);
  const auto& theirs = static_cast<const nav::NavMeshSurface&>(**other.surface({}));
  const auto& ours = static_cast<const nav::NavMeshSurface&>(site.surface());
  EXPECT_EQ(&ours.navmesh(), &theirs.navmesh());

  site.store->fetched.clear();
  site.add_obstacle(block({4, 0, 4}, 1, 1));
  EXPECT_EQ(site.surface().ground({4, 0, 4}).found, no);
  EXPECT_EQ(theirs.ground({4, 0, 4}).found, yes);
  EXPECT_TRUE(site.store->fetched.empty());
  int carved_tiles = 0;
  int grids = 0;
  for (std::uint32_t tile = 0; tile < ours.navmesh().tiles.size(); ++tile) {
    carved_tiles += ours.navmesh().tiles[tile].carved != theirs.navmesh().tiles[tile].carved ? 1 : 0;
    grids += ours.navmesh().tiles[tile].grid != theirs.navmesh().tiles[tile].grid ? 1 : 0;
  }
  EXPECT_EQ(carved_tiles, 1);
  EXPECT_EQ(grids, 4);
}

TEST(Obstacles, ChangesThatArePutOffAreCarvedTogetherAtTheNextQuery) {
  EditedLevel site(field());
  const auto& surface = static_cast<const nav::NavMeshSurface&>(site.surface());
  for (const float x : {-6.0F, 0.0F, 6.0F}) {
    site.add_obstacle(block({x, 0, 0}, 1, 1));
    site.view.apply_later(site.scenery);
  }
  EXPECT_TRUE(surface.last_navmesh().edits.cuts.empty());
  EXPECT_EQ(surface.ground({6, 0, 0}).found, no);
  EXPECT_EQ(surface.last_navmesh().edits.cuts.size(), 3U);

  site.scenery.obstacles.pop_back();
  site.view.apply_later(site.scenery);
  std::vector<Vec3> corners;
  EXPECT_EQ(surface.find_path({9, 0, 9}, {6, 0, 0}, corners).found, yes);
}

TEST(Additions, AnotherCopiesNoEarlierMeshAndRenumbersNoTile) {
  EditedLevel site(field(60));
  site.add_box(wall(-40, -38, 2, 4));
  const nav::NavMesh before = static_cast<const nav::NavMeshSurface&>(site.surface()).navmesh();
  site.add_box(wall(38, 40, 2, 4));
  const nav::NavMesh& after = static_cast<const nav::NavMeshSurface&>(site.surface()).navmesh();
  EXPECT_EQ(after.edits.additions->front().mesh, before.edits.additions->front().mesh);
  EXPECT_TRUE(after.tiles.is_numbered_as(before.tiles));
}

TEST(Obstacles, AChangeThatFailsForOneBuildChangesNothingForAny) {
  EditedLevel site(field());
  const Surface& small = site.surface();
  site.surface({.radius = 1});
  site.store->fails_for_radius = 1;
  site.add_box(wall(-1, 1, -1, 1));
  EXPECT_FALSE(site.view.apply(site.scenery));
  EXPECT_EQ(small.ground({}).found, yes);
  EXPECT_EQ((*site.view.surface({.radius = 0.2F}))->ground({}).found, yes);
}

TEST(Additions, ABridgeJoinsTwoBanksUntilItIsTakenAway) {
  EditedLevel site({.boxes = {slab(-10, 0, -4, 4), slab(40, 50, -4, 4)}});
  EXPECT_EQ(site.path({-5, 0, 0}, {45, 0, 0}), no);
  site.add_box(slab(0, 40, -1, 1));
  EXPECT_EQ(site.path({-5, 0, 0}, {45, 0, 0}), yes);
  site.scenery.additions.clear();
  EXPECT_EQ(site.path({-5, 0, 0}, {45, 0, 0}), no);
  EXPECT_EQ(site.surface().ground({24, 0, 0}).found, no);
}

TEST(Additions, MayLieAWorldAwayAndBlockSight) {
  EditedLevel site(field());
  site.add_box(slab(31000, 31020, -31020, -31000));
  site.add_box(wall(-1, 1, -1, 1));
  EXPECT_EQ(site.path({31002, 0, -31002}, {31018, 0, -31018}), yes);
  EXPECT_EQ(site.view.sight({-5, 1, 0}, {5, 1, 0}), no);
  EXPECT_EQ(site.view.sight({-5, 1, 3}, {5, 1, 3}), yes);
}

TEST(WayOut, IsOnTheNearSideOfADoor) {
  EditedLevel site(two_rooms(2));
  site.add_obstacle(kDoor);
  for (const float x : {-0.3F, -0.01F, 0.01F, 0.45F}) {
    const Place out = site.surface().way_out({x, 0, 0.2F});
    ASSERT_EQ(out.found, yes);
    EXPECT_NEAR(out.at.x, x < 0 ? -0.52 : 0.52, 0.005);
    EXPECT_NEAR(out.at.z, 0.2, 0.005);
  }
  EXPECT_EQ(site.surface().way_out({-3, 0, 1}).at, (Vec3{-3, 0, 1}));
}

TEST(WayOut, IsNeverThroughAWallOrAnotherObstacle) {
  // The crate's nearest side is against the wall, so the body goes along it.
  EditedLevel site(two_rooms(2));
  site.add_obstacle(block({-1.4F, 0, 5}, 2, 4));
  const Place out = site.surface().way_out({-0.9F, 0, 5.5F});
  ASSERT_EQ(out.found, yes);
  EXPECT_LT(out.at.x, -0.7);
  EXPECT_NEAR(out.at.z, 7.4, 0.1);

  for (const float z : {2.3F, 7.7F}) site.add_obstacle(block({-1.4F, 0, z}, 4, 1));
  EXPECT_EQ(site.surface().way_out({-0.9F, 0, 5.5F}).found, no);
}

TEST(WayOut, IsIntoAPocketOnlyIfThereIsNoOther) {
  // Three crates leave a hand's breadth of floor at the nearest side of the first.
  EditedLevel site(field());
  site.add_obstacle(block({}, 2, 4));
  site.add_obstacle(block({2.9F, 0, 0}, 2, 1));
  for (const float z : {-0.93F, 0.93F}) site.add_obstacle(block({2.7F, 0, z}, 2, 1));
  const Vec3 under = {0.8F, 0, 0};
  const Place out = site.surface().way_out(under);
  ASSERT_EQ(out.found, yes);
  EXPECT_EQ(site.path(out.at, {-8, 0, 0}), yes);

  for (const float z : {-1.9F, 1.9F}) site.add_obstacle(block({1, 0, z}, 6, 1));
  const Place last = site.surface().way_out(under);
  ASSERT_EQ(last.found, yes);
  EXPECT_LT(apart(last.at, {1.42F, 0, 0}), 0.05F);
}

TEST(WayOut, FromInsideADoorIsOnEitherSide) {
  // The crate is behind the door, on the side that is the nearer.
  EditedLevel site(two_rooms(2));
  site.add_obstacle(kDoor);
  site.add_obstacle(block({1, 0, 0}, 1.6F, 3));
  for (const float x : {0.01F, 0.09F}) {
    const Place out = site.surface().way_out({x, 0, 0});
    ASSERT_EQ(out.found, yes);
    EXPECT_NEAR(out.at.x, -0.52, 0.005);
  }
  EXPECT_EQ(site.surface().way_out({0.12F, 0, 0}).found, no);
}

TEST(WayOut, FromUnderAddedGeometryIsOnTheSameSideOfTheLevelsWalls) {
  EditedLevel site(two_rooms(2));
  site.add_box({{-1.6F, 0, 3}, {-0.4F, 1.5F, 7}});
  ASSERT_EQ(site.surface().ground({-0.85F, 0, 5}).found, no);
  const Place out = site.surface().way_out({-0.85F, 0, 5});
  ASSERT_EQ(out.found, yes);
  EXPECT_LT(out.at.x, -1.6);

  EditedLevel thin({.boxes = {slab(-10, 10, -10, 10), wall(-0.05F, 0.05F, -10, 10)}, .cell = 0.1F});
  thin.add_box({{-4, 0, -4}, {-0.05F, 1.5F, 4}});
  EXPECT_EQ(thin.surface().way_out({-0.5F, 0, 0}).found, no);
}

}  // namespace
}  // namespace maniple::test
