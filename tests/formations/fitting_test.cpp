// Cages that are fitted to walls and drops.
#include <gmock/gmock.h>

#include <algorithm>

#include "formations/formation_world.hpp"

namespace maniple::test {
namespace {

float widest_gap(FormationWorld& sim) {
  float widest = 0;
  for (const Gap& gap : sim.info().gaps) widest = std::max(widest, apart(gap.from, gap.to));
  return widest;
}

TEST(Fitting, AWallStandsInForUnitsAtAnyDistanceAndFacing) {
  for (const float off : {0.4F, 0.7F, 1.0F, 1.3F, 1.6F, 1.9F}) {
    for (const Vec3 facing : {kEast, Vec3{1, 0, 2}, Vec3{-3, 0, 1}}) {
      FormationWorld sim({.boxes = {slab(-24, 24, -24, 24), wall(off, 3, -24, 24)}});
      sim.add_units(8);
      sim.form({.facing = facing});
      EXPECT_EQ(sim.verdict(8), "contained") << off;
      EXPECT_LT(widest_gap(sim), 0.6F) << off;
    }
  }
}

TEST(Fitting, ACorridorOfAnyWidthIsStoppedFromBothEnds) {
  for (const float width : {1.2F, 1.6F, 2.0F, 2.6F, 3.2F}) {
    FormationWorld sim(
        {.boxes = {slab(-24, 24, -4, 4), wall(-24, 24, -4, -width / 2), wall(-24, 24, width / 2, 4)}});
    for (const float x : {-14.0F, -12.0F, -10.0F, -8.0F, 8.0F, 10.0F, 12.0F, 14.0F})
      sim.unit({x, 0, 0}, kCommanded);
    sim.form({});
    ASSERT_EQ(sim.verdict(8), "contained") << width;
    EXPECT_FALSE(sim.reaches({6, 0, 0}, 3));
    EXPECT_FALSE(sim.reaches({-6, 0, 0}, 3));
    EXPECT_THAT(sim.events_of(EventKind::containment_open), testing::IsEmpty()) << width;
  }
}

TEST(Fitting, UnitsLineADropThatLeavesThemRoomAndOtherwiseItIsReported) {
  for (const auto& [off, verdict] : {std::pair(1.5F, "contained"), {1.0F, "contained"}, {0.5F, "drop"}}) {
    FormationWorld sim({.boxes = {slab(-24, off, -24, 24)}});
    sim.add_units(8);
    sim.form({});
    EXPECT_EQ(sim.verdict(15), verdict) << off;
  }
}

TEST(Fitting, APostDoesNotPassForAWall) {
  for (const float off : {0.8F, 1.2F, 1.6F}) {
    FormationWorld sim({.boxes = {slab(-24, 24, -24, 24), wall(off, off + 0.2F, -0.1F, 0.1F)}});
    sim.add_units(8);
    sim.form({});
    EXPECT_EQ(sim.verdict(10), "contained") << off;
  }
}

TEST(Fitting, UnitsThatNoGapHasRoomForStandByAndAreNotRequired) {
  FormationWorld sim({.boxes = {slab(-24, 24, -24, 24), wall(0.5F, 2, -24, 2), wall(-24, 2, 0.5F, 2)}});
  sim.add_units(8, kCommanded, {-12, 0, -10});
  sim.form({});
  ASSERT_EQ(sim.verdict(8), "contained");
  const FormationInfo cage = sim.info();
  EXPECT_EQ(sim.reserved(), 8);
  const auto spare = std::ranges::find(cage.slots, false, &SlotInfo::required);
  ASSERT_NE(spare, cage.slots.end());
  ASSERT_TRUE(sim->remove(spare->who));
  sim.run(3);
  EXPECT_EQ(sim.answer(), "contained");
}

TEST(Fitting, APatternThatDoesNotSealInTheOpenIsLeftAsItWasAskedFor) {
  FormationWorld sim({.boxes = {slab(-24, 24, -24, 24), wall(3, 4, -24, 24)}});
  sim.add_units(8);
  sim.form({.radius = 4});
  EXPECT_EQ(sim.verdict(), "gap");
  EXPECT_TRUE(std::ranges::all_of(sim.info().slots, &SlotInfo::required));
}

}  // namespace
}  // namespace maniple::test
