// The physical gate, and the ways by which she comes to it.
#include <algorithm>

#include "core/timeline.hpp"
#include "encounters/arena.hpp"
#include "encounters/gate_geometry.hpp"

namespace maniple::test {
namespace {

constexpr const char* kWholeStory =
    "support_requested support_accepted staging_ready gate_opened gate_crossed gate_sealed support_ended "
    "captured";

SlotInfo slot_of(Arena& arena, Id unit) {
  const std::vector<SlotInfo> slots = arena.info().slots;
  return *std::ranges::find(slots, unit, &SlotInfo::who);
}

TEST(Gate, OneUnitStandsAsideSheWalksInAndItsShieldComesBackLast) {
  Arena arena;
  arena.custodian();
  arena.muster(6, {.shield = 2.2F});
  arena.form({.count = 6, .radius = 2.4F, .support = kGate});
  ASSERT_EQ(arena.verdict(), "contained");
  const std::vector<SlotInfo> shut = arena.info().slots;

  ASSERT_TRUE(arena.await(EventKind::gate_opened, 20));
  const Id unit = arena.last(EventKind::gate_opened).blocker;
  for (const SlotInfo& slot : shut) {
    EXPECT_EQ(apart(arena.at(slot.who), slot.at) > 0.8F, slot.who == unit);
    EXPECT_EQ(slot_of(arena, slot.who).shield, slot.who == unit ? 0 : 2.2F);
  }
  EXPECT_GT(arena.last(EventKind::gate_opened).width, 0.8F);
  EXPECT_GT(apart(arena.at(arena.her), {}), 2.4F);
  EXPECT_EQ(arena.answer(), "gate");

  ASSERT_TRUE(arena.await(EventKind::gate_crossed, 5));
  EXPECT_LT(apart(arena.at(arena.her), {}), 1.65F);
  while (slot_of(arena, unit).shield == 0 && arena.seconds() < 40) arena.step();
  const Vec3 home = std::ranges::find(shut, unit, &SlotInfo::who)->at;
  for (const Vec3 at : std::span(arena.track(unit)).last(8)) EXPECT_LT(apart(at, home), 0.121F);
  EXPECT_EQ(arena.verdict(0.2F), "contained");
  ASSERT_TRUE(arena.await(EventKind::captured, 5));
  EXPECT_EQ(arena.story(), kWholeStory);
}

TEST(Gate, WorksInEachClosedPatternFromEachSide) {
  for (const Pattern pattern : {Pattern::cross4, Pattern::ring, Pattern::cordon, Pattern::box_room,
                                Pattern::escort_cage, Pattern::airlock}) {
    for (const Vec3 from : {kHerPlace, Vec3{-3, 0, 17}, {1, 0, -20}}) {
      Arena arena;
      arena.custodian(kCustodian, from);
      arena.muster(24, {.shield = pattern == Pattern::cross4 ? 3.4F : 0});
      arena.form({.pattern = pattern, .count = pattern == Pattern::cross4 ? 4 : 24, .support = kGate});
      arena.await(EventKind::captured, 30);
      EXPECT_EQ(arena.story(), kWholeStory)
          << name(pattern) << " from " << from.x << ": " << arena.conclusion(0);
    }
  }
}

TEST(Gate, IsNotPutWhereAWallIs) {
  Arena arena({.boxes = {slab(-24, 24, -24, 24), wall(3.6F, 4, -4, 4)}, .cell = 0.1F});
  arena.custodian(kCustodian, {18, 0, 0});
  arena.cage();
  EXPECT_EQ(arena.conclusion(), "completed");
  EXPECT_EQ(arena.count(EventKind::gate_sealed), 1);
}

TEST(Gate, AskedForAtAcceptanceWaitsForTheFormation) {
  Arena arena;
  arena.custodian(kCustodian, {8, 0, 3});
  arena.cage({.at = SupportAt::accepted, .gate = true}, {.speed = 2});
  EXPECT_EQ(arena.conclusion(), "completed");
  EXPECT_EQ(arena.last(EventKind::support_requested).tick, 1);
  EXPECT_GT(arena.last(EventKind::gate_opened).tick, arena.last(EventKind::formation_established).tick);
}

TEST(Gate, APlayerCanLeaveByIt) {
  Arena arena;
  Profile slow = kCustodian;
  slow.speed = 1.2F;
  arena.custodian(slow, {7, 0, 0});
  arena.cage();
  while (arena.answer() != "gate" && arena.seconds() < 20) arena.step();
  // Out through the slot, and past her on the side away from the unit.
  arena.run(0.3F);
  const Vec3 aside = slot_of(arena, arena.state().encounters.gates.at(0).unit).at;
  arena.reaches({3.1F, 0, 0}, 0.75F);
  EXPECT_TRUE(arena.reaches({7, 0, aside.z > 0 ? -7.0F : 7.0F}, 3));
  EXPECT_EQ(arena.conclusion(), "escaped");
  EXPECT_EQ(arena.count(EventKind::gate_crossed), 0);
  EXPECT_EQ(arena.answer(), "subject_away");
  EXPECT_EQ(arena->unit(arena.her)->hunt, Hunt::pursuing);
}

TEST(Gate, StaysShutForOneWhoIsTooWideOrHasNoRoomInside) {
  for (const auto& [her_radius, ring_radius, count] : {std::tuple(0.9F, 2.8F, 14), {0.4F, 1.2F, 6}}) {
    Arena arena;
    Profile profile = kCustodian;
    profile.radius = her_radius;
    arena.custodian(profile);
    arena.muster(count);
    arena.form({.count = count, .radius = ring_radius, .support = kGate});
    EXPECT_EQ(arena.conclusion(), "no_room");
    EXPECT_EQ(arena.count(EventKind::containment_open), 0);
  }
}

TEST(Gate, NoTimeOpensItWhileItsUnitCannotMove) {
  Arena arena;
  arena.custodian();
  arena.cage();
  while (arena.answer() != "gate" && arena.seconds() < 20) arena.step();
  const Id unit = arena.state().encounters.gates.at(0).unit;
  const Vec3 stuck = arena.at(unit);
  ASSERT_TRUE(arena->set_mover(unit, Mover::host_collides));
  for (int tick = 0; tick < 400; ++tick) {
    ASSERT_TRUE(arena->report(unit, stuck));
    arena.step();
  }
  EXPECT_EQ(arena.conclusion(0), "blocked");
  EXPECT_EQ(arena.count(EventKind::gate_opened), 0);
}

TEST(Gate, AUnitThatCannotStandAsideCostsTheMissionButNotTheCage) {
  Arena arena;
  arena.custodian();
  arena.cage();
  while (arena.answer() != "gate" && arena.seconds() < 20) arena.step();
  const Vec3 aside = arena.state().encounters.gates.at(0).plan.aside;
  ASSERT_TRUE(arena->add_obstacle({.volume = {.at = aside, .length = 0.2F, .width = 0.2F}}));
  EXPECT_EQ(arena.conclusion(), "blocked");
  EXPECT_TRUE(arena.await(EventKind::containment_confirmed, 5));
}

TEST(Gate, KnockedBehindAShieldSheLinesUpAgain) {
  Arena arena;
  arena.custodian(kCustodian, {18, 0, 0});
  arena.muster(6, {.shield = 2.3F});
  arena.form({.count = 6, .radius = 2.4F, .support = kGate});
  ASSERT_TRUE(arena.await(EventKind::gate_opened, 20));
  const float away = arena.at(arena.last(EventKind::gate_opened).blocker).z > 0 ? -1 : 1;
  ASSERT_TRUE(arena->set_mover(arena.her, Mover::host_collides));
  ASSERT_TRUE(arena->report(arena.her, {2.2F, 0, 2.6F * away}));
  arena.step();
  ASSERT_TRUE(arena->set_mover(arena.her, Mover::simulated));
  EXPECT_EQ(arena.conclusion(), "completed");
}

TEST(Gate, LeadsInsideOnlyIfTheSlotsAreNotStillBetweenHerAndTheCentre) {
  const auto formation_of = [](std::initializer_list<Vec3> slots) {
    Formation formation;
    formation.widest.height = 1.8F;
    for (const Vec3 slot : slots) formation.slots.push_back({.at = slot});
    return formation;
  };
  // Walls have pressed a ring together, and pushed one slot out behind the others.
  const Formation pressed = formation_of({{1, 0, 1}, {1, 0, -1}, {-1, 0, 1}, {-1, 0, -1}, {-3, 0, 0}});
  EXPECT_FALSE(is_within(pressed, {-2.6F, 0, 0.9F}));
  EXPECT_TRUE(is_within(pressed, {-0.5F, 0, 0.2F}));
  // The walls of a dead end do the rest.
  const Formation line = formation_of({{3, 0, -1}, {3, 0, 0}, {3, 0, 1}});
  EXPECT_TRUE(is_within(line, {2, 0, 1}));
  EXPECT_FALSE(is_within(line, {4, 0, 0}));
}

TEST(Gate, IsNotCrossedByPassingTheEndOfARowOfSlots) {
  Arena arena;
  arena.custodian(kCustodian, {12, 0, 0});
  const Id unit = arena.unit({0, 0, 12});
  // A drop along z = 1.2 has pressed the slots into a row beside the centre.
  Formation row;
  row.centre = {10, 0, 0};
  row.widest.height = 1.8F;
  row.slots = {{.at = {14, 0, -0.7F}}, {.at = {10, 0, -2}}, {.at = {6, 0, -0.7F}}};
  row.slots[0].who = unit;
  const auto has_crossed_at = [&](Vec3 at) {
    State state = arena.state();
    const Row her = state.registry.row(arena.her);
    state.bodies.positions[her] = at;
    return has_crossed(row, {.slot = 0, .out = {1, 0}}, state, her);
  };
  EXPECT_FALSE(has_crossed_at({13.3F, 0, 0.2F}));
  EXPECT_TRUE(has_crossed_at({12.5F, 0, -0.7F}));
}

TEST(Gate, DoesNotOpenForOneWhoIsInsideAlready) {
  Arena arena;
  arena.custodian();
  arena.cage();
  while (arena.answer() != "gate" && arena.seconds() < 20) arena.step();
  ASSERT_TRUE(arena->teleport(arena.her, {-1.2F, 0, 0}));
  EXPECT_EQ(arena.conclusion(), "completed");
  EXPECT_TRUE(arena.await(EventKind::containment_confirmed, 5));
  EXPECT_EQ(arena.count(EventKind::gate_opened), 0);
}

TEST(Gate, IsNotCrossedByATeleport) {
  Arena arena;
  arena.custodian();
  arena.cage();
  ASSERT_TRUE(arena.await(EventKind::gate_opened, 20));
  ASSERT_TRUE(arena->teleport(arena.her, {1.2F, 0, 0}));
  EXPECT_EQ(arena.conclusion(), "busy");
  EXPECT_EQ(arena.count(EventKind::gate_crossed), 0);
}

TEST(Gate, APlayerInTheDoorwayEndsItAndSheFallsBackToPursuit) {
  Arena arena;
  arena.custodian(kCustodian, {18, 0, 0});
  arena.cage();
  while (arena.answer() != "gate" && arena.seconds() < 20) arena.step();
  ASSERT_TRUE(arena->walk(arena.subject, {2.5F, 0, 0}));
  const float began = arena.seconds();
  EXPECT_EQ(arena.conclusion(), "blocked");
  EXPECT_LT(arena.seconds() - began, 8);
  EXPECT_TRUE(arena.await(EventKind::captured, 3));
  arena.run(13);
  EXPECT_EQ(arena.count(EventKind::gate_sealed) + arena.count(EventKind::gate_abandoned), 1);
}

TEST(Markers, SheStagesBehindTheArrowAndWalksInAlongIt) {
  Arena arena;
  arena.custodian();
  ASSERT_TRUE(arena->add_marker({.at = {0, 0, 6}}));
  const Id marker = *arena->add_marker({.at = {0, 0, -12}, .facing = {0, 0, 1}, .staging = true, .lead = 3});
  arena.cage({.at = SupportAt::established});
  ASSERT_TRUE(arena.await(EventKind::staging_ready, 20));
  EXPECT_EQ(arena.last(EventKind::support_requested).arrival, Arrival::marker);
  EXPECT_LT(apart(arena.at(arena.her), {0, 0, -15}), 0.13F);
  EXPECT_EQ(arena->spot(marker)->claimed_by, arena.her);
  const std::size_t staged = arena.track(arena.her).size();
  EXPECT_EQ(arena.conclusion(), "completed");
  for (const Vec3 at : std::span(arena.track(arena.her)).subspan(staged)) EXPECT_LT(std::abs(at.x), 0.2F);
  EXPECT_NEAR(arena.at(arena.her).z, -5.2F, 0.2F);
  EXPECT_FALSE(arena->spot(marker)->claimed_by);
}

TEST(Markers, OneThatCannotBeReachedReleasesTheFormationsHold) {
  Arena arena({.boxes = {slab(-24, 24, -24, 24), slab(30, 40, -5, 5)}});
  arena.custodian();
  arena.muster(8);
  const Id marker = *arena->add_marker({.at = {35, 0, 0}});
  arena.form({.hold = 1, .support = {.at = SupportAt::established, .marker = marker}});
  EXPECT_EQ(arena.conclusion(), "blocked");
  EXPECT_EQ(arena.verdict(1.2F), "expired");
  EXPECT_TRUE(arena.await(EventKind::captured, 20))
      << "she looks where she was asked to, and sees for herself";
}

class Concealment : public testing::Test {
 protected:
  /// She stands behind one wall, and the marker's staging place behind another.
  Concealment() : arena({.boxes = {slab(-24, 24, -24, 24), wall(15, 16, 4, 12), wall(-2, 2, -9, -8)}}) {
    arena.custodian();
  }

  bool is_staged_unseen(const SpotDef& marker, bool concealed = true) {
    EXPECT_TRUE(arena->add_marker(marker));
    arena.cage({.at = SupportAt::contained, .gate = true, .concealed = concealed});
    EXPECT_EQ(arena.conclusion(), "completed");
    return arena.count(EventKind::staged_unseen) > 0;
  }

  Arena arena;
  SpotDef hidden = {.at = {2.5F, 0, -10}, .staging = true, .conceals = true};
};

TEST_F(Concealment, SheIsPutWhereNobodySees) {
  EXPECT_TRUE(is_staged_unseen(hidden));
  EXPECT_LT(apart(arena.last(EventKind::staged_unseen).destination, {0.5F, 0, -10}), 0.01F);
  EXPECT_LT(arena.last(EventKind::staging_ready).tick - arena.last(EventKind::support_requested).tick, 20);
  EXPECT_LT(apart(arena->unit(arena.her)->home, kHerPlace), 0.01F);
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
  ASSERT_TRUE(arena->add_marker(hidden));
  ASSERT_TRUE(arena->unload({{0.1F, -1, -10.4F}, {0.9F, 3, -9.6F}}));
  arena.cage({.at = SupportAt::contained, .gate = true, .concealed = true});
  EXPECT_EQ(arena.conclusion(), "not_loaded");
  EXPECT_EQ(arena.last(EventKind::support_requested).arrival, Arrival::concealed);
  EXPECT_EQ(arena.count(EventKind::staged_unseen), 0);
}

TEST_F(Concealment, NotOnAnotherBody) {
  ASSERT_TRUE(arena->add_unit({.at = {0.5F, 0, -10.85F}, .profile = {.operation = Operation::stationary}}));
  EXPECT_FALSE(is_staged_unseen(hidden));
}

TEST_F(Concealment, NotUnderACameraThatLooksOverTheWall) {
  ASSERT_TRUE(
      arena->set_camera(arena.subject, {.at = {0, 30, -6}, .facing = {0, -1, 0}, .field_of_view = 40}));
  EXPECT_FALSE(is_staged_unseen(hidden));
}

TEST_F(Concealment, NotIfSheWouldBeSeenToVanish) {
  ASSERT_TRUE(arena->set_camera(arena.subject, {.at = {18, 2, 0}, .facing = {0, 0, 1}, .field_of_view = 60}));
  EXPECT_FALSE(is_staged_unseen(hidden));
}

TEST_F(Concealment, InTheOpenIfTheCameraLooksAway) {
  hidden.at = {10, 0, -10};
  ASSERT_TRUE(arena->set_camera(arena.subject, {.at = {0, 2, 0}, .facing = kWest}));
  EXPECT_TRUE(is_staged_unseen(hidden));
}

TEST(Encounters, RollBackExactly) {
  Level level = field(24).level();
  const WorldDef def = {.terrain = &level};
  World world(def);
  const Id player = *world.add_player({});
  for (int i = 0; i < 6; ++i)
    ASSERT_TRUE(world.add_unit({.at = {-9, 0, static_cast<float>(i - 3)}, .profile = {.shield = 2.2F}}));
  ASSERT_TRUE(world.add_unit({.at = kHerPlace, .profile = kCustodian, .identity = "warden"}));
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
