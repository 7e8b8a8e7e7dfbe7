#include <gtest/gtest.h>

#include <algorithm>

#include "core/test_world.hpp"

namespace maniple::test {
namespace {

TEST(Paths, AnIslandIsUnreachableAndNoStepIsTakenTowardsIt) {
  TestWorld sim({.boxes = {slab(-12, -1, -6, 6), slab(1, 12, -6, 6)}});
  const Serial alone = sim.move(sim.unit({-4, 0, 4}), {.to = {8, 0, 0}});
  const Serial together =
      sim.move(sim.squad({.count = 4, .at = {-6, 0, 0}, .per_row = 2}), {.to = {8, 0, 0}});
  EXPECT_EQ(sim.motion_over(1), 0);
  EXPECT_EQ(sim.finish(alone, 0), "unreachable");
  EXPECT_EQ(sim.finish(together, 0), "unreachable");
}

TEST(Paths, ABodyThatIsShovedOffItsPathRejoinsItAhead) {
  // The path runs past the mouth of a bay, and from inside the bay its next corner is hidden.
  const TestLevel layout = {
      .boxes = {slab(-20, 20, -10, 10), wall(-10, -9, -10, 0), wall(-9, 10, -10, -2), wall(4, 10, -2, 0)}};
  for (const float shoved_at : {-6.0F, -3.0F, -1.0F, 1.0F}) {
    TestWorld sim(layout);
    const Id unit = *sim->add_unit({.at = {-14, 0, -6}, .mover = Mover::host_collides});
    const Serial serial = sim.move(unit, {.to = {14, 0, -6}});
    Vec3 at = sim.at(unit);
    float furthest = at.x;
    for (float shove = 1.8F; !sim.ending(serial) && sim.seconds() < 20;) {
      sim.step();
      const Vec3 velocity = sim->body(unit)->velocity;
      at = {at.x + velocity.x / 30, 0, at.z + velocity.z / 30};
      if (at.x > shoved_at && shove > 0) {
        at.z -= 0.15F;
        shove -= 0.15F;
      }
      ASSERT_TRUE(sim->report(unit, at));
      furthest = std::max(furthest, at.x);
      ASSERT_LT(furthest - at.x, 0.3F) << "shoved at " << shoved_at;
    }
    EXPECT_EQ(sim.finish(serial, 0), "arrived");
  }
}

TEST(Paths, AGoalWithoutRoomIsUnreachableUnlessItMaySnap) {
  TestWorld sim(two_rooms(2));
  const Id unit = sim.unit({-5, 0, 5});
  EXPECT_EQ(sim.finish(sim.move(unit, {.to = {-0.5F, 0, 5}}), 5), "unreachable");
  EXPECT_EQ(sim.finish(sim.move(unit, {.to = {-50, 0, 5}, .snap = 1}), 5), "unreachable");
  const Serial snapped = sim.move(unit, {.to = {-0.5F, 0, 5}, .snap = 1});
  ASSERT_EQ(sim.finish(snapped, 5), "arrived");
  EXPECT_LT(apart(sim.ending(snapped)->destination, {-0.8F, 0, 5}), 0.15F);
}

TEST(Paths, StartAndGoalSnapToTheStoreyThatTheyAreOnOrAbove) {
  TestWorld sim(deck());
  const Id unit = sim.unit({0, 3.4F, 2});
  sim.run(1);
  EXPECT_EQ(sim.at(unit).y, 3);
  for (const auto& [asked, storey] : {std::pair(1.2F, 0.0F), {2.9F, 3.0F}, {-0.2F, 0.0F}, {9.0F, 3.0F}}) {
    EXPECT_EQ(sim.finish(sim.move(unit, {.to = {0, asked, 2}}), 10), "arrived") << asked;
    EXPECT_EQ(sim.at(unit).y, storey) << asked;
  }
}

TEST(Paths, EachSizeTakesTheNearestGapThatItFits) {
  TestWorld sim({.boxes = {slab(-10, 10, -4, 14), wall(-0.2F, 0.2F, -4, -0.6F), wall(-0.2F, 0.2F, 0.6F, 9)}});
  const Id small = sim.unit({-4, 0, 0});
  const Id large = sim.unit({-8, 0, 0}, {.radius = 1});
  const Serial direct = sim.move(small, {.to = {8, 0, 0}});
  EXPECT_EQ(sim.finish(sim.move(large, {.to = {4, 0, 0}}), 10), "arrived");
  EXPECT_EQ(sim.finish(direct, 0), "arrived");
  EXPECT_LT(sim.walked(small), 12.5F);
  EXPECT_GT(sim.walked(large), 22);
}

TEST(Paths, OnlyTheShortPassUnderALowLintel) {
  TestLevel layout = two_rooms(2);
  layout.boxes.push_back({{-0.4F, 1.5F, -1}, {0.4F, 2.5F, 1}});
  TestWorld sim(layout);
  EXPECT_EQ(sim.finish(sim.move(sim.unit({-3, 0, 3}), {.to = {5, 0, 3}}), 5), "unreachable");
  EXPECT_EQ(sim.finish(sim.move(sim.unit({-3, 0, 0}, {.height = 1.2F}), {.to = {5, 0, 0}}), 5), "arrived");
}

TEST(Paths, HundredsOfBendsAreWalkedToTheEnd) {
  TestWorld sim(switchbacks(300));
  const Id unit = sim.unit({1, 0, 1});
  EXPECT_EQ(sim.finish(sim.move(unit, {.to = {601, 0, 1}}), 600), "arrived");
  EXPECT_GT(sim.walked(unit), 900);
}

TEST(Paths, ASmallBudgetDelaysPlansButLosesNone) {
  const auto waiting_after_a_tick = [](std::uint32_t budget) {
    TestWorld sim(two_rooms(4), {.path_budget = budget});
    std::vector<Serial> serials;
    for (int i = 0; i < 10; ++i) {
      const float x = 2 + 1.5F * static_cast<float>(i);
      serials.push_back(sim.move(sim.unit({-x, 0, 6}), {.to = {x, 0, 6}}));
    }
    sim.step();
    const auto waiting =
        std::ranges::count_if(sim->ids(), [&](Id id) { return sim.activity(id) == Activity::planning; });
    for (const Serial serial : serials) EXPECT_EQ(sim.finish(serial, 300), "arrived") << budget;
    return waiting;
  };
  EXPECT_EQ(waiting_after_a_tick(1), 9);
  EXPECT_EQ(waiting_after_a_tick(WorldDef{}.path_budget), 0);
}

TEST(Paths, ATurnedLevelFarFromTheOriginIsWalkedLikeAnyOther) {
  for (const auto& [turn, origin] :
       {std::pair(17.0F, Vec3{}), {45.0F, Vec3{5000, 300, -7000}}, {118.0F, Vec3{-12000, -800, 12000}}}) {
    SCOPED_TRACE(turn);
    TestLevel layout = two_rooms(1.4F);
    layout.turn = turn;
    layout.origin = origin;
    TestWorld sim(layout);
    const Id squad = sim.squad({.count = 12, .at = layout.place({-9, 0, 2}), .per_row = 4});
    EXPECT_EQ(sim.finish(sim.move(squad, {.to = layout.place({12, 0, -2})}), 25), "arrived");
    sim.run(1);
    EXPECT_EQ(sim.motion_over(1), 0);
  }
}

TEST(Paths, ASlowUnitAtAHighTickRateArrivesFarFromTheOrigin) {
  TestLevel layout = field(5);
  layout.origin = {20000, 0, 20000};
  TestWorld sim(layout, {.tick_rate = 120});
  const Id unit = sim.unit(layout.place({-3, 0, -1}), {.speed = 1});
  EXPECT_EQ(sim.finish(sim.move(unit, {.to = layout.place({3, 0, 0})}), 10), "arrived");
}

}  // namespace
}  // namespace maniple::test
