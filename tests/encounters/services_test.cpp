// Presentation, control locks, conversations and the wake.
#include "encounters/arena.hpp"

namespace maniple::test {
namespace {

using testing::HasSubstr;

constexpr Controls kBoth = {true, true};

TEST(Presentation, ACueIsFireAndForgetAndEndsOnce) {
  Arena arena;
  arena.custodian();
  for (const EventKind cue :
       {EventKind::formation_established, EventKind::gate_opened, EventKind::gate_sealed})
    ASSERT_TRUE(arena->set_cue(cue, {.timeout = 3}));
  arena.cage();
  ASSERT_TRUE(arena.await(EventKind::action_requested, 10));
  EXPECT_EQ(arena.count(EventKind::support_requested), 1) << "gameplay did not wait";
  const Request first = arena.last(EventKind::action_requested).request();
  EXPECT_TRUE(arena->acknowledge(first));
  EXPECT_FALSE(arena->acknowledge(first));
  ASSERT_TRUE(arena.await(EventKind::action_requested, 10));
  EXPECT_TRUE(arena->acknowledge(arena.last(EventKind::action_requested).request(), false));
  arena.run(10);
  const std::vector<Event> ends = arena.heard(EventKind::action_ended);
  ASSERT_EQ(ends.size(), 3);
  EXPECT_EQ(ends[0].conclusion, Conclusion::completed);
  EXPECT_EQ(ends[1].conclusion, Conclusion::failed);
  EXPECT_EQ(ends[2].conclusion, Conclusion::timed_out);
  EXPECT_EQ(ends[2].cue, EventKind::gate_sealed);
  EXPECT_EQ(ends[2].tick, arena.last(EventKind::gate_sealed).tick + 90);
  EXPECT_FALSE(arena->acknowledge(arena.last(EventKind::action_requested).request()));
}

TEST(Presentation, TwoCheckpointsHoldGameplayButNeverPastTheTimeout) {
  for (const auto& [cue, next] : {std::pair(EventKind::formation_established, EventKind::support_requested),
                                  {EventKind::staging_ready, EventKind::containment_open}}) {
    for (const bool acknowledges : {true, false}) {
      Arena arena;
      arena.custodian();
      ASSERT_TRUE(arena->set_cue(cue, {.timeout = 4, .holds = true}));
      arena.cage();
      ASSERT_TRUE(arena.await(EventKind::action_requested, 20));
      EXPECT_FALSE(arena.await(next, acknowledges ? 2 : 3.9F));
      EXPECT_EQ(arena.answer(), "contained") << "the truth is not held";
      EXPECT_TRUE(!acknowledges ||
                  arena->acknowledge(arena.last(EventKind::action_requested).request(), false));
      EXPECT_TRUE(arena.await(next, 0.2F));
      EXPECT_EQ(arena.conclusion(), "completed");
    }
  }
}

TEST(Presentation, AMissionThatFailsEndsItsHoldAndTheLocks) {
  Arena arena;
  arena.custodian();
  ASSERT_TRUE(arena->set_cue(EventKind::staging_ready, {.timeout = 30, .holds = true, .locks = kBoth}));
  arena.cage();
  ASSERT_TRUE(arena.await(EventKind::action_requested, 20));
  arena.move(arena.her, {.to = kHerPlace});
  EXPECT_EQ(arena.conclusion(0.1F), "busy");
  EXPECT_EQ(arena->body(arena.subject)->controls, kBoth);
}

TEST(Presentation, AHoldPutsOffAFormationsTimers) {
  Arena arena;
  arena.muster(8);
  ASSERT_TRUE(arena->set_cue(EventKind::formation_established, {.timeout = 3, .holds = true}));
  arena.form({.escape = Escape::degrading, .escape_time = 1});
  ASSERT_EQ(arena.verdict(), "contained");
  EXPECT_EQ(arena.verdict(3.8F), "no word");
  EXPECT_EQ(arena.verdict(0.4F), "escape");
}

TEST(Presentation, NothingElseCanHoldOrBeACue) {
  Arena arena;
  EXPECT_THAT(arena->set_cue(EventKind::gate_opened, {.holds = true}).error().message,
              HasSubstr("staging_ready"));
  EXPECT_THAT(arena->set_cue(EventKind::action_ended, {}).error().message, HasSubstr("cue is action_ended"));
}

TEST(Presentation, AnActionIsRequestedAgainAfterARollback) {
  Arena arena;
  ASSERT_TRUE(arena->set_cue(EventKind::formation_failed, {}));
  arena.form({});
  arena.run(1);
  const Request old = arena.last(EventKind::action_requested).request();
  Snapshot snapshot;
  arena->snapshot(snapshot);
  ASSERT_TRUE(arena->restore(snapshot));
  EXPECT_FALSE(arena->acknowledge(old));
  arena.step();
  EXPECT_TRUE(arena->acknowledge(arena.last(EventKind::action_requested).request()));
}

TEST(Locks, AnAxisIsFreeOnlyWhenItsLastTokenEnds) {
  Arena arena;
  const Serial both = *arena->lock(arena.subject, {kBoth});
  const Serial look = *arena->lock(arena.subject, {{.look = true}});
  EXPECT_FALSE(arena.reaches({0, 0, 5}, 2));
  EXPECT_TRUE(arena->unlock(both));
  EXPECT_FALSE(arena->unlock(both));
  EXPECT_EQ(arena->body(arena.subject)->controls, Controls{.movement = true});
  EXPECT_TRUE(arena.reaches({0, 0, 5}, 2));
  EXPECT_EQ(arena->body(arena.subject)->facing, kEast);
  EXPECT_TRUE(arena->unlock(look));
  arena.run(1);
  EXPECT_EQ(arena.count(EventKind::control_locked), 2);
  const std::vector<Event> restored = arena.heard(EventKind::control_restored);
  ASSERT_EQ(restored.size(), 2);
  EXPECT_EQ(restored[0].axis, Axis::movement);
  EXPECT_EQ(restored[1].axis, Axis::look);
}

TEST(Locks, AnAxisThatIsFreeForOneStepIsReportedFree) {
  Arena arena;
  const Serial token = *arena->lock(arena.subject, {{.movement = true}});
  arena.step();
  // The step that the player is free to walk in ends with a cue that locks it again.
  ASSERT_TRUE(arena->unlock(token));
  ASSERT_TRUE(arena->set_cue(EventKind::formation_accepted, {.timeout = 5, .locks = {.movement = true}}));
  arena.muster(6);
  arena.form({.count = 6});
  arena.step();
  std::vector<EventKind> told;
  for (const Event& event : arena.history()) {
    if (event.kind == EventKind::control_locked || event.kind == EventKind::control_restored)
      told.push_back(event.kind);
  }
  EXPECT_THAT(told, testing::ElementsAre(EventKind::control_locked, EventKind::control_restored,
                                         EventKind::control_locked));
}

TEST(Locks, WhatTheGameHadDisabledStaysDisabled) {
  Arena arena;
  ASSERT_TRUE(arena->set_controls(arena.subject, {.movement = true}));
  ASSERT_TRUE(arena->lock(arena.subject, {.axes = kBoth, .seconds = 1}));
  arena.run(1.2F);
  for (const Event& event : arena.heard(EventKind::control_restored))
    EXPECT_EQ(event.enabled, event.axis == Axis::movement);
  EXPECT_EQ(arena.count(EventKind::control_restored), 2);
  EXPECT_EQ(arena->body(arena.subject)->controls, Controls{.movement = true});
}

TEST(Locks, AStunAndHerPresentationOverlapAndEndWithTheirOwners) {
  Arena arena;
  const Profile pacifier = {.disposition = Disposition::hostile, .role = Role::pacifier, .stun_time = 60};
  const Id machine = *arena->add_unit({.at = {-3, 0, 0}, .profile = pacifier});
  Profile profile = kCustodian;
  profile.stun_time = 0;
  arena.her = *arena->add_unit({.at = {8, 0, 0}, .facing = kWest, .profile = profile});
  ASSERT_TRUE(arena->set_cue(EventKind::captured, {.timeout = 60, .locks = kBoth}));
  ASSERT_TRUE(arena.await(EventKind::captured, 5));
  EXPECT_TRUE(arena->body(arena.subject)->is_stunned);
  ASSERT_TRUE(arena->remove(arena.her));
  EXPECT_EQ(arena->body(arena.subject)->controls, Controls{.look = true});
  ASSERT_TRUE(arena->lock(arena.subject, {.owner = machine}));
  ASSERT_TRUE(arena->remove(machine));
  EXPECT_EQ(arena->body(arena.subject)->controls, kBoth);
  arena.step();
  EXPECT_EQ(arena.count(EventKind::control_restored), 2);
  EXPECT_EQ(arena.encounter_leases(), 0);
}

class Conversations : public testing::Test {
 protected:
  Conversations() : arena({.boxes = {slab(-40, 40, -24, 24), wall(24, 24.3F, -9, 9)}}, {.at = {-35, 0, 0}}) {
    arena.custodian(kCustodian, {22, 0, 0});
  }

  Arena arena;
};

TEST_F(Conversations, ARoamerStopsForFourAlternatingBeatsAndLearnsNothing) {
  const Id unit = arena.unit({20, 0, 2}, {.operation = Operation::friendly_roaming, .pause = 0.2F});
  ASSERT_TRUE(arena.await(EventKind::conversation_beat, 2));
  EXPECT_EQ(arena->unit(unit)->engaged_by, arena.her);
  EXPECT_LT(arena.stir(5.5F), 0.01F);
  const Vec3 facing = arena->body(arena.her)->facing;
  EXPECT_LT(apart(facing, {-0.707F, 0, 0.707F}), 0.1F);
  ASSERT_TRUE(arena.await(EventKind::conversation_ended, 1));
  EXPECT_EQ(arena.last(EventKind::conversation_ended).conclusion, Conclusion::completed);
  std::vector<Id> speakers;
  for (const Event& beat : arena.heard(EventKind::conversation_beat)) speakers.push_back(beat.who);
  EXPECT_THAT(speakers, testing::ElementsAre(unit, arena.her, unit, arena.her));
  EXPECT_GT(arena.stir(10), 2);
  EXPECT_EQ(arena.count(EventKind::conversation_started), 1);
  EXPECT_EQ(arena.count(EventKind::target_seen), 0);
}

TEST_F(Conversations, NeedTwoWhoAreCloseInSightFreeAndFriendly) {
  const auto fault = [&](Id unit) { return arena->converse(unit, arena.her).error().message; };
  EXPECT_THAT(fault(arena.unit({15, 0, 0})), HasSubstr("apart"));
  EXPECT_THAT(fault(arena.unit({25, 0, 0})), HasSubstr("cannot see"));
  EXPECT_THAT(fault(arena.unit({22, 0, 2}, {.disposition = Disposition::hostile})), HasSubstr("hostile"));
  const Id busy = arena.unit({22, 0, -2});
  const Serial errand = arena.move(busy, {.to = {20, 0, -2}});
  EXPECT_THAT(fault(busy), HasSubstr("order"));
  EXPECT_EQ(arena.finish(errand, 3), "arrived");
  EXPECT_EQ(arena.count(EventKind::conversation_started), 0) << "a detailed unit starts none";
  EXPECT_TRUE(arena->converse(busy, arena.her));
}

TEST_F(Conversations, EndWhenEitherIsBusyOrHostile) {
  const Id unit = arena.unit({20, 0, 0});
  const auto ending_after = [&](const auto& upset) {
    EXPECT_TRUE(arena->converse(unit, arena.her));
    arena.run(1);
    EXPECT_TRUE(upset());
    EXPECT_TRUE(arena.await(EventKind::conversation_ended, 0.1F));
    EXPECT_FALSE(arena->unit(unit)->engaged_by);
    return name(arena.last(EventKind::conversation_ended).conclusion);
  };
  EXPECT_EQ(ending_after([&] { return arena->reserve(*arena->add_group(), {}); }), "busy");
  ASSERT_TRUE(arena->release(unit));
  EXPECT_EQ(ending_after([&] { return arena->set_conduct(unit, {.disposition = Disposition::hostile}); }),
            "hostile");
  ASSERT_TRUE(arena->set_conduct(unit, {}));
  EXPECT_EQ(ending_after([&] { return arena->teleport(arena.subject, {10, 0, 0}); }), "hostile");
}

TEST(Wake, PutsACaptiveAtAMarkerEndsWhatHeldItAndBeginsAGrace) {
  Arena arena;
  arena.custodian();
  const Id bed = *arena->add_marker({.at = {-15, 0, 15}, .facing = {0, 0, 1}, .wake = true});
  const Profile pacifier = {.disposition = Disposition::hostile, .role = Role::pacifier, .sight_range = 6};
  arena.cage();
  ASSERT_TRUE(arena.await(EventKind::captured, 30));
  ASSERT_TRUE(arena->add_unit({.at = {-19, 0, 15}, .profile = pacifier}));
  const Result<Wake> wake = arena->wake(arena.subject, {.grace = 5});
  ASSERT_TRUE(wake);
  EXPECT_EQ(wake->marker, bed);
  EXPECT_EQ(wake->position, arena.at(arena.subject));
  EXPECT_LT(apart(wake->position, {-15, 0, 15}), 0.01F);
  EXPECT_EQ(wake->facing, (Vec3{0, 0, 1}));
  EXPECT_EQ(arena->body(arena.subject)->controls, kBoth);
  EXPECT_EQ(arena.reserved(), 0);
  arena.form({});
  EXPECT_EQ(arena.verdict(), "grace");
  EXPECT_EQ(arena.last(EventKind::woke).target, arena.subject);
  EXPECT_FALSE(arena.await(EventKind::stunned, 4.9F));
  EXPECT_TRUE(arena.await(EventKind::stunned, 2));
}

TEST(Wake, RejectsEachKindOfUnfitMarkerAndThenChangesNothing) {
  Arena arena({.boxes = {slab(-24, 24, -24, 24), wall(9, 10, -1, 1)}});
  EXPECT_THAT(arena->wake(arena.subject).error().message, HasSubstr("no marker is for a wake"));
  ASSERT_TRUE(arena->add_marker({.at = {5, 0, 0}, .tags = 1, .staging = true}));
  for (const Vec3 at : {Vec3{8.9F, 0, 0}, {0, 0, 20}, {0, 0, -10}, {3, 4, 3}})
    ASSERT_TRUE(arena->add_marker({.at = at, .tags = 1, .wake = true}));
  ASSERT_TRUE(arena->add_marker({.at = {-10, 0, 0}, .tags = 2, .wake = true}));
  const Id good = *arena->add_marker({.at = {-5, 0, 5}, .tags = 3, .wake = true, .cooling = 2});
  ASSERT_TRUE(arena->unload({{-2, -5, 18}, {2, 5, 22}}));
  arena.unit({0.3F, 0, -10});
  EXPECT_EQ(arena->wake(arena.subject, {.tags = 1})->marker, good);
  arena.run(1.9F);
  const std::uint64_t before = arena->hash();
  EXPECT_THAT(arena->wake(arena.subject, {.tags = 1}).error().message,
              HasSubstr("1 with other tags, 1 cooling, 1 not loaded, 2 without floor or room, 1 occupied"));
  EXPECT_EQ(arena->hash(), before);
  arena.run(0.1F);
  EXPECT_EQ(arena->wake(arena.subject, {.tags = 1})->marker, good);
}

}  // namespace
}  // namespace maniple::test
