// Each folder here holds files that one release wrote. They are never changed, and every later release opens
// them.
#include <gmock/gmock.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <sstream>

#include "maniple/scene.hpp"
#include "maniple/snapshot.hpp"

namespace maniple {
namespace {

namespace fs = std::filesystem;

constexpr const char* kFolder = MANIPLE_SOURCE_DIR "/tests/released";
constexpr std::uint64_t kFrozenTick = 240;

std::string contents(const fs::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

std::vector<std::string> releases() {
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(kFolder)) {
    if (entry.is_directory()) names.push_back(entry.path().filename().string());
  }
  return names;
}

/// What a game can see of a world. The hash is left out, as it holds for only one simulation version.
std::string description(const World& world) {
  std::ostringstream text;
  text << std::setprecision(9) << "tick " << world.tick() << '\n';
  for (const Id id : world.ids()) {
    const BodyInfo body = *world.body(id);
    text << id.index << " at " << body.position.x << ' ' << body.position.y << ' ' << body.position.z
         << ", health " << body.health << ", squad " << body.squad.index << ", " << name(body.readiness);
    if (const Result<UnitInfo> unit = world.unit(id)) text << ", reserved by " << unit->reserved_by.index;
    if (const Result<Explanation> why = world.explain(id)) text << ", move " << why->serial;
    text << '\n';
  }
  for (const Kind kind : {Kind::squad, Kind::obstacle, Kind::area, Kind::link, Kind::geometry, Kind::zone,
                          Kind::charger, Kind::marker, Kind::group, Kind::formation})
    text << world.all(kind).size() << ' ';
  text << '\n';
  return text.str();
}

class Released : public testing::TestWithParam<std::string> {
 protected:
  static fs::path file(const char* name) { return fs::path(kFolder) / GetParam() / name; }

  void SetUp() override {
    const Result<Scene> read = load_scene(file("scene.toml").string());
    ASSERT_TRUE(read) << read.error().message;
    scene = *read;
  }

  static void expect_all_to_hold(Stage& stage) {
    while (!stage.finished()) stage.step();
    EXPECT_GT(stage.verdicts().size(), 10);
    for (const Verdict& verdict : stage.verdicts())
      EXPECT_EQ(verdict.state, Verdict::State::held) << verdict.message;
  }

  Scene scene;
};

TEST_P(Released, TheScenePlaysOnItsBakedLevel) {
  Result<Level> level = load_scene_level(scene);
  ASSERT_TRUE(level) << level.error().message;
  EXPECT_EQ(baked_builds(*level).size(), 2);
  Result<Stage> stage = Stage::open(scene, *level);
  ASSERT_TRUE(stage) << stage.error().message;
  expect_all_to_hold(*stage);
}

TEST_P(Released, TheLevelsSourceIsStillTheSameLevel) {
  EXPECT_EQ(load_scene_level(*load_scene(file("level.toml").string()))->identity(),
            load_scene_level(scene)->identity());
}

TEST_P(Released, TheStagesSnapshotResumesAndAllThatWasUnderWayEnds) {
  Level level = *load_scene_level(scene);
  Stage stage = *Stage::open(scene, level);
  const Status resumed = stage.resume(contents(file("stage.snapshot")));
  ASSERT_TRUE(resumed) << resumed.error().message;
  EXPECT_EQ(description(stage.world()), contents(file("state.txt")));
  expect_all_to_hold(stage);
}

TEST_P(Released, TheWorldsSnapshotRestoresWholeAndInItsOwnVersionPlaysOnToTheSameBits) {
  const Result<Snapshot> snapshot = Snapshot::decode(contents(file("world.snapshot")));
  ASSERT_TRUE(snapshot) << snapshot.error().message;
  Level level = *load_scene_level(scene);
  World world({.terrain = &level});
  ASSERT_TRUE(world.restore(*snapshot));
  EXPECT_EQ(description(world), contents(file("state.txt")));
  for (std::uint64_t tick = 0; tick < kFrozenTick; ++tick) world.step();
  if (snapshot->simulation_version() == kSimulationVersion) {
    EXPECT_EQ(std::to_string(world.hash()) + '\n', contents(file("hash.txt"))) << "raise kSimulationVersion";
  }
}

TEST_P(Released, WhatASnapshotsProfilesLackHasItsDefault) {
  Level level = *load_scene_level(scene);
  World world({.terrain = &level});
  ASSERT_TRUE(world.restore(*Snapshot::decode(contents(file("world.snapshot")))));
  Stage fresh = *Stage::open(scene, level);
  while (fresh.world().tick() < kFrozenTick) fresh.step();
  for (const Id unit : world.all(Kind::unit))
    EXPECT_TRUE(world.body(unit)->profile == fresh.world().body(unit)->profile) << fresh.name_of(unit);
  for (const Id player : world.all(Kind::player)) {
    EXPECT_EQ(world.body(player)->visibility, 1);
    EXPECT_EQ(world.body(player)->height, world.body(player)->profile.height);
  }
}

TEST_P(Released, TheSaveGivesUnitsTheirHomesAndConduct) {
  Level level = *load_scene_level(scene);
  World world({.terrain = &level});
  const Status loaded = world.load_save(contents(file("game.save")));
  ASSERT_TRUE(loaded) << loaded.error().message;
  const Id roamer = *world.add_unit({.identity = "läufer"});
  EXPECT_EQ(world.body(roamer)->profile.operation, Operation::friendly_roaming);
  EXPECT_EQ(world.unit(roamer)->home, (Vec3{-20, 0, -11}));
  EXPECT_EQ(world.body(*world.add_unit({.at = {3, 0, 0}, .identity = "a"}))->profile.role, Role::blocker);
}

INSTANTIATE_TEST_SUITE_P(Each, Released, testing::ValuesIn(releases()),
                         [](const auto& each) { return std::to_string(each.index); });

/// For a release that changes a format: copy the last folder's two scenes into a new one, and run this.
TEST(Release, DISABLED_FreezesTheFilesOfEachFolderThatHasNone) {
  for (const std::string& release : releases()) {
    const fs::path folder = fs::path(kFolder) / release;
    if (fs::exists(folder / "state.txt")) continue;
    Level source = *load_scene_level(*load_scene((folder / "level.toml").string()));
    ASSERT_TRUE(
        write_baked(source, std::array{Build{}, Build{.radius = 0.35F}}, (folder / "level.mlevel").string()));
    const Scene scene = *load_scene((folder / "scene.toml").string());
    Level level = *load_scene_level(scene);
    Stage stage = *Stage::open(scene, level);
    while (stage.world().tick() < kFrozenTick) stage.step();

    const auto write = [&](const char* name, const std::string& bytes) {
      std::ofstream(folder / name, std::ios::binary) << bytes;
    };
    Snapshot snapshot;
    stage.world().snapshot(snapshot);
    write("world.snapshot", snapshot.encode());
    write("stage.snapshot", stage.snapshot());
    write("game.save", stage.world().save());
    write("state.txt", description(stage.world()));
    for (std::uint64_t tick = 0; tick < kFrozenTick; ++tick) stage.world().step();
    write("hash.txt", std::to_string(stage.world().hash()) + '\n');
  }
}

}  // namespace
}  // namespace maniple
