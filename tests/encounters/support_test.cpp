// The broker, the seam, and the Custodian who is shipped behind it.
#include "encounters/arena.hpp"

namespace maniple::test {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

std::vector<std::string_view> hunts(const Arena& arena) {
  std::vector<std::string_view> names;
  for (const Event& event : arena.heard(EventKind::hunt_changed)) names.push_back(name(event.hunt));
  return names;
}

TEST(Broker, AFormationAsksOnceAtItsMoment) {
  for (const auto& [moment, kind] : {std::pair(SupportAt::accepted, EventKind::formation_accepted),
                                     {SupportAt::established, EventKind::formation_established},
                                     {SupportAt::contained, EventKind::containment_confirmed}}) {
    Arena arena;
    arena.custodian();
    arena.cage({.at = moment});
    arena.run(20);
    ASSERT_EQ(arena.count(EventKind::support_requested), 1);
    EXPECT_EQ(arena.last(EventKind::support_requested).tick, arena.heard(kind).front().tick);
    EXPECT_EQ(arena.conclusion(), "completed");
  }
}

TEST(Broker, ACageThatLeaksNeverAsksAtContainment) {
  Arena arena;
  arena.custodian();
  arena.muster(6);
  arena.form({.count = 6, .radius = 4, .support = kGate});
  arena.run(10);
  EXPECT_EQ(arena.story(), "");
}

TEST(Broker, TwoFormationsDoNotBothDispatchWithinTheWindow) {
  Arena arena;
  arena.custodian(kCustodian, {9, 0, 0});
  arena.custodian(kCustodian, {20, 0, -20});
  arena.muster(12);
  const FormDef def = {
      .pattern = Pattern::wall, .count = 3, .support = {.at = SupportAt::accepted, .window = 3}};
  const Id first = arena.form(def);
  arena.form({.count = 3, .radius = 6, .support = def.support});
  arena.step();
  ASSERT_TRUE(arena->release(first));
  arena.form(def);
  arena.run(3);
  EXPECT_EQ(arena.count(EventKind::support_requested), 1);
  EXPECT_EQ(arena.count(EventKind::support_refused), 2);
  arena.form({.count = 3, .radius = 8, .support = def.support});
  arena.step();
  EXPECT_EQ(arena.count(EventKind::support_requested), 2);
}

TEST(Broker, WithNobodyAvailableTheFormationCarriesOn) {
  Arena arena;
  arena.move(arena.custodian({.speed = 0.5F, .role = Role::custodian}), {.to = {20, 0, -20}});
  arena.custodian(kCustodian, {-20, 0, 20});
  ASSERT_TRUE(arena->unload({{-22, -5, 18}, {-18, 5, 22}}));
  arena.cage();
  EXPECT_EQ(arena.conclusion(), "no_custodian");
  arena.run(3);
  EXPECT_EQ(arena.answer(), "contained");
  EXPECT_EQ(arena.encounter_leases(), 0);
}

TEST(Broker, NoFormationSummonsHer) {
  Arena arena;
  arena.custodian();
  arena.muster(3);
  arena.form({.count = 4});
  EXPECT_EQ(arena.verdict(), "too_few");
}

TEST(Broker, AFormationDoesNotExpireWhileSheIsComing) {
  Arena arena;
  arena.custodian();
  arena.muster(14);
  arena.form({.count = 14, .radius = 2.8F, .hold = 2, .support = kGate});
  EXPECT_EQ(arena.conclusion(), "completed");
  EXPECT_FALSE(arena.await(EventKind::formation_released, 1.8F));
  EXPECT_TRUE(arena.await(EventKind::formation_released, 0.4F));
}

TEST(Seam, AGamesOwnCharacterIsAskedAndLedButNeverHunts) {
  Arena arena;
  arena.custodian(kPuppet);
  arena.cage({.at = SupportAt::contained, .intent = SupportIntent::observe, .gate = true});
  ASSERT_TRUE(arena.await(EventKind::support_requested, 10));
  const Event request = arena.last(EventKind::support_requested);
  EXPECT_EQ(request.target, arena.subject);
  EXPECT_EQ(request.owner, arena.her);
  EXPECT_EQ(request.intent, SupportIntent::observe);
  EXPECT_EQ(request.arrival, Arrival::gate);
  arena.run(1);
  EXPECT_EQ(arena.walked(arena.her), 0);
  EXPECT_TRUE(arena->answer(request.request(), Reply::accepted));
  EXPECT_FALSE(arena->answer(request.request(), Reply::declined));
  EXPECT_EQ(arena.conclusion(), "completed");
  arena.run(15);
  EXPECT_THAT(hunts(arena), ElementsAre());
}

TEST(Seam, SheMayDeclineSayNothingOrBeOrderedAway) {
  for (const std::string expected : {"declined", "timed_out", "busy"}) {
    Arena arena;
    arena.custodian(kPuppet);
    arena.cage();
    ASSERT_TRUE(arena.await(EventKind::support_requested, 10));
    if (expected != "timed_out")
      arena->answer(arena.last(EventKind::support_requested).request(),
                    expected == "busy" ? Reply::accepted : Reply::declined);
    arena.run(1);
    const Serial own = expected == "busy" ? arena.move(arena.her, {.to = {20, 0, -20}}) : 0;
    EXPECT_EQ(arena.conclusion(1.2F), expected);
    EXPECT_TRUE(own == 0 || arena.finish(own, 12) == "arrived");
    EXPECT_EQ(arena.answer(), "contained");
  }
}

TEST(Broker, AnOrderToHerEndsTheMissionWheneverItComes) {
  for (const bool pursues_already : {false, true}) {
    for (const float after : {0.0F, 0.1F, 1.0F}) {
      Arena arena;
      Profile slow = kCustodian;
      slow.speed = slow.roam_speed = 1;
      slow.field_of_view = pursues_already ? 360 : slow.field_of_view;
      arena.custodian(slow, {17, 0, 0});
      arena.cage();
      ASSERT_TRUE(arena.await(EventKind::support_requested, 10));
      ASSERT_EQ(arena->unit(arena.her)->hunt != Hunt::none, pursues_already);
      arena.run(after);
      const Serial order = arena.move(arena.her, {.to = {-6, 0, 6}});
      EXPECT_EQ(arena.conclusion(0.2F), "busy");
      EXPECT_EQ(arena.finish(order, 30), "arrived");
    }
  }
}

TEST(Seam, AnAnswerFromBeforeARollbackIsStaleAndTheRequestComesAgain) {
  Arena arena;
  arena.custodian(kPuppet);
  arena.cage();
  ASSERT_TRUE(arena.await(EventKind::support_requested, 10));
  const Request old = arena.last(EventKind::support_requested).request();
  Snapshot snapshot;
  arena->snapshot(snapshot);
  ASSERT_TRUE(arena->restore(snapshot));
  EXPECT_FALSE(arena->answer(old, Reply::accepted));
  arena.step();
  EXPECT_EQ(arena.last(EventKind::support_requested).serial, old.serial);
  EXPECT_TRUE(arena->answer(arena.last(EventKind::support_requested).request(), Reply::accepted));
}

TEST(Seam, APursuitInHandIsAdoptedAndNotStartedAgain) {
  for (const bool gate : {false, true}) {
    Arena arena;
    Profile slow = kCustodian;
    slow.speed = 1.5F;
    arena.her = *arena->add_unit({.at = {17, 0, 0}, .facing = kWest, .profile = slow});
    ASSERT_TRUE(arena->add_marker({.at = {0, 0, 12}, .staging = true}));
    arena.step();
    const Serial pursuit = arena.last(EventKind::move_started).serial;
    arena.cage({.at = SupportAt::contained, .gate = gate});
    ASSERT_TRUE(arena.await(EventKind::support_accepted, 5));
    EXPECT_EQ(arena.last(EventKind::support_accepted).reply, Reply::adopted);
    arena.run(1);
    EXPECT_FALSE(arena.ending(pursuit));
    EXPECT_EQ(arena.conclusion(), "completed");
    EXPECT_EQ(arena.count(EventKind::gate_sealed), gate ? 1 : 0);
    for (const Vec3 at : arena.track(arena.her)) ASSERT_LT(at.z, 3);
  }
}

TEST(Custodian, StalksThenPursuesAttacksAndCaptures) {
  Arena arena(field(24), {.facing = kWest});
  arena.her = *arena->add_unit({.at = {18, 0, 0}, .facing = kWest, .profile = kCustodian});
  arena.run(2);
  EXPECT_NEAR(arena.speed(arena.her), 2.2F, 0.05F);
  ASSERT_TRUE(arena.await(EventKind::captured, 10));
  EXPECT_THAT(hunts(arena), ElementsAre("stalking", "pursuing", "attacking", "holding"));
  EXPECT_LT(apart(arena.at(arena.her), arena.at(arena.subject)), 1.4F);
  EXPECT_EQ(arena->body(arena.subject)->controls, Controls{});
  EXPECT_FALSE(arena.reaches({-5, 0, 0}, 2.5F));
  EXPECT_TRUE(arena.reaches({-5, 0, 0}, 2.5F));
  EXPECT_EQ(arena.count(EventKind::captured), 1);
}

TEST(Custodian, RunsAtOnceAtOneWhoFacesHer) {
  Arena arena;
  arena.her = *arena->add_unit({.at = {18, 0, 0}, .facing = kWest, .profile = kCustodian});
  arena.run(1);
  EXPECT_THAT(hunts(arena), ElementsAre("pursuing"));
}

TEST(Custodian, AnAttackCanBeDodged) {
  Arena arena(field(24), {.profile = {.radius = 0.35F, .speed = 9}});
  arena.her = *arena->add_unit({.at = {6, 0, 0}, .facing = kWest, .profile = kCustodian});
  while (arena->unit(arena.her)->hunt != Hunt::attacking && arena.seconds() < 5) arena.step();
  EXPECT_TRUE(arena.reaches({-20, 0, 0}, 3));
  EXPECT_THAT(hunts(arena), ElementsAre("pursuing", "attacking", "pursuing"));
}

TEST(Custodian, KeepsHerEyesOnOneWhoCirclesHerAtArmsLength) {
  Arena arena(field(24), {.profile = {.radius = 0.35F, .speed = 3}});
  Profile patient = kCustodian;
  patient.attack_time = 60;
  arena.her = *arena->add_unit({.at = {3, 0, 0}, .facing = kWest, .profile = patient});
  arena.run(1);
  for (int tick = 0; tick < 120; ++tick) {
    const Vec3 at = arena.at(arena.subject);
    const Vec3 hers = arena.at(arena.her);
    ASSERT_TRUE(arena->walk(arena.subject, {hers.x - 3 * (hers.z - at.z), 0, hers.z + 3 * (hers.x - at.x)}));
    arena.step();
  }
  EXPECT_GT(arena.walked(arena.subject), 4);
  EXPECT_EQ(arena.count(EventKind::sight_lost), 0);
}

TEST(Custodian, ARequestIsNoEvidence) {
  Arena arena;
  Profile blind = kCustodian;
  blind.sight_range = 0;
  arena.custodian(blind);
  arena.cage();
  EXPECT_EQ(arena.conclusion(), "completed");
  arena.run(20);
  EXPECT_EQ(arena.count(EventKind::captured), 0);
  EXPECT_TRUE(arena->unit(arena.her)->sightings.empty());
}

TEST(Custodian, DoesNotReachThroughAShield) {
  Arena arena;
  arena.custodian();
  arena.muster(4, {.shield = 3.4F});
  arena.form({.pattern = Pattern::cross4, .support = {.at = SupportAt::contained}});
  ASSERT_EQ(arena.conclusion(), "completed");
  ASSERT_TRUE(arena->teleport(arena.subject, {1.5F, 0, 0.9F}));
  ASSERT_TRUE(arena->teleport(arena.her, {2.45F, 0, 0.9F}));
  EXPECT_FALSE(arena.await(EventKind::captured, 2));
  ASSERT_TRUE(arena->release(arena.formation));
  EXPECT_TRUE(arena.await(EventKind::captured, 8));
}

TEST(Custodian, AskedOnlyToObserveSheWaitsBeforeSheStrikes) {
  Arena arena;
  arena.custodian();
  arena.cage({.at = SupportAt::contained, .intent = SupportIntent::observe, .gate = true});
  ASSERT_EQ(arena.conclusion(), "completed");
  EXPECT_FALSE(arena.await(EventKind::captured, 9.5F));
  EXPECT_TRUE(arena.await(EventKind::captured, 3));
}

TEST(Custodian, OfTwoOnlyOneCapturesAndHerHoldEnds) {
  Arena arena;
  for (const float x : {5.0F, -5.0F})
    ASSERT_TRUE(arena->add_unit({.at = {x, 0, 0}, .facing = {-x, 0, 0}, .profile = kCustodian}));
  ASSERT_TRUE(arena.await(EventKind::captured, 5));
  const Id captor = arena.last(EventKind::captured).who;
  ASSERT_TRUE(arena->set_grace(0.5F));
  arena.run(2.8F);
  EXPECT_EQ(arena.count(EventKind::captured), 1);
  EXPECT_EQ(arena->unit(captor)->hunt, Hunt::holding);
  arena.run(0.4F);
  EXPECT_EQ(arena->unit(captor)->hunt, Hunt::none);
}

TEST(Custodian, IsNotLedPastAPlayerWithinHerReach) {
  Arena arena;
  arena.custodian(kCustodian, {7, 0, 0});
  arena.cage({.at = SupportAt::accepted, .gate = true}, {.speed = 0.5F});
  arena.run(2);
  ASSERT_TRUE(arena->walk(arena.subject, arena.at(arena.her)));
  EXPECT_EQ(arena.conclusion(3), "busy");
  EXPECT_TRUE(arena.await(EventKind::captured, 1));
}

TEST(Seam, AnAdoptedPursuitThatEndsInACaptureKeepsItsCaptive) {
  Arena arena;
  arena.her = *arena->add_unit({.at = {22, 0, 0}, .facing = kWest, .profile = kCustodian});
  ASSERT_TRUE(arena->teleport(arena.subject, {12, 0, 0}));
  arena.muster(8, {.speed = 0.5F});
  arena.step();
  arena.form({.at = Vec3{}, .support = {.at = SupportAt::accepted, .intent = SupportIntent::observe}});
  ASSERT_TRUE(arena.await(EventKind::captured, 4));
  arena.run(2);
  EXPECT_EQ(arena.conclusion(0), "completed");
  EXPECT_EQ(arena->unit(arena.her)->hunt, Hunt::holding);
}

TEST(Broker, PassesOverOneWhoWouldDeclineAndWaitsOutAGrace) {
  Arena arena;
  arena.custodian({.role = Role::custodian}, {6, 0, 0});
  arena.custodian();
  arena.cage();
  ASSERT_TRUE(arena->set_grace(6));
  EXPECT_EQ(arena.conclusion(), "completed");
  EXPECT_EQ(arena.last(EventKind::support_requested).owner, arena.her);
  EXPECT_GE(arena.last(EventKind::support_requested).tick, 180);
}

TEST(Support, NeitherAJumpNorTheCornerOfTheCageIsAnEscape) {
  Arena arena;
  arena.custodian(kCustodian, {22, 0, 22});
  arena.muster(4, {.shield = 3.4F});
  arena.form({.pattern = Pattern::cross4, .support = {.at = SupportAt::contained}});
  ASSERT_EQ(arena.verdict(), "contained");
  arena.reaches({3, 0, 3}, 1.5F);
  EXPECT_GT(apart(arena.at(arena.subject), {}), 2.1F);
  EXPECT_EQ(arena.count(EventKind::containment_open), 0);
  ASSERT_TRUE(arena->teleport(arena.subject, {0, 1, 0}));
  EXPECT_EQ(arena.conclusion(), "completed");
}

TEST(Support, AWrongRequestSaysWhy) {
  Arena arena;
  const auto fault = [&](FormDef def) {
    def.around = def.at ? Id{} : arena.subject;
    return arena->form(def).error().message;
  };
  EXPECT_THAT(fault({.support = {.gate = true}}), StartsWith("gate is true"));
  EXPECT_THAT(fault({.support = {.at = SupportAt::accepted, .concealed = true}}), StartsWith("concealed"));
  EXPECT_THAT(fault({.pattern = Pattern::wall, .support = kGate}), testing::HasSubstr("does not close"));
  EXPECT_THAT(fault({.at = Vec3{}, .support = kGate}), StartsWith("around"));
  EXPECT_THAT(fault({.support = {.marker = arena.subject}}), StartsWith("marker"));
  EXPECT_THAT(fault({.alternatives = {Pattern::ring}}), StartsWith("alternatives"));
}

}  // namespace
}  // namespace maniple::test
