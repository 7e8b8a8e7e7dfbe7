// Support requests, the replies to them, and the built-in Custodian.
#include "encounters/encounter_world.hpp"

namespace maniple::test {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

std::vector<std::string_view> hunts(const EncounterWorld& sim) {
  std::vector<std::string_view> names;
  for (const Event& event : sim.events_of(EventKind::hunt_changed)) names.push_back(name(event.hunt));
  return names;
}

TEST(SupportRequests, AFormationAsksOnceAtItsMoment) {
  for (const auto& [moment, kind] : {std::pair(SupportAt::accepted, EventKind::formation_accepted),
                                     {SupportAt::established, EventKind::formation_established},
                                     {SupportAt::contained, EventKind::containment_confirmed}}) {
    EncounterWorld sim;
    sim.add_custodian();
    sim.cage({.at = moment});
    sim.run(20);
    ASSERT_EQ(sim.count(EventKind::support_requested), 1);
    EXPECT_EQ(sim.last(EventKind::support_requested).tick, sim.events_of(kind).front().tick);
    EXPECT_EQ(sim.conclusion(), "completed");
  }
}

TEST(SupportRequests, ACageThatLeaksNeverAsksAtContainment) {
  EncounterWorld sim;
  sim.add_custodian();
  sim.add_units(6);
  sim.form({.count = 6, .radius = 4, .support = kGate});
  sim.run(10);
  EXPECT_EQ(sim.event_names(), "");
}

TEST(SupportRequests, TwoFormationsDoNotBothDispatchWithinTheWindow) {
  EncounterWorld sim;
  sim.add_custodian(kCustodian, {9, 0, 0});
  sim.add_custodian(kCustodian, {20, 0, -20});
  sim.add_units(12);
  const FormDef def = {
      .pattern = Pattern::wall, .count = 3, .support = {.at = SupportAt::accepted, .window = 3}};
  const Id first = sim.form(def);
  sim.form({.count = 3, .radius = 6, .support = def.support});
  sim.step();
  ASSERT_TRUE(sim->release(first));
  sim.form(def);
  sim.run(3);
  EXPECT_EQ(sim.count(EventKind::support_requested), 1);
  EXPECT_EQ(sim.count(EventKind::support_refused), 2);
  sim.form({.count = 3, .radius = 8, .support = def.support});
  sim.step();
  EXPECT_EQ(sim.count(EventKind::support_requested), 2);
}

TEST(SupportRequests, WithNobodyAvailableTheFormationCarriesOn) {
  EncounterWorld sim;
  sim.move(sim.add_custodian({.speed = 0.5F, .role = Role::custodian}), {.to = {20, 0, -20}});
  sim.add_custodian(kCustodian, {-20, 0, 20});
  ASSERT_TRUE(sim->unload({{-22, -5, 18}, {-18, 5, 22}}));
  sim.cage();
  EXPECT_EQ(sim.conclusion(), "no_custodian");
  sim.run(3);
  EXPECT_EQ(sim.answer(), "contained");
  EXPECT_EQ(sim.encounter_leases(), 0);
}

TEST(SupportRequests, NoFormationSummonsACustodian) {
  EncounterWorld sim;
  sim.add_custodian();
  sim.add_units(3);
  sim.form({.count = 4});
  EXPECT_EQ(sim.verdict(), "too_few");
}

TEST(SupportRequests, AFormationDoesNotExpireWhileTheCustodianIsComing) {
  EncounterWorld sim;
  sim.add_custodian();
  sim.add_units(14);
  sim.form({.count = 14, .radius = 2.8F, .hold = 2, .support = kGate});
  EXPECT_EQ(sim.conclusion(), "completed");
  EXPECT_FALSE(sim.await(EventKind::formation_released, 1.8F));
  EXPECT_TRUE(sim.await(EventKind::formation_released, 0.4F));
}

TEST(SupportReplies, AGamesOwnCharacterIsAskedAndLedButNeverHunts) {
  EncounterWorld sim;
  sim.add_custodian(kGameCustodian);
  sim.cage({.at = SupportAt::contained, .intent = SupportIntent::observe, .gate = true});
  ASSERT_TRUE(sim.await(EventKind::support_requested, 10));
  const Event request = sim.last(EventKind::support_requested);
  EXPECT_EQ(request.target, sim.subject);
  EXPECT_EQ(request.owner, sim.custodian);
  EXPECT_EQ(request.intent, SupportIntent::observe);
  EXPECT_EQ(request.arrival, Arrival::gate);
  sim.run(1);
  EXPECT_EQ(sim.walked(sim.custodian), 0);
  EXPECT_TRUE(sim->answer(request.request(), Reply::accepted));
  EXPECT_FALSE(sim->answer(request.request(), Reply::declined));
  EXPECT_EQ(sim.conclusion(), "completed");
  sim.run(15);
  EXPECT_THAT(hunts(sim), ElementsAre());
}

TEST(SupportReplies, TheCustodianMayDeclineSayNothingOrBeOrderedAway) {
  for (const std::string expected : {"declined", "timed_out", "busy"}) {
    EncounterWorld sim;
    sim.add_custodian(kGameCustodian);
    sim.cage();
    ASSERT_TRUE(sim.await(EventKind::support_requested, 10));
    if (expected != "timed_out")
      sim->answer(sim.last(EventKind::support_requested).request(),
                  expected == "busy" ? Reply::accepted : Reply::declined);
    sim.run(1);
    const Serial own = expected == "busy" ? sim.move(sim.custodian, {.to = {20, 0, -20}}) : 0;
    EXPECT_EQ(sim.conclusion(1.2F), expected);
    EXPECT_TRUE(own == 0 || sim.finish(own, 12) == "arrived");
    EXPECT_EQ(sim.answer(), "contained");
  }
}

TEST(SupportRequests, AnOrderToTheCustodianEndsTheMissionAtAnyTime) {
  for (const bool pursues_already : {false, true}) {
    for (const float after : {0.0F, 0.1F, 1.0F}) {
      EncounterWorld sim;
      Profile slow = kCustodian;
      slow.speed = slow.roam_speed = 1;
      slow.field_of_view = pursues_already ? 360 : slow.field_of_view;
      sim.add_custodian(slow, {17, 0, 0});
      sim.cage();
      ASSERT_TRUE(sim.await(EventKind::support_requested, 10));
      ASSERT_EQ(sim->unit(sim.custodian)->hunt != Hunt::none, pursues_already);
      sim.run(after);
      const Serial order = sim.move(sim.custodian, {.to = {-6, 0, 6}});
      EXPECT_EQ(sim.conclusion(0.2F), "busy");
      EXPECT_EQ(sim.finish(order, 30), "arrived");
    }
  }
}

TEST(SupportReplies, AnAnswerFromBeforeARollbackIsStaleAndTheRequestComesAgain) {
  EncounterWorld sim;
  sim.add_custodian(kGameCustodian);
  sim.cage();
  ASSERT_TRUE(sim.await(EventKind::support_requested, 10));
  const Request old = sim.last(EventKind::support_requested).request();
  Snapshot snapshot;
  sim->snapshot(snapshot);
  ASSERT_TRUE(sim->restore(snapshot));
  EXPECT_FALSE(sim->answer(old, Reply::accepted));
  sim.step();
  EXPECT_EQ(sim.last(EventKind::support_requested).serial, old.serial);
  EXPECT_TRUE(sim->answer(sim.last(EventKind::support_requested).request(), Reply::accepted));
}

TEST(SupportReplies, ARunningPursuitIsAdoptedAndNotStartedAgain) {
  for (const bool gate : {false, true}) {
    EncounterWorld sim;
    Profile slow = kCustodian;
    slow.speed = 1.5F;
    sim.custodian = *sim->add_unit({.at = {17, 0, 0}, .facing = kWest, .profile = slow});
    ASSERT_TRUE(sim->add_marker({.at = {0, 0, 12}, .staging = true}));
    sim.step();
    const Serial pursuit = sim.last(EventKind::move_started).serial;
    sim.cage({.at = SupportAt::contained, .gate = gate});
    ASSERT_TRUE(sim.await(EventKind::support_accepted, 5));
    EXPECT_EQ(sim.last(EventKind::support_accepted).reply, Reply::adopted);
    sim.run(1);
    EXPECT_FALSE(sim.ending(pursuit));
    EXPECT_EQ(sim.conclusion(), "completed");
    EXPECT_EQ(sim.count(EventKind::gate_sealed), gate ? 1 : 0);
    for (const Vec3 at : sim.track(sim.custodian)) ASSERT_LT(at.z, 3);
  }
}

TEST(Custodian, StalksThenPursuesAttacksAndCaptures) {
  EncounterWorld sim(field(24), {.facing = kWest});
  sim.custodian = *sim->add_unit({.at = {18, 0, 0}, .facing = kWest, .profile = kCustodian});
  sim.run(2);
  EXPECT_NEAR(sim.speed(sim.custodian), 2.2F, 0.05F);
  ASSERT_TRUE(sim.await(EventKind::captured, 10));
  EXPECT_THAT(hunts(sim), ElementsAre("stalking", "pursuing", "attacking", "holding"));
  EXPECT_LT(apart(sim.at(sim.custodian), sim.at(sim.subject)), 1.4F);
  EXPECT_EQ(sim->body(sim.subject)->controls, Controls{});
  EXPECT_FALSE(sim.reaches({-5, 0, 0}, 2.5F));
  EXPECT_TRUE(sim.reaches({-5, 0, 0}, 2.5F));
  EXPECT_EQ(sim.count(EventKind::captured), 1);
}

TEST(Custodian, PursuesAtOnceIfThePlayerFacesIt) {
  EncounterWorld sim;
  sim.custodian = *sim->add_unit({.at = {18, 0, 0}, .facing = kWest, .profile = kCustodian});
  sim.run(1);
  EXPECT_THAT(hunts(sim), ElementsAre("pursuing"));
}

TEST(Custodian, AnAttackCanBeDodged) {
  EncounterWorld sim(field(24), {.profile = {.radius = 0.35F, .speed = 9}});
  sim.custodian = *sim->add_unit({.at = {6, 0, 0}, .facing = kWest, .profile = kCustodian});
  while (sim->unit(sim.custodian)->hunt != Hunt::attacking && sim.seconds() < 5) sim.step();
  EXPECT_TRUE(sim.reaches({-20, 0, 0}, 3));
  EXPECT_THAT(hunts(sim), ElementsAre("pursuing", "attacking", "pursuing"));
}

TEST(Custodian, KeepsSightOfAPlayerWhoCirclesAtArmsLength) {
  EncounterWorld sim(field(24), {.profile = {.radius = 0.35F, .speed = 3}});
  Profile patient = kCustodian;
  patient.attack_time = 60;
  sim.custodian = *sim->add_unit({.at = {3, 0, 0}, .facing = kWest, .profile = patient});
  sim.run(1);
  for (int tick = 0; tick < 120; ++tick) {
    const Vec3 at = sim.at(sim.subject);
    const Vec3 custodian_at = sim.at(sim.custodian);
    ASSERT_TRUE(sim->walk(sim.subject, {custodian_at.x - 3 * (custodian_at.z - at.z), 0,
                                        custodian_at.z + 3 * (custodian_at.x - at.x)}));
    sim.step();
  }
  EXPECT_GT(sim.walked(sim.subject), 4);
  EXPECT_EQ(sim.count(EventKind::sight_lost), 0);
}

TEST(Custodian, ARequestIsNoEvidence) {
  EncounterWorld sim;
  Profile blind = kCustodian;
  blind.sight_range = 0;
  blind.stun_reach = 3;
  sim.add_custodian(blind);
  sim.cage();
  EXPECT_EQ(sim.conclusion(), "completed");
  // She walks to the place that was named, and knows of the player only once she has bumped into them.
  const float touching = blind.radius + sim->body(sim.subject)->profile.radius + 0.1F;
  for (int left = 600; left > 0 && apart(sim.at(sim.custodian), sim.at(sim.subject)) > touching; --left) {
    ASSERT_TRUE(sim->unit(sim.custodian)->sightings.empty());
    sim.step();
  }
  EXPECT_LT(apart(sim.at(sim.custodian), sim.at(sim.subject)), blind.stun_reach);
  EXPECT_EQ(sim.count(EventKind::captured), 0);
}

TEST(Custodian, DoesNotReachThroughAShield) {
  EncounterWorld sim;
  sim.add_custodian();
  sim.add_units(4, {.shield = 3.4F});
  sim.form({.pattern = Pattern::cross4, .support = {.at = SupportAt::contained}});
  ASSERT_EQ(sim.conclusion(), "completed");
  ASSERT_TRUE(sim->teleport(sim.subject, {1.5F, 0, 0.9F}));
  ASSERT_TRUE(sim->teleport(sim.custodian, {2.45F, 0, 0.9F}));
  EXPECT_FALSE(sim.await(EventKind::captured, 2));
  ASSERT_TRUE(sim->release(sim.formation));
  EXPECT_TRUE(sim.await(EventKind::captured, 8));
}

TEST(Custodian, WaitsBeforeAttackingIfAskedOnlyToObserve) {
  EncounterWorld sim;
  sim.add_custodian();
  sim.cage({.at = SupportAt::contained, .intent = SupportIntent::observe, .gate = true});
  ASSERT_EQ(sim.conclusion(), "completed");
  EXPECT_FALSE(sim.await(EventKind::captured, 9.5F));
  EXPECT_TRUE(sim.await(EventKind::captured, 3));
}

TEST(Custodian, OfTwoOnlyOneCapturesAndItsHoldEnds) {
  EncounterWorld sim;
  for (const float x : {5.0F, -5.0F})
    ASSERT_TRUE(sim->add_unit({.at = {x, 0, 0}, .facing = {-x, 0, 0}, .profile = kCustodian}));
  ASSERT_TRUE(sim.await(EventKind::captured, 5));
  const Id captor = sim.last(EventKind::captured).who;
  ASSERT_TRUE(sim->set_grace(0.5F));
  sim.run(2.8F);
  EXPECT_EQ(sim.count(EventKind::captured), 1);
  EXPECT_EQ(sim->unit(captor)->hunt, Hunt::holding);
  sim.run(0.4F);
  EXPECT_EQ(sim->unit(captor)->hunt, Hunt::none);
}

TEST(Custodian, IsNotLedPastAPlayerWithinReach) {
  EncounterWorld sim;
  sim.add_custodian(kCustodian, {7, 0, 0});
  sim.cage({.at = SupportAt::accepted, .gate = true}, {.speed = 0.5F});
  sim.run(2);
  ASSERT_TRUE(sim->walk(sim.subject, sim.at(sim.custodian)));
  EXPECT_EQ(sim.conclusion(3), "busy");
  EXPECT_TRUE(sim.await(EventKind::captured, 1));
}

TEST(SupportReplies, AnAdoptedPursuitThatEndsInACaptureKeepsItsCaptive) {
  EncounterWorld sim;
  sim.custodian = *sim->add_unit({.at = {22, 0, 0}, .facing = kWest, .profile = kCustodian});
  ASSERT_TRUE(sim->teleport(sim.subject, {12, 0, 0}));
  sim.add_units(8, {.speed = 0.5F});
  sim.step();
  sim.form({.at = Vec3{}, .support = {.at = SupportAt::accepted, .intent = SupportIntent::observe}});
  ASSERT_TRUE(sim.await(EventKind::captured, 4));
  sim.run(2);
  EXPECT_EQ(sim.conclusion(0), "completed");
  EXPECT_EQ(sim->unit(sim.custodian)->hunt, Hunt::holding);
}

TEST(SupportRequests, SkipACustodianThatWouldDeclineAndWaitOutAGrace) {
  EncounterWorld sim;
  sim.add_custodian({.role = Role::custodian}, {6, 0, 0});
  sim.add_custodian();
  sim.cage();
  ASSERT_TRUE(sim->set_grace(6));
  EXPECT_EQ(sim.conclusion(), "completed");
  EXPECT_EQ(sim.last(EventKind::support_requested).owner, sim.custodian);
  EXPECT_GE(sim.last(EventKind::support_requested).tick, 180);
}

TEST(Support, NeitherAJumpNorTheCornerOfTheCageIsAnEscape) {
  EncounterWorld sim;
  sim.add_custodian(kCustodian, {22, 0, 22});
  sim.add_units(4, {.shield = 3.4F});
  sim.form({.pattern = Pattern::cross4, .support = {.at = SupportAt::contained}});
  ASSERT_EQ(sim.verdict(), "contained");
  sim.reaches({3, 0, 3}, 1.5F);
  EXPECT_GT(apart(sim.at(sim.subject), {}), 2.1F);
  EXPECT_EQ(sim.count(EventKind::containment_open), 0);
  ASSERT_TRUE(sim->teleport(sim.subject, {0, 1, 0}));
  EXPECT_EQ(sim.conclusion(), "completed");
}

TEST(Support, AWrongRequestSaysWhy) {
  EncounterWorld sim;
  const auto fault = [&](FormDef def) {
    def.around = def.at ? Id{} : sim.subject;
    return sim->form(def).error().message;
  };
  EXPECT_THAT(fault({.support = {.gate = true}}), StartsWith("gate is true"));
  EXPECT_THAT(fault({.support = {.at = SupportAt::accepted, .concealed = true}}), StartsWith("concealed"));
  EXPECT_THAT(fault({.pattern = Pattern::wall, .support = kGate}), testing::HasSubstr("does not close"));
  EXPECT_THAT(fault({.at = Vec3{}, .support = kGate}), StartsWith("around"));
  EXPECT_THAT(fault({.support = {.marker = sim.subject}}), StartsWith("marker"));
  EXPECT_THAT(fault({.alternatives = {Pattern::ring}}), StartsWith("alternatives"));
}

}  // namespace
}  // namespace maniple::test
