#include <gtest/gtest.h>

#include <algorithm>

#include "core/rig.hpp"

namespace maniple::test {
namespace {

TEST(Paths, AnIslandIsUnreachableAndNoStepIsTakenTowardsIt) {
  Rig rig({.boxes = {slab(-12, -1, -6, 6), slab(1, 12, -6, 6)}});
  const Serial alone = rig.move(rig.unit({-4, 0, 4}), {.to = {8, 0, 0}});
  const Serial together =
      rig.move(rig.squad({.count = 4, .at = {-6, 0, 0}, .per_row = 2}), {.to = {8, 0, 0}});
  EXPECT_EQ(rig.stir(1), 0);
  EXPECT_EQ(rig.finish(alone, 0), "unreachable");
  EXPECT_EQ(rig.finish(together, 0), "unreachable");
}

TEST(Paths, ABodyThatIsShovedOffItsPathRejoinsItAhead) {
  // The path runs past the mouth of a bay, and from inside the bay its next corner is hidden.
  const Site site = {
      .boxes = {slab(-20, 20, -10, 10), wall(-10, -9, -10, 0), wall(-9, 10, -10, -2), wall(4, 10, -2, 0)}};
  for (const float shoved_at : {-6.0F, -3.0F, -1.0F, 1.0F}) {
    Rig rig(site);
    const Id unit = *rig->add_unit({.at = {-14, 0, -6}, .mover = Mover::host_collides});
    const Serial serial = rig.move(unit, {.to = {14, 0, -6}});
    Vec3 at = rig.at(unit);
    float furthest = at.x;
    for (float shove = 1.8F; !rig.ending(serial) && rig.seconds() < 20;) {
      rig.step();
      const Vec3 velocity = rig->body(unit)->velocity;
      at = {at.x + velocity.x / 30, 0, at.z + velocity.z / 30};
      if (at.x > shoved_at && shove > 0) {
        at.z -= 0.15F;
        shove -= 0.15F;
      }
      ASSERT_TRUE(rig->report(unit, at));
      furthest = std::max(furthest, at.x);
      ASSERT_LT(furthest - at.x, 0.3F) << "shoved at " << shoved_at;
    }
    EXPECT_EQ(rig.finish(serial, 0), "arrived");
  }
}

TEST(Paths, AGoalWithoutRoomIsUnreachableUnlessItMaySnap) {
  Rig rig(two_rooms(2));
  const Id unit = rig.unit({-5, 0, 5});
  EXPECT_EQ(rig.finish(rig.move(unit, {.to = {-0.5F, 0, 5}}), 5), "unreachable");
  EXPECT_EQ(rig.finish(rig.move(unit, {.to = {-50, 0, 5}, .snap = 1}), 5), "unreachable");
  const Serial snapped = rig.move(unit, {.to = {-0.5F, 0, 5}, .snap = 1});
  ASSERT_EQ(rig.finish(snapped, 5), "arrived");
  EXPECT_LT(apart(rig.ending(snapped)->destination, {-0.8F, 0, 5}), 0.15F);
}

TEST(Paths, StartAndGoalSnapToTheStoreyThatTheyAreOnOrAbove) {
  Rig rig(deck());
  const Id unit = rig.unit({0, 3.4F, 2});
  rig.run(1);
  EXPECT_EQ(rig.at(unit).y, 3);
  for (const auto& [asked, storey] : {std::pair(1.2F, 0.0F), {2.9F, 3.0F}, {-0.2F, 0.0F}, {9.0F, 3.0F}}) {
    EXPECT_EQ(rig.finish(rig.move(unit, {.to = {0, asked, 2}}), 10), "arrived") << asked;
    EXPECT_EQ(rig.at(unit).y, storey) << asked;
  }
}

TEST(Paths, EachSizeTakesTheNearestGapThatItFits) {
  Rig rig({.boxes = {slab(-10, 10, -4, 14), wall(-0.2F, 0.2F, -4, -0.6F), wall(-0.2F, 0.2F, 0.6F, 9)}});
  const Id small = rig.unit({-4, 0, 0});
  const Id large = rig.unit({-8, 0, 0}, {.radius = 1});
  const Serial direct = rig.move(small, {.to = {8, 0, 0}});
  EXPECT_EQ(rig.finish(rig.move(large, {.to = {4, 0, 0}}), 10), "arrived");
  EXPECT_EQ(rig.finish(direct, 0), "arrived");
  EXPECT_LT(rig.walked(small), 12.5F);
  EXPECT_GT(rig.walked(large), 22);
}

TEST(Paths, OnlyTheShortPassUnderALowLintel) {
  Site site = two_rooms(2);
  site.boxes.push_back({{-0.4F, 1.5F, -1}, {0.4F, 2.5F, 1}});
  Rig rig(site);
  EXPECT_EQ(rig.finish(rig.move(rig.unit({-3, 0, 3}), {.to = {5, 0, 3}}), 5), "unreachable");
  EXPECT_EQ(rig.finish(rig.move(rig.unit({-3, 0, 0}, {.height = 1.2F}), {.to = {5, 0, 0}}), 5), "arrived");
}

TEST(Paths, HundredsOfBendsAreWalkedToTheEnd) {
  Rig rig(switchbacks(300));
  const Id unit = rig.unit({1, 0, 1});
  EXPECT_EQ(rig.finish(rig.move(unit, {.to = {601, 0, 1}}), 600), "arrived");
  EXPECT_GT(rig.walked(unit), 900);
}

TEST(Paths, ASmallBudgetDelaysPlansButLosesNone) {
  const auto waiting_after_a_tick = [](std::uint32_t budget) {
    Rig rig(two_rooms(4), {.path_budget = budget});
    std::vector<Serial> serials;
    for (int i = 0; i < 10; ++i) {
      const float x = 2 + 1.5F * static_cast<float>(i);
      serials.push_back(rig.move(rig.unit({-x, 0, 6}), {.to = {x, 0, 6}}));
    }
    rig.step();
    const auto waiting =
        std::ranges::count_if(rig->ids(), [&](Id id) { return rig.activity(id) == Activity::planning; });
    for (const Serial serial : serials) EXPECT_EQ(rig.finish(serial, 300), "arrived") << budget;
    return waiting;
  };
  EXPECT_EQ(waiting_after_a_tick(1), 9);
  EXPECT_EQ(waiting_after_a_tick(WorldDef{}.path_budget), 0);
}

TEST(Paths, ATurnedLevelFarFromTheOriginIsWalkedLikeAnyOther) {
  for (const auto& [turn, origin] :
       {std::pair(17.0F, Vec3{}), {45.0F, Vec3{5000, 300, -7000}}, {118.0F, Vec3{-12000, -800, 12000}}}) {
    SCOPED_TRACE(turn);
    Site site = two_rooms(1.4F);
    site.turn = turn;
    site.origin = origin;
    Rig rig(site);
    const Id squad = rig.squad({.count = 12, .at = site.place({-9, 0, 2}), .per_row = 4});
    EXPECT_EQ(rig.finish(rig.move(squad, {.to = site.place({12, 0, -2})}), 25), "arrived");
    rig.run(1);
    EXPECT_EQ(rig.stir(1), 0);
  }
}

TEST(Paths, ASlowWalkerAtAHighTickRateGetsOnFarFromTheOrigin) {
  Site site = field(5);
  site.origin = {20000, 0, 20000};
  Rig rig(site, {.tick_rate = 120});
  const Id unit = rig.unit(site.place({-3, 0, -1}), {.speed = 1});
  EXPECT_EQ(rig.finish(rig.move(unit, {.to = site.place({3, 0, 0})}), 10), "arrived");
}

}  // namespace
}  // namespace maniple::test
