// The places of real levels that are neither open floor nor a plain wall.
#include <gmock/gmock.h>

#include <algorithm>

#include "formations/trap.hpp"

namespace maniple::test {
namespace {

TEST(AwkwardGround, AUnitOnSteepStairsDoesNotHoldOneWhoPassesUnderIt) {
  Site site = {.boxes = {slab(-20, 20, -20, 20), {{0.9F, 0, -4}, {12, 2.4F, 4}}}, .cell = 0.05F};
  for (int stair = 1; stair < 6; ++stair) {
    const auto number = static_cast<float>(stair);
    site.boxes.push_back({{0.15F * number, 0, -4}, {0.9F, 0.4F * number, 4}});
  }
  Trap trap(site, {.at = {-0.05F, 0, 0}});
  trap.muster(3);
  trap.muster(1, kMachine, {6, 2.4F, 7});
  trap.form({.pattern = Pattern::cross4, .radius = 1});
  const std::string verdict = trap.verdict();
  ASSERT_TRUE(trap->exists(trap.formation)) << verdict;
  EXPECT_EQ(verdict, "other_floor");
  EXPECT_TRUE(trap.reaches({4, 2.4F, 3.5F}));
}

TEST(AwkwardGround, AWallUnderTheFloorIsNoBarrier) {
  // A deck juts out over its support, which is a wall to the yard below.
  Trap trap({.boxes = {slab(-20, 9, -12, 12, -0.75F),
                       {{-20, -0.75F, -12}, {0.47F, -0.1F, 12}},
                       {{-20, -0.1F, -12}, {0.7F, 0, 12}}},
             .cell = 0.05F},
            {.at = {0.15F, 0, 0}, .profile = {.radius = 0.1F}});
  trap.muster(8);
  trap.form({.slots = {{0, 1.15F}, {-0.81F, 0.81F}, {-1.15F, 0}, {-0.81F, -0.81F}, {0, -1.15F}}});
  EXPECT_EQ(trap.verdict(), "drop");
}

TEST(AwkwardGround, NoGapIsReportedWhereABankEndsTheFloor) {
  // Too steep to walk up, and leaning back too far to be sure of.
  Trap trap({.boxes = {slab(-20, 20, -20, 20)}, .ramps = {{{0.6F, 0, -9}, {3, 3, 9}}}, .cell = 0.05F});
  trap.muster(8);
  trap.form({});
  EXPECT_EQ(trap.verdict(), "low_wall");
  EXPECT_NEAR(trap.info().containment.way_out.x, 0.7F, 0.3F);
  EXPECT_TRUE(std::ranges::none_of(trap.info().gaps, &Gap::is_passable));
  EXPECT_FALSE(trap.reaches({0.3F, 0, 6}));
  EXPECT_FALSE(trap.reaches({0.3F, 0, -6}));
}

TEST(AwkwardGround, NoSlotIsPutInACornerThatTheSubjectPlugs) {
  for (const Pattern pattern : {Pattern::cross4, Pattern::ring, Pattern::box_room}) {
    Trap trap(
        {.boxes = {slab(-20, 20, -20, 20), wall(1.1F, 2, -20, 2), wall(-20, 2, 1.1F, 2)}, .cell = 0.05F});
    trap.muster(12, kMachine, {-10, 0, -9});
    trap.form({.pattern = pattern, .facing = {1, 0, 1}});
    EXPECT_EQ(trap.verdict(), "contained") << name(pattern);
  }
}

TEST(AwkwardGround, AUnitDoesNotInsistOnSqueezingBetweenTheSubjectAndAWall) {
  for (const float near : {1.06F, 1.1F, 1.14F}) {
    Trap trap(
        {.boxes = {slab(-20, 20, -20, 20), wall(1.5F, 2, -20, 2), wall(-20, 2, near, 2)}, .cell = 0.05F});
    trap.muster(8, kMachine, {-10, 0, -7});
    trap.form({});
    EXPECT_EQ(trap.verdict(), "contained") << near;
  }
}

TEST(AwkwardGround, ACreviceBehindAPillarIsNoWayOut) {
  // The skirting keeps the floor's edge off the wall, and leaves the crevice's mouth as wide as the subject.
  Trap trap({.boxes = {slab(-20, 20, -20, 20),
                       wall(0.75F, 2, -20, 20),
                       {{0.55F, 0, -20}, {0.75F, 0.5F, 20}},
                       wall(-0.9F, 0.02F, 0.6F, 2.4F),
                       wall(-0.9F, 1, 1.4F, 2.4F)},
             .cell = 0.05F});
  trap.muster(8);
  trap.form({});
  EXPECT_EQ(trap.verdict(), "contained");
}

TEST(AwkwardGround, SlotsMoveRoundACornerIfThereAreTooFewPlacesInView) {
  // The subject is in an alcove, whose mouth looks at the side of a pillar.
  Trap trap({.boxes = {slab(-20, 20, -20, 20), wall(0.6F, 1, -9, 9), wall(-0.6F, 0.6F, 0.6F, 9),
                       wall(-0.6F, 0.6F, -9, -0.6F), wall(-3.4F, -3, -1.5F, 1.5F)},
             .cell = 0.05F});
  trap.muster(16);
  trap.form({.pattern = Pattern::airlock});
  EXPECT_EQ(trap.verdict(), "contained");
}

}  // namespace
}  // namespace maniple::test
