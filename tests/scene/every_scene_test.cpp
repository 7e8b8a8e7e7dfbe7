// Every example is snapshotted and played on, so a feature that keeps state anywhere but in a snapshot fails
// here as soon as it has a scene.
#include <gmock/gmock.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "maniple/snapshot.hpp"
#include "scene/play.hpp"
#include "scene/play/expectations.hpp"

namespace maniple {
namespace {

namespace fs = std::filesystem;

/// Bodies times ticks. A scene that is more work is cut short.
constexpr std::uint64_t kMostWork = 400'000;
constexpr std::uint64_t kLeastTicks = 12;

std::vector<fs::path> files_in(const std::string& folder, std::string_view extension) {
  std::vector<fs::path> files;
  std::error_code absent;
  for (const auto& entry : fs::recursive_directory_iterator(fs::path(MANIPLE_SOURCE_DIR) / folder, absent)) {
    if (entry.path().extension() == extension) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

std::uint64_t last_tick_of(const Scene& scene) {
  std::uint64_t bodies = 1;
  for (const Actor& actor : scene.actors) bodies += actor.kind == ActorKind::squad ? actor.def.count : 1;
  return std::min(scene.tick_at(scene.duration), std::max(kLeastTicks, kMostWork / bodies));
}

struct Ending {
  std::vector<std::pair<std::uint64_t, std::string>> events;
  std::uint64_t hash = 0;
  std::vector<std::pair<Verdict::State, std::string>> verdicts;
};

/// Adds the events on the way to those that `ending` has.
void play_to(Stage& stage, std::uint64_t tick, Ending& ending) {
  while (stage.world().tick() < tick) {
    stage.step();
    for (const SceneEvent& event : stage.events())
      ending.events.emplace_back(event.tick, scene::describe(event, stage.scene().tick_rate));
  }
  ending.hash = stage.world().hash();
  ending.verdicts.clear();
  for (const Verdict& verdict : stage.verdicts())
    ending.verdicts.emplace_back(verdict.state, verdict.message);
}

struct Stop {
  Snapshot in_memory;
  std::string bytes;
  Ending so_far;
};

void expect_same_end(Stage& stage, const Stop& stop, std::uint64_t last_tick, const Ending& whole) {
  ASSERT_EQ(stage.world().hash(), stop.so_far.hash);
  Ending ending = stop.so_far;
  play_to(stage, last_tick, ending);
  EXPECT_EQ(ending.hash, whole.hash);
  EXPECT_EQ(ending.events, whole.events);
  EXPECT_EQ(ending.verdicts, whole.verdicts);
}

/// The start, the tick after it, that of the middle event, the end, and
/// some that fall on no period.
std::vector<std::uint64_t> ticks_to_stop_at(std::uint64_t last_tick, const Ending& whole) {
  std::vector<std::uint64_t> ticks = {0, std::min<std::uint64_t>(1, last_tick), last_tick};
  for (const std::uint64_t percent : {7, 19, 41, 73}) ticks.push_back(last_tick * percent / 100);
  if (!whole.events.empty()) ticks.push_back(whole.events[whole.events.size() / 2].first);
  std::ranges::sort(ticks);
  ticks.erase(std::ranges::unique(ticks).begin(), ticks.end());
  return ticks;
}

class EveryScene : public testing::TestWithParam<fs::path> {};

TEST_P(EveryScene, EndsTheSameFromAnySnapshot) {
  const Scene scene = must(load_scene(GetParam().string()));
  Level level = must(load_scene_level(scene));
  const std::uint64_t last_tick = last_tick_of(scene);
  Stage used = must(Stage::open(scene, level));
  Ending whole;
  play_to(used, last_tick, whole);

  Stage source = must(Stage::open(scene, level));
  Stop stop;
  for (const std::uint64_t tick : ticks_to_stop_at(last_tick, whole)) {
    SCOPED_TRACE(testing::Message() << "from tick " << tick);
    play_to(source, tick, stop.so_far);
    source.world().snapshot(stop.in_memory);
    stop.bytes = source.snapshot();

    Stage fresh = must(Stage::open(scene, level));
    must(fresh.resume(stop.bytes));
    EXPECT_TRUE(fresh.snapshot() == stop.bytes);
    expect_same_end(fresh, stop, last_tick, whole);

    // The bytes take the names and the evidence back. The world is then that of the copy in memory.
    must(used.resume(stop.bytes));
    used.world().step();
    must(used.world().restore(stop.in_memory));
    expect_same_end(used, stop, last_tick, whole);
  }
}

std::string name_of(const testing::TestParamInfo<fs::path>& info) {
  std::string name =
      info.param.lexically_relative(fs::path(MANIPLE_SOURCE_DIR) / "scenes").replace_extension();
  std::ranges::replace_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
  return name;
}

INSTANTIATE_TEST_SUITE_P(Snapshots, EveryScene, testing::ValuesIn(files_in("scenes", ".toml")), name_of);

}  // namespace
}  // namespace maniple
