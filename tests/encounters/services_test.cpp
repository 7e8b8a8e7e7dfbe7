// Presentation, control locks, conversations and the wake.
#include "encounters/encounter_world.hpp"

namespace maniple::test {
namespace {

using testing::HasSubstr;

constexpr Controls kBoth = {true, true};

TEST(Presentation, ACueIsFireAndForgetAndEndsOnce) {
  EncounterWorld sim;
  sim.add_custodian();
  for (const EventKind cue :
       {EventKind::formation_established, EventKind::gate_opened, EventKind::gate_sealed})
    ASSERT_TRUE(sim->set_cue(cue, {.timeout = 3}));
  sim.cage();
  ASSERT_TRUE(sim.await(EventKind::action_requested, 10));
  EXPECT_EQ(sim.count(EventKind::support_requested), 1) << "gameplay did not wait";
  const Request first = sim.last(EventKind::action_requested).request();
  EXPECT_TRUE(sim->acknowledge(first));
  EXPECT_FALSE(sim->acknowledge(first));
  ASSERT_TRUE(sim.await(EventKind::action_requested, 10));
  EXPECT_TRUE(sim->acknowledge(sim.last(EventKind::action_requested).request(), false));
  sim.run(10);
  const std::vector<Event> ends = sim.events_of(EventKind::action_ended);
  ASSERT_EQ(ends.size(), 3);
  EXPECT_EQ(ends[0].conclusion, Conclusion::completed);
  EXPECT_EQ(ends[1].conclusion, Conclusion::failed);
  EXPECT_EQ(ends[2].conclusion, Conclusion::timed_out);
  EXPECT_EQ(ends[2].cue, EventKind::gate_sealed);
  EXPECT_EQ(ends[2].tick, sim.last(EventKind::gate_sealed).tick + 90);
  EXPECT_FALSE(sim->acknowledge(sim.last(EventKind::action_requested).request()));
}

TEST(Presentation, TwoCheckpointsHoldGameplayButNeverPastTheTimeout) {
  for (const auto& [cue, next] : {std::pair(EventKind::formation_established, EventKind::support_requested),
                                  {EventKind::staging_ready, EventKind::containment_open}}) {
    for (const bool acknowledges : {true, false}) {
      EncounterWorld sim;
      sim.add_custodian();
      ASSERT_TRUE(sim->set_cue(cue, {.timeout = 4, .holds = true}));
      sim.cage();
      ASSERT_TRUE(sim.await(EventKind::action_requested, 20));
      EXPECT_FALSE(sim.await(next, acknowledges ? 2 : 3.9F));
      EXPECT_EQ(sim.answer(), "contained") << "the truth is not held";
      EXPECT_TRUE(!acknowledges || sim->acknowledge(sim.last(EventKind::action_requested).request(), false));
      EXPECT_TRUE(sim.await(next, 0.2F));
      EXPECT_EQ(sim.conclusion(), "completed");
    }
  }
}

TEST(Presentation, AMissionThatFailsEndsItsHoldAndTheLocks) {
  EncounterWorld sim;
  sim.add_custodian();
  ASSERT_TRUE(sim->set_cue(EventKind::staging_ready, {.timeout = 30, .holds = true, .locks = kBoth}));
  sim.cage();
  ASSERT_TRUE(sim.await(EventKind::action_requested, 20));
  sim.move(sim.custodian, {.to = kCustodianStart});
  EXPECT_EQ(sim.conclusion(0.1F), "busy");
  EXPECT_EQ(sim->body(sim.subject)->controls, kBoth);
}

TEST(Presentation, AHoldPutsOffAFormationsTimers) {
  EncounterWorld sim;
  sim.add_units(8);
  ASSERT_TRUE(sim->set_cue(EventKind::formation_established, {.timeout = 3, .holds = true}));
  sim.form({.escape = Escape::degrading, .escape_time = 1});
  ASSERT_EQ(sim.verdict(), "contained");
  EXPECT_EQ(sim.verdict(3.8F), "no word");
  EXPECT_EQ(sim.verdict(0.4F), "escape");
}

TEST(Presentation, NothingElseCanHoldOrBeACue) {
  EncounterWorld sim;
  EXPECT_THAT(sim->set_cue(EventKind::gate_opened, {.holds = true}).error().message,
              HasSubstr("staging_ready"));
  EXPECT_THAT(sim->set_cue(EventKind::action_ended, {}).error().message, HasSubstr("cue is action_ended"));
}

TEST(Presentation, AnActionIsRequestedAgainAfterARollback) {
  EncounterWorld sim;
  ASSERT_TRUE(sim->set_cue(EventKind::formation_failed, {}));
  sim.form({});
  sim.run(1);
  const Request old = sim.last(EventKind::action_requested).request();
  Snapshot snapshot;
  sim->snapshot(snapshot);
  ASSERT_TRUE(sim->restore(snapshot));
  EXPECT_FALSE(sim->acknowledge(old));
  sim.step();
  EXPECT_TRUE(sim->acknowledge(sim.last(EventKind::action_requested).request()));
}

TEST(Locks, AnAxisIsFreeOnlyWhenItsLastTokenEnds) {
  EncounterWorld sim;
  const Serial both = *sim->lock(sim.subject, {kBoth});
  const Serial look = *sim->lock(sim.subject, {{.look = true}});
  EXPECT_FALSE(sim.reaches({0, 0, 5}, 2));
  EXPECT_TRUE(sim->unlock(both));
  EXPECT_FALSE(sim->unlock(both));
  EXPECT_EQ(sim->body(sim.subject)->controls, Controls{.movement = true});
  EXPECT_TRUE(sim.reaches({0, 0, 5}, 2));
  EXPECT_EQ(sim->body(sim.subject)->facing, kEast);
  EXPECT_TRUE(sim->unlock(look));
  sim.run(1);
  EXPECT_EQ(sim.count(EventKind::control_locked), 2);
  const std::vector<Event> restored = sim.events_of(EventKind::control_restored);
  ASSERT_EQ(restored.size(), 2);
  EXPECT_EQ(restored[0].axis, Axis::movement);
  EXPECT_EQ(restored[1].axis, Axis::look);
}

TEST(Locks, AnAxisThatIsFreeForOneStepIsReportedFree) {
  EncounterWorld sim;
  const Serial token = *sim->lock(sim.subject, {{.movement = true}});
  sim.step();
  // The one step in which the player is free ends with a cue that locks movement again.
  ASSERT_TRUE(sim->unlock(token));
  ASSERT_TRUE(sim->set_cue(EventKind::formation_accepted, {.timeout = 5, .locks = {.movement = true}}));
  sim.add_units(6);
  sim.form({.count = 6});
  sim.step();
  std::vector<EventKind> told;
  for (const Event& event : sim.history()) {
    if (event.kind == EventKind::control_locked || event.kind == EventKind::control_restored)
      told.push_back(event.kind);
  }
  EXPECT_THAT(told, testing::ElementsAre(EventKind::control_locked, EventKind::control_restored,
                                         EventKind::control_locked));
}

TEST(Locks, WhatTheGameHadDisabledStaysDisabled) {
  EncounterWorld sim;
  ASSERT_TRUE(sim->set_controls(sim.subject, {.movement = true}));
  ASSERT_TRUE(sim->lock(sim.subject, {.axes = kBoth, .seconds = 1}));
  sim.run(1.2F);
  for (const Event& event : sim.events_of(EventKind::control_restored))
    EXPECT_EQ(event.enabled, event.axis == Axis::movement);
  EXPECT_EQ(sim.count(EventKind::control_restored), 2);
  EXPECT_EQ(sim->body(sim.subject)->controls, Controls{.movement = true});
}

TEST(Locks, AStunAndACaptureCueOverlapAndEndWithTheirOwners) {
  EncounterWorld sim;
  const Profile pacifier = {.disposition = Disposition::hostile, .role = Role::pacifier, .stun_time = 60};
  const Id machine = *sim->add_unit({.at = {-3, 0, 0}, .profile = pacifier});
  Profile profile = kCustodian;
  profile.stun_time = 0;
  sim.custodian = *sim->add_unit({.at = {8, 0, 0}, .facing = kWest, .profile = profile});
  ASSERT_TRUE(sim->set_cue(EventKind::captured, {.timeout = 60, .locks = kBoth}));
  ASSERT_TRUE(sim.await(EventKind::captured, 5));
  EXPECT_TRUE(sim->body(sim.subject)->is_stunned);
  ASSERT_TRUE(sim->remove(sim.custodian));
  EXPECT_EQ(sim->body(sim.subject)->controls, Controls{.look = true});
  ASSERT_TRUE(sim->lock(sim.subject, {.owner = machine}));
  ASSERT_TRUE(sim->remove(machine));
  EXPECT_EQ(sim->body(sim.subject)->controls, kBoth);
  sim.step();
  EXPECT_EQ(sim.count(EventKind::control_restored), 2);
  EXPECT_EQ(sim.encounter_leases(), 0);
}

class Conversations : public testing::Test {
 protected:
  Conversations() : sim({.boxes = {slab(-40, 40, -24, 24), wall(24, 24.3F, -9, 9)}}, {.at = {-35, 0, 0}}) {
    sim.add_custodian(kCustodian, {22, 0, 0});
  }

  EncounterWorld sim;
};

TEST_F(Conversations, ARoamerStopsForFourAlternatingBeatsAndLearnsNothing) {
  const Id unit = sim.unit({20, 0, 2}, {.operation = Operation::friendly_roaming, .pause = 0.2F});
  ASSERT_TRUE(sim.await(EventKind::conversation_beat, 2));
  EXPECT_EQ(sim->unit(unit)->engaged_by, sim.custodian);
  EXPECT_LT(sim.motion_over(5.5F), 0.01F);
  const Vec3 facing = sim->body(sim.custodian)->facing;
  EXPECT_LT(apart(facing, {-0.707F, 0, 0.707F}), 0.1F);
  ASSERT_TRUE(sim.await(EventKind::conversation_ended, 1));
  EXPECT_EQ(sim.last(EventKind::conversation_ended).conclusion, Conclusion::completed);
  std::vector<Id> speakers;
  for (const Event& beat : sim.events_of(EventKind::conversation_beat)) speakers.push_back(beat.who);
  EXPECT_THAT(speakers, testing::ElementsAre(unit, sim.custodian, unit, sim.custodian));
  EXPECT_GT(sim.motion_over(10), 2);
  EXPECT_EQ(sim.count(EventKind::conversation_started), 1);
  EXPECT_EQ(sim.count(EventKind::target_seen), 0);
}

TEST_F(Conversations, NeedTwoWhoAreCloseInSightFreeAndFriendly) {
  const auto fault = [&](Id unit) { return sim->converse(unit, sim.custodian).error().message; };
  EXPECT_THAT(fault(sim.unit({15, 0, 0})), HasSubstr("apart"));
  EXPECT_THAT(fault(sim.unit({25, 0, 0})), HasSubstr("cannot see"));
  EXPECT_THAT(fault(sim.unit({22, 0, 2}, {.disposition = Disposition::hostile})), HasSubstr("hostile"));
  const Id busy = sim.unit({22, 0, -2});
  const Serial order = sim.move(busy, {.to = {20, 0, -2}});
  EXPECT_THAT(fault(busy), HasSubstr("order"));
  EXPECT_EQ(sim.finish(order, 3), "arrived");
  EXPECT_EQ(sim.count(EventKind::conversation_started), 0) << "a detailed unit starts none";
  EXPECT_TRUE(sim->converse(busy, sim.custodian));
}

TEST_F(Conversations, EndWhenEitherIsBusyOrHostile) {
  const Id unit = sim.unit({20, 0, 0});
  const auto ending_after = [&](const auto& disruption) {
    EXPECT_TRUE(sim->converse(unit, sim.custodian));
    sim.run(1);
    EXPECT_TRUE(disruption());
    EXPECT_TRUE(sim.await(EventKind::conversation_ended, 0.1F));
    EXPECT_FALSE(sim->unit(unit)->engaged_by);
    return name(sim.last(EventKind::conversation_ended).conclusion);
  };
  EXPECT_EQ(ending_after([&] { return sim->reserve(*sim->add_group(), {}); }), "busy");
  ASSERT_TRUE(sim->release(unit));
  EXPECT_EQ(ending_after([&] { return sim->set_conduct(unit, {.disposition = Disposition::hostile}); }),
            "hostile");
  ASSERT_TRUE(sim->set_conduct(unit, {}));
  EXPECT_EQ(ending_after([&] { return sim->teleport(sim.subject, {10, 0, 0}); }), "hostile");
}

TEST(Wake, PutsACaptiveAtAMarkerEndsWhatHeldItAndBeginsAGrace) {
  EncounterWorld sim;
  sim.add_custodian();
  const Id bed = *sim->add_marker({.at = {-15, 0, 15}, .facing = {0, 0, 1}, .wake = true});
  const Profile pacifier = {.disposition = Disposition::hostile, .role = Role::pacifier, .sight_range = 6};
  sim.cage();
  ASSERT_TRUE(sim.await(EventKind::captured, 30));
  ASSERT_TRUE(sim->add_unit({.at = {-19, 0, 15}, .profile = pacifier}));
  const Result<Wake> wake = sim->wake(sim.subject, {.grace = 5});
  ASSERT_TRUE(wake);
  EXPECT_EQ(wake->marker, bed);
  EXPECT_EQ(wake->position, sim.at(sim.subject));
  EXPECT_LT(apart(wake->position, {-15, 0, 15}), 0.01F);
  EXPECT_EQ(wake->facing, (Vec3{0, 0, 1}));
  EXPECT_EQ(sim->body(sim.subject)->controls, kBoth);
  EXPECT_EQ(sim.reserved(), 0);
  sim.form({});
  EXPECT_EQ(sim.verdict(), "grace");
  EXPECT_EQ(sim.last(EventKind::woke).target, sim.subject);
  EXPECT_FALSE(sim.await(EventKind::stunned, 4.9F));
  EXPECT_TRUE(sim.await(EventKind::stunned, 2));
}

TEST(Wake, RejectsEachKindOfUnfitMarkerAndThenChangesNothing) {
  EncounterWorld sim({.boxes = {slab(-24, 24, -24, 24), wall(9, 10, -1, 1)}});
  EXPECT_THAT(sim->wake(sim.subject).error().message, HasSubstr("no marker is for a wake"));
  ASSERT_TRUE(sim->add_marker({.at = {5, 0, 0}, .tags = 1, .staging = true}));
  for (const Vec3 at : {Vec3{8.9F, 0, 0}, {0, 0, 20}, {0, 0, -10}, {3, 4, 3}})
    ASSERT_TRUE(sim->add_marker({.at = at, .tags = 1, .wake = true}));
  ASSERT_TRUE(sim->add_marker({.at = {-10, 0, 0}, .tags = 2, .wake = true}));
  const Id good = *sim->add_marker({.at = {-5, 0, 5}, .tags = 3, .wake = true, .cooling = 2});
  ASSERT_TRUE(sim->unload({{-2, -5, 18}, {2, 5, 22}}));
  sim.unit({0.3F, 0, -10});
  EXPECT_EQ(sim->wake(sim.subject, {.tags = 1})->marker, good);
  sim.run(1.9F);
  const std::uint64_t before = sim->hash();
  EXPECT_THAT(sim->wake(sim.subject, {.tags = 1}).error().message,
              HasSubstr("1 with other tags, 1 cooling, 1 not loaded, 2 without floor or room, 1 occupied"));
  EXPECT_EQ(sim->hash(), before);
  sim.run(0.1F);
  EXPECT_EQ(sim->wake(sim.subject, {.tags = 1})->marker, good);
}

}  // namespace
}  // namespace maniple::test
