#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/guard_profiles.hpp"
#include "core/test_world.hpp"

namespace maniple::test {
namespace {

using testing::IsEmpty;

Profile slow_to_notice(Profile profile, float seconds) {
  profile.notice_time = seconds;
  return profile;
}

/// From the first glimpse; negative if the player is never noticed.
float seconds_to_notice(float distance, float visibility, int tick_rate = 30) {
  TestWorld sim(field(25), {.tick_rate = tick_rate});
  sim.unit({0, 0, 0}, slow_to_notice(kSentry, 4));
  EXPECT_TRUE(sim->set_visibility(sim.player({distance, 0, 0}), visibility));
  sim.run(10);
  const std::vector<Event> seen = sim.events_of(EventKind::target_seen);
  if (seen.empty()) return -1;
  return static_cast<float>(seen.front().tick - sim.events_of(EventKind::suspicion_raised).at(0).tick) /
         static_cast<float>(tick_rate);
}

TEST(Suspicion, ItRisesWithNearnessAndVisibilityAtAnyTickRate) {
  EXPECT_NEAR(seconds_to_notice(19.9F, 1), 4, 0.05F);
  EXPECT_NEAR(seconds_to_notice(10, 1), 2.4F, 0.05F);
  EXPECT_NEAR(seconds_to_notice(10, 1, 120), 2.4F, 0.05F);
  EXPECT_NEAR(seconds_to_notice(2, 1), 1.12F, 0.05F);
  EXPECT_NEAR(seconds_to_notice(10, 0.5F), 4.8F, 0.05F);
  EXPECT_NEAR(seconds_to_notice(10, 3), 0.8F, 0.05F);
  EXPECT_LT(seconds_to_notice(2, 0), 0);
}

TEST(Suspicion, AGlimpseIsNoEvidenceAndFadesInTheCalmTime) {
  TestWorld sim(field(25));
  const Id unit = sim.unit({0, 0, 0}, slow_to_notice(kWatchman, 4));
  const Id player = sim.player({10, 0, 0});
  sim.run(1.5F);
  const float level = *sim->suspicion(unit, player);
  EXPECT_NEAR(level, 0.58F, 0.05F);
  EXPECT_EQ(sim->unit(unit)->suspicion, level);
  EXPECT_EQ(sim->unit(unit)->suspect, player);
  EXPECT_THAT(sim->explain(unit)->text, testing::HasSubstr("Its suspicion of"));
  ASSERT_TRUE(sim->teleport(player, {-10, 0, 0}));
  sim.run(1);
  EXPECT_NEAR(*sim->suspicion(unit, player), level - 0.2F, 0.01F);
  sim.run(2.2F);
  EXPECT_EQ(*sim->suspicion(unit, player), 0);
  EXPECT_FALSE(sim->unit(unit)->suspect);
  EXPECT_THAT(sim->unit(unit)->sightings, IsEmpty());
  EXPECT_EQ(sim.walked(unit), 0);
}

TEST(Suspicion, APursuerKnowsItsSubjectAgainAtOnce) {
  TestWorld sim(field(25));
  Profile profile = slow_to_notice(kWatchman, 4);
  profile.calm_time = 0;
  const Id unit = sim.unit({0, 0, 0}, profile);
  const Id player = sim.player({19, 0, 0});
  sim.run(4.3F);
  ASSERT_EQ(sim->unit(unit)->pastime, Pastime::pursuing);
  ASSERT_TRUE(sim->set_visibility(player, 0));
  sim.run(1);
  EXPECT_EQ(*sim->suspicion(unit, player), 0);
  ASSERT_TRUE(sim->set_visibility(player, 0.1F));
  sim.step();
  EXPECT_EQ(*sim->suspicion(unit, player), 1);
}

TEST(Suspicion, APlayerWhoCrouchesIsHiddenByALowWallUntilStandingUp) {
  TestWorld sim({.boxes = {slab(-15, 15, -15, 15), {{7, 0, -3}, {7.3F, 1.2F, 3}}}});
  const Id unit = sim.unit({0, 0, 0}, kSentry);
  const Id player = sim.player({8, 0, 0});
  ASSERT_TRUE(sim->set_height(player, 1));
  sim.run(1);
  EXPECT_EQ(*sim->suspicion(unit, player), 0);
  EXPECT_EQ(sim->body(player)->height, 1);
  ASSERT_TRUE(sim->set_height(player, 0));
  sim.run(0.25F);
  EXPECT_EQ(*sim->suspicion(unit, player), 1);
  EXPECT_EQ(sim->body(player)->height, 1.8F);
}

TEST(Suspicion, AUnitNoticesAnInvisiblePlayerWhoBrushesItsBack) {
  for (const float notice_time : {0.0F, 10.0F}) {
    for (const float gap : {0.03F, 0.3F}) {
      for (const float start : {-3.0F, -3.3F, -3.6F}) {
        TestWorld sim(field());
        sim.unit({0, 0, 0}, slow_to_notice(kSentry, notice_time));
        const Id player = sim.player({-0.75F - gap, 0, start});
        ASSERT_TRUE(sim->set_visibility(player, 0));
        ASSERT_TRUE(sim->walk(player, {-0.75F - gap, 0, 5}));
        sim.run(2);
        EXPECT_EQ(sim.events_of(EventKind::target_seen).size(), gap < 0.1F ? 1U : 0U) << start;
      }
    }
  }
}

TEST(Suspicion, AUnitTurnsOnAPlayerWhoHurtsItFromBeyondItsSight) {
  for (const int bystanders : {0, 10}) {
    TestWorld sim(field(40));
    const Id unit = sim.unit({0, 0, 0}, slow_to_notice(kWatchman, 10));
    const Id player = sim.player({-30, 0, 0});
    for (int i = 0; i < bystanders; ++i) sim.player({-38, 0, 20 + static_cast<float>(i)});
    ASSERT_TRUE(sim->damage(unit, 5) && sim->damage(unit, -5, player));
    sim.run(0.5F);
    EXPECT_THAT(sim.events_of(EventKind::target_seen), IsEmpty());
    ASSERT_TRUE(sim->damage(unit, 5, player));
    sim.step();
    EXPECT_EQ(sim.events_of(EventKind::target_seen).size(), 1U);
    sim.run(7);
    EXPECT_TRUE(sim->body(player)->is_stunned);
  }
}

TEST(Suspicion, AUnitThatDiesOfTheBlowCallsNobody) {
  TestWorld sim(field());
  const Id unit = sim.unit({0, 0, 0}, {.disposition = Disposition::hostile, .role = Role::spotter});
  ASSERT_TRUE(sim->damage(unit, 100, sim.player({-2, 0, 0})));
  sim.run(1);
  EXPECT_THAT(sim.events_of(EventKind::support_called), IsEmpty());
}

TEST(Suspicion, VisibilityAndHeightAreForPlayersAndGoWithThem) {
  TestWorld sim(field());
  const Id unit = sim.unit({0, 0, 0}, slow_to_notice(kSentry, 10));
  const Id player = sim.player({5, 0, 0});
  EXPECT_FALSE(sim->set_visibility(unit, 1) || sim->set_height(unit, 1) || sim->suspicion(player, player) ||
               sim->suspicion(unit, unit));
  EXPECT_FALSE(sim->set_visibility(player, -1) || sim->set_visibility(player, kNan) ||
               sim->set_height(player, 31));
  ASSERT_TRUE(sim->set_visibility(player, 0.5F));
  sim.run(1);
  ASSERT_TRUE(sim->remove(player));
  EXPECT_EQ(sim->unit(unit)->suspicion, 0);
  EXPECT_EQ(sim->body(sim.player({5, 0, 0}))->visibility, 1);
}

}  // namespace
}  // namespace maniple::test
