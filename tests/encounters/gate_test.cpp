// The gate in a formation, and how the Custodian comes to it.
#include <algorithm>

#include "core/rollback_check.hpp"
#include "encounters/encounter_world.hpp"
#include "encounters/gate_geometry.hpp"

namespace maniple::test {
namespace {

constexpr const char* kAllGateEvents =
    "support_requested support_accepted staging_ready gate_opened gate_crossed gate_sealed support_ended "
    "captured";

SlotInfo slot_of(EncounterWorld& sim, Id unit) {
  const std::vector<SlotInfo> slots = sim.info().slots;
  return *std::ranges::find(slots, unit, &SlotInfo::who);
}

TEST(Gate, OneUnitStandsAsideForTheCustodianAndItsShieldComesBackLast) {
  EncounterWorld sim;
  sim.add_custodian();
  sim.add_units(6, {.shield = 2.2F});
  sim.form({.count = 6, .radius = 2.4F, .support = kGate});
  ASSERT_EQ(sim.verdict(), "contained");
  const std::vector<SlotInfo> shut = sim.info().slots;

  ASSERT_TRUE(sim.await(EventKind::gate_opened, 20));
  const Id unit = sim.last(EventKind::gate_opened).blocker;
  for (const SlotInfo& slot : shut) {
    EXPECT_EQ(apart(sim.at(slot.who), slot.at) > 0.8F, slot.who == unit);
    EXPECT_EQ(slot_of(sim, slot.who).shield, slot.who == unit ? 0 : 2.2F);
  }
  EXPECT_GT(sim.last(EventKind::gate_opened).width, 0.8F);
  EXPECT_GT(apart(sim.at(sim.custodian), {}), 2.4F);
  EXPECT_EQ(sim.answer(), "gate");

  ASSERT_TRUE(sim.await(EventKind::gate_crossed, 5));
  EXPECT_LT(apart(sim.at(sim.custodian), {}), 1.65F);
  while (slot_of(sim, unit).shield == 0 && sim.seconds() < 40) sim.step();
  const Vec3 home = std::ranges::find(shut, unit, &SlotInfo::who)->at;
  for (const Vec3 at : std::span(sim.track(unit)).last(8)) EXPECT_LT(apart(at, home), 0.121F);
  EXPECT_EQ(sim.verdict(0.2F), "contained");
  ASSERT_TRUE(sim.await(EventKind::captured, 5));
  EXPECT_EQ(sim.event_names(), kAllGateEvents);
}

TEST(Gate, APatternOfItsOwnSizeHasRoomForHer) {
  for (const Pattern pattern :
       {Pattern::ring, Pattern::cordon, Pattern::box_room, Pattern::escort_cage, Pattern::airlock}) {
    for (const bool track : {false, true}) {
      EncounterWorld sim;
      sim.add_custodian();
      sim.add_units(24);
      sim.form({.pattern = pattern, .support = kGate, .track = track});
      EXPECT_EQ(sim.verdict(), "contained") << name(pattern);
      EXPECT_EQ(sim.conclusion(), "completed") << name(pattern);
    }
  }
}

TEST(Gate, UnitsThatCannotComeDoNotEnlargeThePattern) {
  EncounterWorld sim({.boxes = {slab(-24, 24, -24, 24), slab(30, 40, -12, 12)}});
  sim.add_custodian();
  sim.add_units(8);
  sim.add_units(4, kCommanded, {35, 0, 0});
  sim.form({.support = kGate});
  EXPECT_EQ(sim.verdict(), "contained");
}

TEST(Gate, WithNoneSheComesToWhereATrackingFormationEndsUp) {
  EncounterWorld sim(field(60), {.profile = {.speed = 4}});
  Profile blind = kCustodian;
  blind.sight_range = 0;
  sim.add_custodian(blind, {0, 0, 9});
  sim.add_units(8, kCommanded, {-20, 0, 0});
  sim.form({.support = {.at = SupportAt::accepted}, .track = true});
  sim->walk(sim.subject, {58, 0, 0});
  EXPECT_EQ(sim.conclusion(), "completed");
  EXPECT_GT(sim.info().centre.x, 15);
  EXPECT_LT(apart(sim.at(sim.custodian), sim.info().centre), 6);
}

TEST(Gate, ARingWidensItsGapsWhenThereAreNoMoreUnits) {
  EncounterWorld sim;
  sim.add_custodian();
  sim.add_units(8);
  sim.form({.support = kGate});
  EXPECT_EQ(sim.verdict(), "contained");
  EXPECT_EQ(sim.conclusion(), "completed");
}

TEST(Gate, WorksInEachClosedPatternFromEachSide) {
  for (const Pattern pattern : {Pattern::cross4, Pattern::ring, Pattern::cordon, Pattern::box_room,
                                Pattern::escort_cage, Pattern::airlock}) {
    for (const Vec3 from : {kCustodianStart, Vec3{-3, 0, 17}, {1, 0, -20}}) {
      EncounterWorld sim;
      sim.add_custodian(kCustodian, from);
      sim.add_units(24, {.shield = pattern == Pattern::cross4 ? 3.4F : 0});
      sim.form({.pattern = pattern, .count = pattern == Pattern::cross4 ? 4 : 24, .support = kGate});
      sim.await(EventKind::captured, 30);
      EXPECT_EQ(sim.event_names(), kAllGateEvents)
          << name(pattern) << " from " << from.x << ": " << sim.conclusion(0);
    }
  }
}

TEST(Gate, IsNotPutWhereAWallIs) {
  EncounterWorld sim({.boxes = {slab(-24, 24, -24, 24), wall(3.6F, 4, -4, 4)}, .cell = 0.1F});
  sim.add_custodian(kCustodian, {18, 0, 0});
  sim.cage();
  EXPECT_EQ(sim.conclusion(), "completed");
  EXPECT_EQ(sim.count(EventKind::gate_sealed), 1);
}

TEST(Gate, AskedForAtAcceptanceWaitsForTheFormation) {
  EncounterWorld sim;
  sim.add_custodian(kCustodian, {8, 0, 3});
  sim.cage({.at = SupportAt::accepted, .gate = true}, {.speed = 2});
  EXPECT_EQ(sim.conclusion(), "completed");
  EXPECT_EQ(sim.last(EventKind::support_requested).tick, 1);
  EXPECT_GT(sim.last(EventKind::gate_opened).tick, sim.last(EventKind::formation_established).tick);
}

TEST(Gate, APlayerCanLeaveByIt) {
  EncounterWorld sim;
  Profile slow = kCustodian;
  slow.speed = 1.2F;
  sim.add_custodian(slow, {7, 0, 0});
  sim.cage();
  while (sim.answer() != "gate" && sim.seconds() < 20) sim.step();
  // The player walks out through the slot, and past the Custodian on the side away from the unit.
  sim.run(0.3F);
  const Vec3 aside = slot_of(sim, sim.state().encounters.gates.at(0).unit).at;
  sim.reaches({3.1F, 0, 0}, 0.75F);
  EXPECT_TRUE(sim.reaches({7, 0, aside.z > 0 ? -7.0F : 7.0F}, 3));
  EXPECT_EQ(sim.conclusion(), "escaped");
  EXPECT_EQ(sim.count(EventKind::gate_crossed), 0);
  EXPECT_EQ(sim.answer(), "subject_away");
  EXPECT_EQ(sim->unit(sim.custodian)->hunt, Hunt::pursuing);
}

TEST(Gate, StaysShutIfTheCustodianIsTooWideOrHasNoRoomInside) {
  for (const auto& [custodian_radius, ring_radius, count] : {std::tuple(0.9F, 2.8F, 14), {0.4F, 1.2F, 6}}) {
    EncounterWorld sim;
    Profile profile = kCustodian;
    profile.radius = custodian_radius;
    sim.add_custodian(profile);
    sim.add_units(count);
    sim.form({.count = count, .radius = ring_radius, .support = kGate});
    EXPECT_EQ(sim.conclusion(), "no_room");
    EXPECT_EQ(sim.count(EventKind::containment_open), 0);
  }
}

TEST(Gate, NeverOpensWhileItsUnitCannotMove) {
  EncounterWorld sim;
  sim.add_custodian();
  sim.cage();
  while (sim.answer() != "gate" && sim.seconds() < 20) sim.step();
  const Id unit = sim.state().encounters.gates.at(0).unit;
  const Vec3 stuck = sim.at(unit);
  ASSERT_TRUE(sim->set_mover(unit, Mover::host_collides));
  for (int tick = 0; tick < 400; ++tick) {
    ASSERT_TRUE(sim->report(unit, stuck));
    sim.step();
  }
  EXPECT_EQ(sim.conclusion(0), "blocked");
  EXPECT_EQ(sim.count(EventKind::gate_opened), 0);
}

TEST(Gate, AUnitThatCannotStandAsideCostsTheMissionButNotTheCage) {
  EncounterWorld sim;
  sim.add_custodian();
  sim.cage();
  while (sim.answer() != "gate" && sim.seconds() < 20) sim.step();
  const Vec3 aside = sim.state().encounters.gates.at(0).plan.aside;
  ASSERT_TRUE(sim->add_obstacle({.volume = {.at = aside, .length = 0.2F, .width = 0.2F}}));
  EXPECT_EQ(sim.conclusion(), "blocked");
  EXPECT_TRUE(sim.await(EventKind::containment_confirmed, 5));
}

TEST(Gate, ACustodianKnockedBehindAShieldLinesUpAgain) {
  EncounterWorld sim;
  sim.add_custodian(kCustodian, {18, 0, 0});
  sim.add_units(6, {.shield = 2.3F});
  sim.form({.count = 6, .radius = 2.4F, .support = kGate});
  ASSERT_TRUE(sim.await(EventKind::gate_opened, 20));
  const float away = sim.at(sim.last(EventKind::gate_opened).blocker).z > 0 ? -1 : 1;
  ASSERT_TRUE(sim->set_mover(sim.custodian, Mover::host_collides));
  ASSERT_TRUE(sim->report(sim.custodian, {2.2F, 0, 2.6F * away}));
  sim.step();
  ASSERT_TRUE(sim->set_mover(sim.custodian, Mover::simulated));
  EXPECT_EQ(sim.conclusion(), "completed");
}

TEST(Gate, APointIsInsideOnlyIfNoSlotsLieBetweenItAndTheCentre) {
  const auto formation_of = [](std::initializer_list<Vec3> slots) {
    Formation formation;
    formation.widest.height = 1.8F;
    for (const Vec3 slot : slots) formation.slots.push_back({.at = slot});
    return formation;
  };
  // Walls have pressed a ring together, and pushed one slot out behind the others.
  const Formation pressed = formation_of({{1, 0, 1}, {1, 0, -1}, {-1, 0, 1}, {-1, 0, -1}, {-3, 0, 0}});
  EXPECT_FALSE(is_inside_formation(pressed, {-2.6F, 0, 0.9F}));
  EXPECT_TRUE(is_inside_formation(pressed, {-0.5F, 0, 0.2F}));
  // The walls of a dead end do the rest.
  const Formation line = formation_of({{3, 0, -1}, {3, 0, 0}, {3, 0, 1}});
  EXPECT_TRUE(is_inside_formation(line, {2, 0, 1}));
  EXPECT_FALSE(is_inside_formation(line, {4, 0, 0}));
}

TEST(Gate, IsNotCrossedByPassingTheEndOfARowOfSlots) {
  EncounterWorld sim;
  sim.add_custodian(kCustodian, {12, 0, 0});
  const Id unit = sim.unit({0, 0, 12});
  // A drop along z = 1.2 has pressed the slots into a row beside the centre.
  Formation row;
  row.centre = {10, 0, 0};
  row.widest.height = 1.8F;
  row.slots = {{.at = {14, 0, -0.7F}}, {.at = {10, 0, -2}}, {.at = {6, 0, -0.7F}}};
  row.slots[0].who = unit;
  const auto has_crossed_at = [&](Vec3 at) {
    State state = sim.state();
    const Row custodian = state.registry.row(sim.custodian);
    state.bodies.positions[custodian] = at;
    return has_crossed(row, {.slot = 0, .out = {1, 0}}, state, custodian);
  };
  EXPECT_FALSE(has_crossed_at({13.3F, 0, 0.2F}));
  EXPECT_TRUE(has_crossed_at({12.5F, 0, -0.7F}));
}

TEST(Gate, DoesNotOpenForACustodianThatIsAlreadyInside) {
  EncounterWorld sim;
  sim.add_custodian();
  sim.cage();
  while (sim.answer() != "gate" && sim.seconds() < 20) sim.step();
  ASSERT_TRUE(sim->teleport(sim.custodian, {-1.2F, 0, 0}));
  EXPECT_EQ(sim.conclusion(), "completed");
  EXPECT_TRUE(sim.await(EventKind::containment_confirmed, 5));
  EXPECT_EQ(sim.count(EventKind::gate_opened), 0);
}

TEST(Gate, IsNotCrossedByATeleport) {
  EncounterWorld sim;
  sim.add_custodian();
  sim.cage();
  ASSERT_TRUE(sim.await(EventKind::gate_opened, 20));
  ASSERT_TRUE(sim->teleport(sim.custodian, {1.2F, 0, 0}));
  EXPECT_EQ(sim.conclusion(), "busy");
  EXPECT_EQ(sim.count(EventKind::gate_crossed), 0);
}

TEST(Gate, APlayerInTheGateEndsTheMissionAndTheCustodianPursues) {
  EncounterWorld sim;
  sim.add_custodian(kCustodian, {18, 0, 0});
  sim.cage();
  while (sim.answer() != "gate" && sim.seconds() < 20) sim.step();
  ASSERT_TRUE(sim->walk(sim.subject, {2.5F, 0, 0}));
  const float began = sim.seconds();
  EXPECT_EQ(sim.conclusion(), "blocked");
  EXPECT_LT(sim.seconds() - began, 8);
  EXPECT_TRUE(sim.await(EventKind::captured, 3));
  sim.run(13);
  EXPECT_EQ(sim.count(EventKind::gate_sealed) + sim.count(EventKind::gate_abandoned), 1);
}

TEST(Markers, TheCustodianStagesBehindTheArrowAndWalksInAlongIt) {
  EncounterWorld sim;
  sim.add_custodian();
  ASSERT_TRUE(sim->add_marker({.at = {0, 0, 6}}));
  const Id marker = *sim->add_marker({.at = {0, 0, -12}, .facing = {0, 0, 1}, .staging = true, .lead = 3});
  sim.cage({.at = SupportAt::established});
  ASSERT_TRUE(sim.await(EventKind::staging_ready, 20));
  EXPECT_EQ(sim.last(EventKind::support_requested).arrival, Arrival::marker);
  EXPECT_LT(apart(sim.at(sim.custodian), {0, 0, -15}), 0.13F);
  EXPECT_EQ(sim->spot(marker)->claimed_by, sim.custodian);
  const std::size_t staged = sim.track(sim.custodian).size();
  EXPECT_EQ(sim.conclusion(), "completed");
  for (const Vec3 at : std::span(sim.track(sim.custodian)).subspan(staged)) EXPECT_LT(std::abs(at.x), 0.2F);
  EXPECT_NEAR(sim.at(sim.custodian).z, -5.2F, 0.2F);
  EXPECT_FALSE(sim->spot(marker)->claimed_by);
}

TEST(Markers, OneThatCannotBeReachedReleasesTheFormationsHold) {
  EncounterWorld sim({.boxes = {slab(-24, 24, -24, 24), slab(30, 40, -5, 5)}});
  sim.add_custodian();
  sim.add_units(8);
  const Id marker = *sim->add_marker({.at = {35, 0, 0}});
  sim.form({.hold = 1, .support = {.at = SupportAt::established, .marker = marker}});
  EXPECT_EQ(sim.conclusion(), "blocked");
  EXPECT_EQ(sim.verdict(1.2F), "expired");
  EXPECT_TRUE(sim.await(EventKind::captured, 20))
      << "the Custodian goes where it was asked to, and sees the player";
}

class Concealment : public testing::Test {
 protected:
  /// The Custodian stands behind one wall, and the marker's staging place is behind another.
  Concealment() : sim({.boxes = {slab(-24, 24, -24, 24), wall(15, 16, 4, 12), wall(-2, 2, -9, -8)}}) {
    sim.add_custodian();
  }

  bool is_staged_unseen(const SpotDef& marker, bool concealed = true) {
    EXPECT_TRUE(sim->add_marker(marker));
    sim.cage({.at = SupportAt::contained, .gate = true, .concealed = concealed});
    EXPECT_EQ(sim.conclusion(), "completed");
    return sim.count(EventKind::staged_unseen) > 0;
  }

  EncounterWorld sim;
  SpotDef hidden = {.at = {2.5F, 0, -10}, .staging = true, .conceals = true};
};

TEST_F(Concealment, TheCustodianIsPlacedWhereNobodySees) {
  EXPECT_TRUE(is_staged_unseen(hidden));
  EXPECT_LT(apart(sim.last(EventKind::staged_unseen).destination, {0.5F, 0, -10}), 0.01F);
  EXPECT_LT(sim.last(EventKind::staging_ready).tick - sim.last(EventKind::support_requested).tick, 20);
  EXPECT_LT(apart(sim->unit(sim.custodian)->home, kCustodianStart), 0.01F);
}

TEST_F(Concealment, OnlyIfItWasAskedFor) { EXPECT_FALSE(is_staged_unseen(hidden, false)); }

TEST_F(Concealment, OnlyIfTheMarkerPermitsIt) {
  hidden.conceals = false;
  EXPECT_FALSE(is_staged_unseen(hidden));
}

TEST_F(Concealment, NotWhereAShoulderWouldShow) {
  hidden.at.x = 4.3F;
  EXPECT_FALSE(is_staged_unseen(hidden));
}

TEST_F(Concealment, NotInsideAWall) {
  hidden.at.z = -9.15F;
  EXPECT_FALSE(is_staged_unseen(hidden));
}

TEST_F(Concealment, NotInTheAir) {
  hidden.at.y = 0.8F;
  EXPECT_FALSE(is_staged_unseen(hidden));
}

TEST_F(Concealment, NotWhereTheFloorIsMissing) {
  ASSERT_TRUE(sim->add_marker(hidden));
  ASSERT_TRUE(sim->unload({{0.1F, -1, -10.4F}, {0.9F, 3, -9.6F}}));
  sim.cage({.at = SupportAt::contained, .gate = true, .concealed = true});
  EXPECT_EQ(sim.conclusion(), "not_loaded");
  EXPECT_EQ(sim.last(EventKind::support_requested).arrival, Arrival::concealed);
  EXPECT_EQ(sim.count(EventKind::staged_unseen), 0);
}

TEST_F(Concealment, NotOnAnotherBody) {
  ASSERT_TRUE(sim->add_unit({.at = {0.5F, 0, -10.85F}, .profile = {.operation = Operation::stationary}}));
  EXPECT_FALSE(is_staged_unseen(hidden));
}

TEST_F(Concealment, NotUnderACameraThatLooksOverTheWall) {
  ASSERT_TRUE(sim->set_camera(sim.subject, {.at = {0, 30, -6}, .facing = {0, -1, 0}, .field_of_view = 40}));
  EXPECT_FALSE(is_staged_unseen(hidden));
}

TEST_F(Concealment, NotIfTheCustodianWouldBeSeenToVanish) {
  ASSERT_TRUE(sim->set_camera(sim.subject, {.at = {18, 2, 0}, .facing = {0, 0, 1}, .field_of_view = 60}));
  EXPECT_FALSE(is_staged_unseen(hidden));
}

TEST_F(Concealment, InTheOpenIfTheCameraLooksAway) {
  hidden.at = {10, 0, -10};
  ASSERT_TRUE(sim->set_camera(sim.subject, {.at = {0, 2, 0}, .facing = kWest}));
  EXPECT_TRUE(is_staged_unseen(hidden));
}

TEST(Encounters, RollBackExactly) {
  Level level = field(24).level();
  const WorldDef def = {.terrain = &level};
  World world(def);
  const Id player = *world.add_player({});
  for (int i = 0; i < 6; ++i)
    ASSERT_TRUE(world.add_unit({.at = {-9, 0, static_cast<float>(i - 3)}, .profile = {.shield = 2.2F}}));
  ASSERT_TRUE(world.add_unit({.at = kCustodianStart, .profile = kCustodian, .identity = "warden"}));
  ASSERT_TRUE(world.add_marker({.at = {9, 0, 0}, .facing = kWest, .staging = true}));
  ASSERT_TRUE(world.add_marker({.at = {-20, 0, 20}, .wake = true, .identity = "bed"}));
  ASSERT_TRUE(world.form({.around = player, .count = 6, .support = kGate}));
  const Script script = [&](World& played) {
    if (played.tick() == 450) {
      EXPECT_TRUE(played.wake(player));
    }
    if (played.tick() == 100) {
      EXPECT_TRUE(played.lock(player, {.seconds = 3}));
    }
  };
  expect_exact_rollbacks(world, def, script, 23, 500);
}

}  // namespace
}  // namespace maniple::test
