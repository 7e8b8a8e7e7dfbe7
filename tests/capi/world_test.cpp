#include "maniple/world.hpp"

#include <cmath>
#include <set>

#include "capi/yard.hpp"
#include "maniple/level.hpp"

namespace maniple::test {
namespace {

using testing::HasSubstr;

float apart(maniple_vec3 a, maniple_vec3 b) { return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z); }

TEST(CApi, TheSameCallsGiveTheHashOfTheCppApi) {
  LevelDef boxes = {.cell = 0.2F};
  for (const auto& [min, max, blocks] : kYardBoxes)
    boxes.boxes.push_back({{min.x, min.y, min.z}, {max.x, max.y, max.z}});
  Result<Level> level = make_level(Mesh{}, boxes);
  World own({.terrain = &*level});
  const Id squad = *own.add_squad({.count = 12, .at = {-4, 0, 6}, .per_row = 4});
  const Id hero = *own.add_player({.at = {-10, 0, -4}});
  for (int i = 0; i < 6; ++i)
    own.add_unit({.at = {-16, 0, 2.0F * static_cast<float>(i) - 5}, .profile = {.shield = 2.3F}});
  own.form({.around = hero, .count = 6, .radius = 2.4F});
  own.move(squad, {.to = {17, 0, 0}, .formation = Shape::wedge});

  Yard yard;
  const maniple_id twin = yard.squad(12, {-4, 0, 6});
  yard.cage(yard.player({-10, 0, -4}));
  yard.move(twin, {17, 0, 0}, MANIPLE_SHAPE_WEDGE);
  std::size_t events = 0;
  for (int tick = 0; tick < 600; ++tick) {
    own.step();
    ASSERT_TRUE(ok(maniple_world_step(yard.world)));
    ASSERT_EQ(yard.hash(), own.hash()) << tick;
    auto event = sized<maniple_event>();
    for (const Event& expected : own.events()) {
      ASSERT_TRUE(ok(maniple_world_poll_event(yard.world, &event)));
      EXPECT_EQ(maniple_event_kind_name(event.kind), name(expected.kind));
      EXPECT_EQ(event.serial, expected.serial);
      EXPECT_EQ(event.destination.z, expected.destination.z);
      ++events;
    }
    ASSERT_EQ(maniple_world_poll_event(yard.world, &event), MANIPLE_NO_EVENT);
  }
  EXPECT_GT(events, 15);
}

TEST(CApi, ASquadGoesThroughADoorAndStandsOnItsSlots) {
  Yard yard;
  const maniple_id squad = yard.squad(9, {-4, 0, 0});
  const maniple_serial serial = yard.move(squad, {17, 0, 0}, MANIPLE_SHAPE_WEDGE);
  const auto ended = yard.until(MANIPLE_EVENT_MOVE_ENDED);
  ASSERT_TRUE(ended);
  EXPECT_EQ(ended->serial, serial);
  EXPECT_STREQ(maniple_outcome_name(ended->result), "arrived");

  auto info = sized<maniple_squad_info>();
  ASSERT_TRUE(ok(maniple_world_squad(yard.world, squad, &info)));
  EXPECT_EQ(info.formation, MANIPLE_SHAPE_WEDGE);
  auto bodies = sized<maniple_bodies>();
  ASSERT_TRUE(ok(maniple_world_bodies(yard.world, &bodies)));
  ASSERT_EQ(info.soldiers.count, 9);
  ASSERT_EQ(bodies.count, 9);
  // Other questions in between leave both lists alone.
  for (size_t i = 0; i < 9; ++i) {
    maniple_id_list near = {};
    ASSERT_TRUE(ok(maniple_world_bodies_within(yard.world, info.slots.data[i], 0.2F, &near)));
    ASSERT_EQ(near.count, 1);
    EXPECT_TRUE(maniple_same_id(near.data[0], info.soldiers.data[i]));
    EXPECT_EQ(apart(yard.body(bodies.ids[i]).position, bodies.positions[i]), 0);
    EXPECT_GT(bodies.positions[i].x, 6);
  }
}

TEST(CApi, AFormationTracksAPlayerWhoWalksAway) {
  Yard yard;
  for (int i = 0; i < 8; ++i) yard.unit({-16, 0, 2.0F * static_cast<float>(i) - 7});
  maniple_form_def def = maniple_default_form_def();
  def.around = yard.player({-8, 0, 0});
  def.track = true;
  maniple_id cage = {};
  ASSERT_TRUE(ok(maniple_world_form(yard.world, &def, &cage)));
  ASSERT_TRUE(ok(maniple_world_walk(yard.world, def.around, {-3, 0, 3})));
  auto info = sized<maniple_formation_info>();
  ASSERT_TRUE(ok(maniple_world_formation(yard.world, cage, &info)));
  EXPECT_EQ(info.state, MANIPLE_FORMATION_STATE_TRACKING);
  ASSERT_TRUE(yard.until(MANIPLE_EVENT_CONTAINMENT_CONFIRMED));
  ASSERT_TRUE(ok(maniple_world_formation(yard.world, cage, &info)));
  EXPECT_LT(apart(info.centre, {-3, 0, 3}), 1);
}

TEST(CApi, AGameAnswersForItsCustodianAndSheComesInByTheGate) {
  Yard yard;
  auto warden = sized<maniple_profile>();
  ASSERT_TRUE(ok(maniple_custodian_profile(&warden)));
  warden.operation = MANIPLE_OPERATION_COMMANDED;
  const maniple_id her = yard.unit({2, 0, 6}, &warden);
  maniple_support_def support = maniple_default_support_def();
  support.at = MANIPLE_SUPPORT_AT_CONTAINED;
  support.gate = true;
  const maniple_id cage = yard.cage(yard.player({-8, 0, 0}), &support);

  const auto asked = yard.until(MANIPLE_EVENT_SUPPORT_REQUESTED);
  ASSERT_TRUE(asked);
  auto info = sized<maniple_formation_info>();
  ASSERT_TRUE(ok(maniple_world_formation(yard.world, cage, &info)));
  EXPECT_EQ(info.containment.opening, MANIPLE_OPENING_NONE);
  ASSERT_EQ(info.slots.count, 6);
  EXPECT_FLOAT_EQ(info.slots.data[5].shield, 2.3F);
  EXPECT_TRUE(
      ok(maniple_world_answer_support(yard.world, maniple_event_request(*asked), MANIPLE_REPLY_ACCEPTED)));
  EXPECT_EQ(maniple_world_answer_support(yard.world, maniple_event_request(*asked), MANIPLE_REPLY_ACCEPTED),
            MANIPLE_STALE_REQUEST);
  ASSERT_TRUE(yard.until(MANIPLE_EVENT_GATE_SEALED));
  EXPECT_LT(apart(yard.body(her).position, {-8, 0, 0}), 2);
}

TEST(CApi, TheHostNavigatesInItsOwnSpace) {
  maniple_level_def boxes = maniple_default_level_def();
  const maniple_box floor = {{-1000, -1000, -100}, {1000, 1000, 0}};
  boxes.boxes = {&floor, 1};
  boxes.space = {100, MANIPLE_UP_Z, MANIPLE_HANDEDNESS_LEFT, MANIPLE_PIVOT_CENTRE, 0.02F};
  maniple_world_def def = maniple_default_world_def();
  def.space = boxes.space;
  ASSERT_TRUE(ok(maniple_make_level(nullptr, &boxes, &def.terrain)));
  Yard yard(def);
  ASSERT_TRUE(ok(maniple_terrain_destroy(def.terrain)));  // The world keeps what it needs.

  const maniple_id pawn = yard.unit({0, 0, 92});
  ASSERT_TRUE(ok(maniple_world_set_mover(yard.world, pawn, MANIPLE_MOVER_HOST_NAVIGATES)));
  yard.move(pawn, {100, 500, 0});
  const auto request = yard.until(MANIPLE_EVENT_PATH_REQUESTED);
  ASSERT_TRUE(request);
  EXPECT_LT(apart(request->destination, {100, 500, 0}), 1);
  ASSERT_TRUE(ok(maniple_world_report(yard.world, pawn, {50, 200, 92}, {})));
  EXPECT_LT(apart(yard.body(pawn).ground, {50, 200, 0}), 1);
  ASSERT_TRUE(
      ok(maniple_world_answer_path(yard.world, maniple_event_request(*request), MANIPLE_PATH_RESULT_FAILED)));
  EXPECT_EQ(yard.until(MANIPLE_EVENT_MOVE_ENDED)->result, MANIPLE_OUTCOME_UNREACHABLE);
}

TEST(CApi, ASnapshotComesBackThroughBytesAndCopies) {
  Yard yard;
  yard.move(yard.squad(8, {-4, 0, 0}), {15, 0, 0});
  std::array<maniple_snapshot*, 3> kept = {};
  for (maniple_snapshot*& snapshot : kept) ASSERT_TRUE(ok(maniple_snapshot_create(&snapshot)));
  EXPECT_NE(maniple_world_restore(yard.world, kept[0]), MANIPLE_OK);
  ASSERT_TRUE(yard.until(MANIPLE_EVENT_MOVE_STARTED));
  ASSERT_TRUE(ok(maniple_world_snapshot(yard.world, kept[0])));
  ASSERT_TRUE(yard.until(MANIPLE_EVENT_MOVE_ENDED));
  const std::uint64_t end = yard.hash();

  maniple_byte_list bytes = {};
  ASSERT_TRUE(ok(maniple_snapshot_encode(kept[0], &bytes)));
  EXPECT_EQ(maniple_snapshot_decode(kept[1], {bytes.data, bytes.count - 1}), MANIPLE_BAD_FILE);
  ASSERT_TRUE(ok(maniple_snapshot_decode(kept[1], bytes)));
  ASSERT_TRUE(ok(maniple_snapshot_copy(kept[2], kept[1])));
  std::uint64_t tick = 0;
  ASSERT_TRUE(ok(maniple_snapshot_tick(kept[2], &tick)));
  EXPECT_EQ(tick, 1);
  ASSERT_TRUE(ok(maniple_world_restore(yard.world, kept[2])));
  EXPECT_NE(yard.hash(), end);
  auto event = sized<maniple_event>();
  ASSERT_TRUE(ok(maniple_world_poll_event(yard.world, &event)));
  EXPECT_EQ(event.kind, MANIPLE_EVENT_MOVE_STARTED);
  ASSERT_TRUE(yard.until(MANIPLE_EVENT_MOVE_ENDED));
  EXPECT_EQ(yard.hash(), end);
  for (maniple_snapshot* snapshot : kept) EXPECT_TRUE(ok(maniple_snapshot_destroy(snapshot)));
}

TEST(CApi, ASaveCarriesAUnitsHomeToAnotherWorld) {
  maniple_unit_def def = maniple_default_unit_def();
  def.identity = "wächter";
  const Yard first;
  const Yard second;
  maniple_id id = {};
  ASSERT_TRUE(ok(maniple_world_add_unit(first.world, &def, &id)));
  ASSERT_TRUE(ok(maniple_world_set_home(first.world, id, {-7, 0, 3})));
  maniple_byte_list save = {};
  ASSERT_TRUE(ok(maniple_world_save(first.world, &save)));
  ASSERT_TRUE(ok(maniple_world_load_save(second.world, save)));
  ASSERT_TRUE(ok(maniple_world_add_unit(second.world, &def, &id)));
  auto info = sized<maniple_unit_info>();
  ASSERT_TRUE(ok(maniple_world_unit(second.world, id, &info)));
  EXPECT_LT(apart(info.home, {-7, 0, 3}), 0.01F);
  const char* identity = nullptr;
  ASSERT_TRUE(ok(maniple_world_identity(second.world, id, &identity)));
  EXPECT_STREQ(identity, "wächter");

  ASSERT_TRUE(ok(maniple_world_remove(second.world, id)));
  maniple_text_list absent = {};
  ASSERT_TRUE(ok(maniple_world_remembered(second.world, &absent)));
  ASSERT_EQ(absent.count, 1U);
  EXPECT_STREQ(absent.data[0], "wächter");
  bool was_known = false;
  ASSERT_TRUE(ok(maniple_world_forget(second.world, absent.data[0], &was_known)));
  EXPECT_TRUE(was_known);
  ASSERT_TRUE(ok(maniple_world_remembered(second.world, &absent)));
  EXPECT_EQ(absent.count, 0U);
}

TEST(CApi, ASlotHasTheDefaultsOfTheCppApi) {
  const auto [forward, right, heading, duty, required] = maniple_default_slot_def();
  EXPECT_EQ((SlotDef{forward, right, heading, static_cast<Duty>(duty), required}), SlotDef{});
}

TEST(CApi, WhatIsLeftUnsetComesBackUnset) {
  const Yard yard;
  maniple_profile profile = maniple_default_profile();
  EXPECT_EQ(profile.roam_weight, MANIPLE_UNSET);
  profile.idle_weight = 7;
  const maniple_id unit = yard.unit({}, &profile);
  auto kept = sized<maniple_profile>();
  ASSERT_TRUE(ok(maniple_world_profile(yard.world, unit, &kept)));
  EXPECT_EQ(kept.idle_weight, 7);
  EXPECT_EQ(kept.roam_weight, MANIPLE_UNSET);

  const maniple_id squad = yard.squad(2, {-5, 0, 0});
  auto tactics = sized<maniple_tactics>();
  ASSERT_TRUE(ok(maniple_world_tactics(yard.world, squad, &tactics)));
  EXPECT_FALSE(tactics.rally.is_set);
  tactics.rally = {true, {-9, 0, 2}};
  ASSERT_TRUE(ok(maniple_world_set_tactics(yard.world, squad, &tactics)));
  tactics = sized<maniple_tactics>();
  ASSERT_TRUE(ok(maniple_world_tactics(yard.world, squad, &tactics)));
  EXPECT_TRUE(tactics.rally.is_set);
  EXPECT_EQ(tactics.rally.value.x, -9);
}

TEST(CApi, AShutDoorStopsAMoveAndSightUntilItOpens) {
  Yard yard;
  maniple_obstacle_def def = maniple_default_obstacle_def();
  def.volume.at = {5.2F, 0, 0};
  def.volume.width = 3;
  maniple_id door = {};
  ASSERT_TRUE(ok(maniple_world_add_obstacle(yard.world, &def, &door)));
  const maniple_id unit = yard.unit({});
  for (const bool open : {false, true}) {
    ASSERT_TRUE(ok(maniple_world_set_open(yard.world, door, open)));
    bool is_open = !open;
    ASSERT_TRUE(ok(maniple_world_is_open(yard.world, door, &is_open)));
    EXPECT_EQ(is_open, open);
    maniple_answer seen = MANIPLE_ANSWER_UNKNOWN;
    ASSERT_TRUE(ok(maniple_world_sight(yard.world, {0, 1, 0}, {9, 1, 0}, &seen)));
    EXPECT_EQ(seen, open ? MANIPLE_ANSWER_YES : MANIPLE_ANSWER_NO);
    yard.move(unit, {9, 0, 0});
    EXPECT_EQ(yard.until(MANIPLE_EVENT_MOVE_ENDED)->result,
              open ? MANIPLE_OUTCOME_ARRIVED : MANIPLE_OUTCOME_UNREACHABLE);
  }
}

TEST(CApi, ALockEndsOnceAndAWakeNeedsItsMarker) {
  const Yard yard;
  const maniple_id hero = yard.player({});
  const maniple_lock_def lock = maniple_default_lock_def();
  maniple_serial token = 0;
  ASSERT_TRUE(ok(maniple_world_lock(yard.world, hero, &lock, &token)));
  EXPECT_FALSE(yard.body(hero).controls.movement);
  EXPECT_TRUE(ok(maniple_world_unlock(yard.world, token)));
  EXPECT_EQ(maniple_world_unlock(yard.world, token), MANIPLE_STALE_REQUEST);

  const maniple_wake_def def = maniple_default_wake_def();
  EXPECT_NE(maniple_world_wake(yard.world, hero, &def, nullptr), MANIPLE_OK);
  maniple_spot_def bed = maniple_default_spot_def();
  bed.at = {12, 0, 4};
  bed.wake = true;
  ASSERT_TRUE(ok(maniple_world_add_marker(yard.world, &bed, nullptr)));
  maniple_wake wake = {};
  EXPECT_TRUE(
      fails(maniple_world_wake(yard.world, hero, &def, &wake), MANIPLE_INVALID_ARGUMENT, "wake.size is 0"));
  EXPECT_EQ(yard.body(hero).position.x, 0);
  wake.size = sizeof wake;
  ASSERT_TRUE(ok(maniple_world_wake(yard.world, hero, &def, &wake)));
  EXPECT_LT(apart(wake.position, bed.at), 0.01F);
}

TEST(CApi, CallbacksMayAskTheWorldButNotChangeIt) {
  Yard yard;
  const maniple_id unit = yard.unit({});
  yard.move(unit, {15, 0, 8});
  ASSERT_TRUE(yard.until(MANIPLE_EVENT_MOVE_STARTED));

  struct Sketch {
    maniple_world* world;
    std::set<std::string> layers = {};
    int lines = 0;
  } sketch{yard.world};
  maniple_debug_draw draw = maniple_default_debug_draw();
  draw.context = &sketch;
  draw.line = [](void* context, maniple_vec3, maniple_vec3, maniple_colour) {
    ++static_cast<Sketch*>(context)->lines;
  };
  draw.begin_layer = [](void* context, const char* name) {
    Sketch& own = *static_cast<Sketch*>(context);
    own.layers.insert(name);
    std::uint64_t tick = 0;
    EXPECT_TRUE(ok(maniple_world_tick(own.world, &tick)));
    EXPECT_TRUE(fails(maniple_world_step(own.world), MANIPLE_BUSY, "in the middle of a call"));
    EXPECT_EQ(maniple_world_destroy(own.world), MANIPLE_BUSY);
    return true;
  };
  ASSERT_TRUE(ok(maniple_world_draw(yard.world, &draw)));
  EXPECT_TRUE(sketch.layers.contains("paths"));
  EXPECT_GT(sketch.lines, 0);

  const maniple_id squad = yard.squad(2, {-8, 0, 0});
  yard.move(squad, {-15, 0, 0});
  auto info = sized<maniple_squad_info>();
  ASSERT_TRUE(ok(maniple_world_squad(yard.world, squad, &info)));
  const maniple_namer namer = {[](void*, maniple_id) { return "the spears"; }};
  auto why = sized<maniple_explanation>();
  ASSERT_TRUE(ok(maniple_world_explain(yard.world, info.soldiers.data[0], &namer, &why)));
  EXPECT_TRUE(maniple_same_id(why.owner, squad));
  EXPECT_THAT(why.text, HasSubstr("the spears"));
}

std::uint64_t hash_of_a_crowd(maniple_parallel_for parallel_for) {
  maniple_level_def boxes = maniple_default_level_def();
  const maniple_box floor = {{-100, -1, -100}, {100, 0, 100}};
  boxes.boxes = {&floor, 1};
  boxes.cell = 0.4F;
  boxes.parallel_for = parallel_for;
  maniple_world_def def = maniple_default_world_def();
  def.parallel_for = parallel_for;
  EXPECT_TRUE(ok(maniple_make_level(nullptr, &boxes, &def.terrain)));
  const Yard yard(def);
  maniple_terrain_destroy(def.terrain);
  maniple_squad_def host = maniple_default_squad_def();
  host.count = 1500;
  host.per_row = 50;
  maniple_id squad = {};
  EXPECT_TRUE(ok(maniple_world_add_squad(yard.world, &host, &squad)));
  yard.move(squad, {20, 0, 20});
  for (int tick = 0; tick < 30; ++tick) {
    if (maniple_world_step(yard.world) != MANIPLE_OK) return 0;
  }
  return yard.hash();
}

TEST(CApi, TheHostsThreadsGiveTheSameHash) {
  const std::uint64_t alone = hash_of_a_crowd({});
  EXPECT_NE(alone, 0);
  EXPECT_EQ(hash_of_a_crowd(three_threads()), alone);
}

TEST(CApi, AJobSystemThatSkipsTasksIsFoundOut) {
  maniple_level_def def = yard_def();
  def.parallel_for.run = [](void*, size_t, maniple_task task, void* work) { task(work, 0); };
  maniple_terrain* level = nullptr;
  maniple_status status = maniple_make_level(nullptr, &def, &level);
  if (status == MANIPLE_OK) status = maniple_level_bake(level, kSoldierBuild);
  EXPECT_TRUE(fails(status, MANIPLE_INTERNAL_ERROR, "parallel_for did not run each of its tasks"));
  maniple_terrain_destroy(level);
}

}  // namespace
}  // namespace maniple::test
