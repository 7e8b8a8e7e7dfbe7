#include <span>

#include "capi/yard.hpp"
#include "maniple/scene.hpp"

namespace maniple::test {
namespace {

constexpr const char* kGateScene = MANIPLE_SOURCE_DIR "/tests/conformance/scenes/gate.toml";

maniple_stage_def scene_from(std::string_view text) {
  maniple_stage_def def = maniple_default_stage_def();
  def.path = "yard.toml";
  def.bytes = {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
  return def;
}

std::uint64_t hash_of(maniple_stage* stage) {
  maniple_world* world = nullptr;
  std::uint64_t hash = 0;
  EXPECT_TRUE(ok(maniple_stage_world(stage, &world)));
  EXPECT_TRUE(ok(maniple_world_hash(world, &hash)));
  return hash;
}

/// Gives the names on the slots of each formation that was established.
std::vector<std::string> play_out(maniple_stage* stage) {
  std::vector<std::string> posted;
  for (bool finished = false; ok(maniple_stage_finished(stage, &finished)) && !finished;) {
    maniple_scene_event_list events = {};
    EXPECT_TRUE(ok(maniple_stage_step(stage)));
    EXPECT_TRUE(ok(maniple_stage_events(stage, &events)));
    for (const maniple_scene_event& event : std::span(events.data, events.count)) {
      for (const maniple_scene_field& field : std::span(event.fields.data, event.fields.count)) {
        if (field.kind == MANIPLE_FIELD_KIND_SLOT) posted.emplace_back(field.text);
      }
    }
  }
  return posted;
}

TEST(CStage, PlaysASceneToTheHashAndTheVerdictsOfTheCppApi) {
  maniple_stage_def def = maniple_default_stage_def();
  def.path = kGateScene;
  maniple_stage* stage = nullptr;
  ASSERT_TRUE(ok(maniple_stage_create(&def, &stage)));
  EXPECT_THAT(play_out(stage), testing::IsSupersetOf({"a", "b", "c", "d", "e", "f"}));
  maniple_verdict_list verdicts = {};
  ASSERT_TRUE(ok(maniple_stage_verdicts(stage, &verdicts)));
  ASSERT_EQ(verdicts.count, 2);
  EXPECT_EQ(verdicts.data[1].state, MANIPLE_VERDICT_STATE_HELD);

  const Scene scene = *load_scene(kGateScene);
  Result<Level> level = load_scene_level(scene);
  Result<Stage> own = Stage::open(scene, *level);
  while (!own->finished()) own->step();
  EXPECT_EQ(hash_of(stage), own->world().hash());

  maniple_world* world = nullptr;
  ASSERT_TRUE(ok(maniple_stage_world(stage, &world)));
  EXPECT_TRUE(fails(maniple_world_step(world), MANIPLE_INVALID_ARGUMENT, "step the stage"));
  EXPECT_TRUE(fails(maniple_world_destroy(world), MANIPLE_INVALID_ARGUMENT, "destroy the stage"));
  ASSERT_TRUE(ok(maniple_stage_destroy(stage)));
  EXPECT_TRUE(fails(maniple_world_step(world), MANIPLE_INVALID_ARGUMENT, "destroyed"));
}

TEST(CStage, ActorsAndOrdersGivenAsTextAreInWhatWasPlayed) {
  maniple_stage_def def = scene_from(
      "duration = 3\nprofile.slow.speed = 1\nlevel.boxes = [{ min = [-9, -1, -9], max = [9, 0, 9] }]");
  maniple_stage* stage = nullptr;
  ASSERT_TRUE(ok(maniple_stage_create(&def, &stage)));
  EXPECT_TRUE(fails(maniple_stage_add(stage, "[[unit]]\nname = 'a'\nat = [0, 0, 0]\nsped = 1"),
                    MANIPLE_INVALID_ARGUMENT, "<text>:4"));
  EXPECT_TRUE(fails(maniple_stage_add(stage, ""), MANIPLE_INVALID_ARGUMENT, "0 actors"));
  ASSERT_TRUE(ok(maniple_stage_add(stage, "[[unit]]\nname = 'a'\nat = [0, 0, 0]\nprofile = 'slow'")));
  EXPECT_TRUE(fails(maniple_stage_give(stage, "order = [{ do = 'stop', who = 'bob' }]"),
                    MANIPLE_INVALID_ARGUMENT, "bob"));
  ASSERT_TRUE(ok(maniple_stage_give(stage, "order = [{ do = 'move', who = 'a', to = [8, 0, 0] }]")));
  maniple_byte_list start = {};
  ASSERT_TRUE(ok(maniple_stage_snapshot(stage, &start)));
  play_out(stage);
  const std::uint64_t end = hash_of(stage);

  maniple_id id = {};
  maniple_world* world = nullptr;
  auto body = sized<maniple_body_info>();
  ASSERT_TRUE(ok(maniple_stage_id_of(stage, "a", &id)));
  ASSERT_TRUE(ok(maniple_stage_world(stage, &world)));
  ASSERT_TRUE(ok(maniple_world_body(world, id, &body)));
  EXPECT_NEAR(body.position.x, 3, 0.3);

  const char* text = nullptr;
  ASSERT_TRUE(ok(maniple_stage_played(stage, "yard.toml", &text)));
  def = scene_from(text);
  ASSERT_TRUE(ok(maniple_load_scene_level(&def, &def.terrain)));
  maniple_stage* again = nullptr;
  ASSERT_TRUE(ok(maniple_stage_create(&def, &again)));
  play_out(again);
  EXPECT_EQ(hash_of(again), end);
  ASSERT_TRUE(ok(maniple_stage_resume(stage, start)));
  EXPECT_NE(hash_of(stage), end);
  maniple_terrain_destroy(def.terrain);
  maniple_stage_destroy(again);
  maniple_stage_destroy(stage);
}

TEST(CStage, ACheckListsEachMistake) {
  const maniple_stage_def def = scene_from("sead = 1\nduraton = 2\nlevel.file = 'a.obj'");
  EXPECT_TRUE(fails(maniple_stage_def_check(&def), MANIPLE_BAD_FILE, "yard.toml:1"));
  EXPECT_THAT(maniple_last_error(), testing::HasSubstr("yard.toml:2"));
}

}  // namespace
}  // namespace maniple::test
