// The narrow places on a route, from the cross-sections that a level keeps.
#include <gtest/gtest.h>

#include <algorithm>

#include "level/edited_level.hpp"
#include "terrain/nav_query.hpp"

namespace maniple::test {
namespace {

std::vector<Chokepoint> chokepoints_on(EditedLevel& site, Vec3 from, Vec3 to) {
  const Surface& surface = site.surface();
  NavQuery surveyor;
  surveyor.use(&site.view);
  Route route;
  EXPECT_EQ(surveyor.find(surface, from, to, route), Answer::yes);
  surveyor.find_chokepoints(surface, 0.4F, from, route);
  return route.chokepoints;
}

float narrowest(const std::vector<Chokepoint>& chokepoints) {
  return chokepoints.empty() ? kEndless : std::ranges::min(chokepoints, {}, &Chokepoint::width).width;
}

TEST(StoredChokepoints, FindADoorAtAnyAngleAndHeadTheWayOfTheRoute) {
  for (const float turn : {0.0F, 13.0F, 45.0F, 77.0F, 90.0F, 200.0F}) {
    for (const float door : {1.4F, 2.0F, 4.0F}) {
      TestLevel rooms = two_rooms(door);
      rooms.turn = turn;
      rooms.cell = 0.05F;
      rooms.origin = {0.3F, 0, 5};
      EditedLevel site(rooms);
      const Vec3 from = rooms.place({-8, 0, 3});
      const Vec3 to = rooms.place({8, 0, 2});
      const std::vector<Chokepoint> kept = chokepoints_on(site, from, to);
      EXPECT_NEAR(narrowest(kept), door - 0.8F, 0.2F) << turn << ", " << door;
      EXPECT_TRUE(std::ranges::is_sorted(kept, std::greater{}, &Chokepoint::to_go));
      for (const Chokepoint& narrow : kept) {
        EXPECT_LT(apart(narrow.middle, rooms.origin), 1.2F) << turn << ", " << door;
        EXPECT_GT(dot(narrow.heading, direction(offset_xz(from, to))), 0.5F) << turn << ", " << door;
      }
    }
  }
}

TEST(StoredChokepoints, CoverAPassageAcrossTheSeamOfTwoTiles) {
  EditedLevel site(corridor(3));
  const std::vector<Chokepoint> kept = chokepoints_on(site, {-10, 0, 0}, {10, 0, 0});
  float last = 20;
  for (const Chokepoint& narrow : kept) EXPECT_LT(std::exchange(last, narrow.to_go) - narrow.to_go, 0.85F);
  EXPECT_LT(last, 0.85F);
}

TEST(StoredChokepoints, AreThoseOfTheRoutesOwnStoreyAndFollowTheScenery) {
  EditedLevel site({.boxes = {slab(-20, 20, -20, 20), {{-15, 3.8F, -1}, {15, 4, 1}}}});
  EXPECT_TRUE(chokepoints_on(site, {-10, 0, 0}, {10, 0, 0}).empty());
  EXPECT_FALSE(chokepoints_on(site, {-10, 4, 0}, {10, 4, 0}).empty());
  for (const float side : {-3.0F, 3.0F}) site.add_obstacle(block({0, 0, side}, 2, 4));
  EXPECT_NEAR(narrowest(chokepoints_on(site, {-10, 0, 0}, {10, 0, 0})), 1.2F, 0.05F);
}

}  // namespace
}  // namespace maniple::test
