// Levels, and a host's terrain that answers from one.
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <limits>

#include "capi/yard.hpp"

namespace maniple::test {
namespace {

maniple_terrain* level_in(void* context) { return static_cast<maniple_terrain*>(context); }

template <class List, class Element>
size_t pass_on(const List& list, Element* room, size_t capacity) {
  if (list.count <= capacity) std::copy_n(list.data, list.count, room);
  return list.count;
}

maniple_terrain_def answering_from(maniple_terrain* level) {
  maniple_terrain_def def = maniple_default_terrain_def();
  def.context = level;
  def.locate = [](void* own, maniple_vec3 point, float reach, maniple_place* place) {
    maniple_level_locate(level_in(own), kSoldierBuild, point, reach, place);
  };
  def.ground = [](void* own, maniple_vec3 point, maniple_ground* ground) {
    maniple_level_ground(level_in(own), kSoldierBuild, point, ground);
  };
  def.edges_near = [](void* own, maniple_vec3 point, float reach, maniple_edge* edges, size_t capacity) {
    maniple_edge_list found = {};
    maniple_level_edges_near(level_in(own), kSoldierBuild, point, reach, &found);
    return pass_on(found, edges, capacity);
  };
  def.trace = [](void* own, maniple_vec3 from, maniple_vec3 to, maniple_trace* trace) {
    maniple_level_trace(level_in(own), kSoldierBuild, from, to, trace);
  };
  def.find_path = [](void* own, maniple_vec3 from, maniple_vec3 to, maniple_search* search,
                     maniple_vec3* corners, size_t capacity) {
    maniple_vec3_list found = {};
    maniple_level_find_path(level_in(own), kSoldierBuild, from, to, search, &found);
    return pass_on(found, corners, capacity);
  };
  return def;
}

/// How a unit's walk through the door ends, and its X and Z at each tick.
using DoorWalk = std::pair<maniple_outcome, std::vector<float>>;

DoorWalk walk_in(const Yard& yard) {
  maniple_profile hasty = maniple_default_profile();
  hasty.patience = 2;
  const maniple_id unit = yard.unit({0, 0, 7}, &hasty);
  yard.move(unit, {12, 0, 7});
  std::vector<float> track;
  for (int tick = 0; tick < 1800 && maniple_world_step(yard.world) == MANIPLE_OK; ++tick) {
    track.insert(track.end(), {yard.body(unit).position.x, yard.body(unit).position.z});
    for (auto event = sized<maniple_event>(); maniple_world_poll_event(yard.world, &event) == MANIPLE_OK;) {
      if (event.kind == MANIPLE_EVENT_MOVE_ENDED) return {event.result, track};
    }
  }
  ADD_FAILURE() << "the move never ended";
  return {};
}

DoorWalk walk_on(const maniple_terrain_def& host) {
  maniple_world_def def = maniple_default_world_def();
  EXPECT_TRUE(ok(maniple_terrain_create(&host, &def.terrain)));
  const Yard yard(def);
  maniple_terrain_destroy(def.terrain);
  return walk_in(yard);
}

TEST(CTerrain, AHostThatAnswersAsTheLevelDoesGivesTheLevelsWalk) {
  const Yard yard;
  const DoorWalk walk = walk_on(answering_from(yard.level));
  EXPECT_EQ(walk.first, MANIPLE_OUTCOME_ARRIVED);
  EXPECT_EQ(walk, walk_in(yard));
}

TEST(CTerrain, APathOfMoreCornersThanThereWasRoomForIsAskedForAgain) {
  const Yard yard;
  maniple_terrain_def host = answering_from(yard.level);
  host.find_path = [](void*, maniple_vec3, maniple_vec3, maniple_search* search, maniple_vec3* corners,
                      size_t capacity) -> size_t {
    search->found = MANIPLE_ANSWER_YES;
    for (size_t i = 0; i < 200 && capacity >= 200; ++i)
      corners[i] = {3 + 0.02F * static_cast<float>(i), 0, 0};
    return 200;
  };
  EXPECT_EQ(walk_on(host).first, MANIPLE_OUTCOME_ARRIVED);
}

TEST(CTerrain, AnAnswerThatMakesNoSenseIsTakenForUnknown) {
  const Yard yard;
  using FindPath = decltype(maniple_terrain_def::find_path);
  const std::array<FindPath, 3> liars = {
      [](void*, maniple_vec3, maniple_vec3, maniple_search* search, maniple_vec3* corners, size_t) -> size_t {
        search->found = MANIPLE_ANSWER_YES;
        corners[0].x = std::numeric_limits<float>::quiet_NaN();
        return 1;
      },
      [](void*, maniple_vec3, maniple_vec3, maniple_search* search, maniple_vec3*, size_t capacity) {
        search->found = MANIPLE_ANSWER_YES;
        return capacity + 1;
      },
      [](void*, maniple_vec3, maniple_vec3, maniple_search* search, maniple_vec3*, size_t) -> size_t {
        search->found = 257;
        return 0;
      }};
  for (const FindPath liar : liars) {
    maniple_terrain_def host = answering_from(yard.level);
    host.find_path = liar;
    EXPECT_EQ(walk_on(host).first, MANIPLE_OUTCOME_TIMED_OUT);
  }
}

TEST(CTerrain, WhatAHostLacksOrRefusesIsAnError) {
  const Yard yard;
  maniple_terrain_def host = answering_from(yard.level);
  host.trace = nullptr;
  maniple_world_def def = maniple_default_world_def();
  EXPECT_TRUE(
      fails(maniple_terrain_create(&host, &def.terrain), MANIPLE_INVALID_ARGUMENT, "def.trace is null"));
  host = answering_from(yard.level);
  host.surface = [](void*, const maniple_build* build, void**) {
    return build->radius > 1 ? "no room for giants" : nullptr;
  };
  ASSERT_TRUE(ok(maniple_terrain_create(&host, &def.terrain)));
  EXPECT_TRUE(
      fails(maniple_level_bake(def.terrain, kSoldierBuild), MANIPLE_INVALID_ARGUMENT, "a level is needed"));
  const Yard hosted(def);
  maniple_terrain_destroy(def.terrain);
  maniple_profile giant = maniple_default_profile();
  maniple_unit_def unit = maniple_default_unit_def();
  unit.profile = &giant;
  EXPECT_TRUE(ok(maniple_world_add_unit(hosted.world, &unit, nullptr)));
  giant.radius = 2;
  EXPECT_TRUE(
      fails(maniple_world_add_unit(hosted.world, &unit, nullptr), MANIPLE_BAD_LEVEL, "no room for giants"));
}

TEST(CLevel, AMeshIsLoadedInAnEnginesSpaceWithPartsLeftOut) {
  const auto summary_in = [](maniple_status (*engine)(maniple_space*), const char* left_out) {
    maniple_space space = {};
    EXPECT_TRUE(ok(engine(&space)));
    maniple_import_def import = maniple_default_import_def();
    import.leave_out = {&left_out, left_out == nullptr ? 0U : 1U};
    const maniple_mesh* mesh = nullptr;
    auto summary = sized<maniple_mesh_summary>();
    EXPECT_TRUE(ok(maniple_load_mesh_in(space, MANIPLE_SOURCE_DIR "/scenes/keep.obj", &import, &mesh)));
    EXPECT_TRUE(ok(maniple_summarise(mesh, 45, &summary)));
    maniple_mesh_destroy(mesh);
    return summary;
  };
  const maniple_mesh_summary godot = summary_in(maniple_godot_space, nullptr);
  EXPECT_EQ(summary_in(maniple_godot_space, "gr*nd").triangles, godot.triangles - 12);
  EXPECT_DOUBLE_EQ(summary_in(maniple_unity_space, nullptr).walkable_area, godot.inverted_area);
  EXPECT_FLOAT_EQ(summary_in(maniple_unreal_space, nullptr).min.y, -godot.max.y);
}

TEST(CLevel, AMeshIsLoadedMeasuredAndMadeIntoALevel) {
  const char* const part = "ground";
  maniple_import_def import = maniple_default_import_def();
  import.only = {&part, 1};
  const maniple_mesh* mesh = nullptr;
  EXPECT_TRUE(fails(maniple_load_mesh("missing.obj", &import, &mesh), MANIPLE_BAD_FILE, "missing.obj"));
  ASSERT_TRUE(ok(maniple_load_mesh(MANIPLE_SOURCE_DIR "/scenes/keep.obj", &import, &mesh)));
  auto summary = sized<maniple_mesh_summary>();
  ASSERT_TRUE(ok(maniple_summarise(mesh, 45, &summary)));
  EXPECT_EQ(summary.triangles, 12);
  EXPECT_DOUBLE_EQ(summary.walkable_area, 100 * 64);

  maniple_terrain* level = nullptr;
  ASSERT_TRUE(ok(maniple_make_level(mesh, nullptr, &level)));
  EXPECT_TRUE(ok(maniple_mesh_destroy(mesh)));
  maniple_answer seen = MANIPLE_ANSWER_UNKNOWN;
  ASSERT_TRUE(ok(maniple_level_sight(level, {0, 1, 0}, {0, -5, 0}, &seen)));
  EXPECT_EQ(seen, MANIPLE_ANSWER_NO);
  maniple_terrain_destroy(level);
}

TEST(CLevel, AFloorThatFacesDownOrNamesNoVertexSaysSo) {
  const std::array<maniple_vec3, 3> corners = {{{0, 0, 0}, {9, 0, 0}, {0, 0, 9}}};
  maniple_triangle triangle = {0, 1, 2};
  maniple_mesh mesh = maniple_default_mesh();
  mesh.vertices = {corners.data(), corners.size()};
  mesh.triangles = {&triangle, 1};
  EXPECT_TRUE(fails(maniple_check_walkable(&mesh, 45), MANIPLE_BAD_LEVEL, "winding"));
  triangle = {0, 2, 1};
  EXPECT_TRUE(ok(maniple_check_walkable(&mesh, 45)));
  triangle.c = 3;
  EXPECT_TRUE(fails(maniple_check_walkable(&mesh, 45), MANIPLE_BAD_LEVEL, "uses vertex 3"));
  EXPECT_EQ(maniple_mesh_destroy(&mesh), MANIPLE_INVALID_ARGUMENT);
}

TEST(CLevel, ABakedFilesBytesGiveTheSameLevel) {
  maniple_level_def def = yard_def();
  size_t tiles = 0;
  def.progress = {[](void* context, size_t done, size_t) { *static_cast<size_t*>(context) = done; }, &tiles};
  std::array<maniple_terrain*, 2> levels = {};
  ASSERT_TRUE(ok(maniple_make_level(nullptr, &def, levels.data())));
  const std::string path = (std::filesystem::path(testing::TempDir()) / "yard.mlevel").string();
  ASSERT_TRUE(ok(maniple_write_baked(levels[0], {&kSoldierBuild, 1}, path.c_str())));
  EXPECT_GT(tiles, 1);
  std::ifstream file(path, std::ios::binary);
  const std::vector<std::uint8_t> bytes(std::istreambuf_iterator<char>(file), {});
  std::filesystem::remove(path);
  EXPECT_EQ(maniple_load_baked_bytes({bytes.data(), bytes.size() / 2}, nullptr, &levels[1]),
            MANIPLE_BAD_FILE);
  ASSERT_TRUE(ok(maniple_load_baked_bytes({bytes.data(), bytes.size()}, nullptr, &levels[1])));

  maniple_build_list builds = {};
  ASSERT_TRUE(ok(maniple_level_baked_builds(levels[1], &builds)));
  ASSERT_EQ(builds.count, 1);
  EXPECT_FLOAT_EQ(builds.data[0].radius, 0.4F);
  std::array<std::uint64_t, 2> identities = {0, 1};
  for (size_t i = 0; i < 2; ++i) {
    EXPECT_TRUE(ok(maniple_terrain_identity(levels[i], &identities[i])));
    maniple_terrain_destroy(levels[i]);
  }
  EXPECT_EQ(identities[0], identities[1]);
}

}  // namespace
}  // namespace maniple::test
