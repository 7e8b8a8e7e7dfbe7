// The places of real levels that are neither open floor nor a plain wall.
#include <gmock/gmock.h>

#include <algorithm>

#include "formations/formation_world.hpp"

namespace maniple::test {
namespace {

TEST(AwkwardGround, AUnitOnSteepStairsDoesNotHoldOneWhoPassesUnderIt) {
  TestLevel layout = {.boxes = {slab(-20, 20, -20, 20), {{0.9F, 0, -4}, {12, 2.4F, 4}}}, .cell = 0.05F};
  for (int stair = 1; stair < 6; ++stair) {
    const auto number = static_cast<float>(stair);
    layout.boxes.push_back({{0.15F * number, 0, -4}, {0.9F, 0.4F * number, 4}});
  }
  FormationWorld sim(layout, {.at = {-0.05F, 0, 0}});
  sim.add_units(3);
  sim.add_units(1, kCommanded, {6, 2.4F, 7});
  sim.form({.pattern = Pattern::cross4, .radius = 1});
  const std::string verdict = sim.verdict();
  ASSERT_TRUE(sim->exists(sim.formation)) << verdict;
  EXPECT_EQ(verdict, "other_floor");
  EXPECT_TRUE(sim.reaches({4, 2.4F, 3.5F}));
}

TEST(AwkwardGround, AWallUnderTheFloorIsNoBarrier) {
  // A deck juts out over its support, which is a wall to the yard below.
  FormationWorld sim({.boxes = {slab(-20, 9, -12, 12, -0.75F),
                                {{-20, -0.75F, -12}, {0.47F, -0.1F, 12}},
                                {{-20, -0.1F, -12}, {0.7F, 0, 12}}},
                      .cell = 0.05F},
                     {.at = {0.15F, 0, 0}, .profile = {.radius = 0.1F}});
  sim.add_units(8);
  sim.form({.slots = {{0, 1.15F}, {-0.81F, 0.81F}, {-1.15F, 0}, {-0.81F, -0.81F}, {0, -1.15F}}});
  EXPECT_EQ(sim.verdict(), "drop");
}

TEST(AwkwardGround, NoGapIsReportedWhereABankEndsTheFloor) {
  // The bank is too steep to walk up, and leans back too far to count as a wall. No unit fits before it.
  FormationWorld sim(
      {.boxes = {slab(-20, 20, -20, 20)}, .ramps = {{{0.6F, 0, -9}, {3, 3, 9}}}, .cell = 0.05F},
      {.at = {0.3F, 0, 0}});
  sim.add_units(8);
  sim.form({});
  EXPECT_EQ(sim.verdict(), "low_wall");
  EXPECT_NEAR(sim.info().containment.way_out.x, 0.7F, 0.3F);
  EXPECT_TRUE(std::ranges::none_of(sim.info().gaps, &Gap::is_passable));
  EXPECT_FALSE(sim.reaches({0.3F, 0, 6}));
  EXPECT_FALSE(sim.reaches({0.3F, 0, -6}));
}

TEST(AwkwardGround, NoSlotIsPutInACornerThatTheSubjectBlocks) {
  for (const Pattern pattern : {Pattern::cross4, Pattern::ring, Pattern::box_room}) {
    FormationWorld sim(
        {.boxes = {slab(-20, 20, -20, 20), wall(1.1F, 2, -20, 2), wall(-20, 2, 1.1F, 2)}, .cell = 0.05F});
    sim.add_units(12, kCommanded, {-10, 0, -9});
    sim.form({.pattern = pattern, .facing = {1, 0, 1}});
    EXPECT_EQ(sim.verdict(), "contained") << name(pattern);
  }
}

TEST(AwkwardGround, AUnitDoesNotInsistOnSqueezingBetweenTheSubjectAndAWall) {
  for (const float near : {1.06F, 1.1F, 1.14F}) {
    FormationWorld sim(
        {.boxes = {slab(-20, 20, -20, 20), wall(1.5F, 2, -20, 2), wall(-20, 2, near, 2)}, .cell = 0.05F});
    sim.add_units(8, kCommanded, {-10, 0, -7});
    sim.form({});
    EXPECT_EQ(sim.verdict(), "contained") << near;
  }
}

TEST(AwkwardGround, ACreviceBehindAPillarIsNoWayOut) {
  // The skirting keeps the floor's edge off the wall, and leaves the crevice's mouth as wide as the subject.
  FormationWorld sim({.boxes = {slab(-20, 20, -20, 20),
                                wall(0.75F, 2, -20, 20),
                                {{0.55F, 0, -20}, {0.75F, 0.5F, 20}},
                                wall(-0.9F, 0.02F, 0.6F, 2.4F),
                                wall(-0.9F, 1, 1.4F, 2.4F)},
                      .cell = 0.05F});
  sim.add_units(8);
  sim.form({});
  EXPECT_EQ(sim.verdict(), "contained");
}

TEST(AwkwardGround, SlotsMoveRoundACornerIfThereAreTooFewPlacesInView) {
  // The subject is in an alcove, whose mouth looks at the side of a pillar.
  FormationWorld sim({.boxes = {slab(-20, 20, -20, 20), wall(0.6F, 1, -9, 9), wall(-0.6F, 0.6F, 0.6F, 9),
                                wall(-0.6F, 0.6F, -9, -0.6F), wall(-3.4F, -3, -1.5F, 1.5F)},
                      .cell = 0.05F});
  sim.add_units(16);
  sim.form({.pattern = Pattern::airlock});
  EXPECT_EQ(sim.verdict(), "contained");
}

}  // namespace
}  // namespace maniple::test
