// A quick slice of the traffic benchmark. `maniple-bench-traffic --scene FAMILY SEED` writes out a start.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include "traffic/kit/families.hpp"
#include "traffic/kit/play.hpp"
#include "traffic/kit/squad_trips.hpp"
#include "trips/places.hpp"

namespace maniple::traffic_kit {
namespace {

constexpr unsigned kSeeds = 8;  // one for each width
constexpr float kMaxOverlap = 0.03F;
constexpr float kRounding = 0.001F;      // of overlap, as positions are floats
constexpr double kMaxReversalsEach = 3;  // in a family, or on a level
constexpr double kMaxInOneStart = 6;     // Fast crowds at single file have the most.

Score expect_all_arrive_calmly(const Start& start, const Score& score) {
  SCOPED_TRACE(start.name + ": " + start.summary);
  EXPECT_EQ(score.arrived, score.moves) << score.failed << " gave up, and " << score.open() << " are open";
  EXPECT_EQ(score.at_rest, 1) << "bodies do not come to rest";
  EXPECT_EQ(score.on_place, score.bodies);
  EXPECT_LE(score.overlap, kMaxOverlap + kRounding);
  EXPECT_LE(score.reversals_each(), kMaxInOneStart);
  return score;
}

class Families : public testing::TestWithParam<std::string> {};

TEST_P(Families, AllArriveCalmlyAndComeToRest) {
  Score total;
  for (unsigned seed = 0; seed < kSeeds; ++seed) {
    const Start start = make_start(GetParam(), seed);
    total += expect_all_arrive_calmly(start, play(start));
  }
  EXPECT_LE(total.reversals_each(), kMaxReversalsEach);
}

INSTANTIATE_TEST_SUITE_P(Traffic, Families, testing::ValuesIn(family_names()),
                         [](const auto& family) { return family.param; });

TEST(TrafficStarts, AWrittenStartPlaysToTheSameHash) {
  const std::filesystem::path folder = std::filesystem::path(testing::TempDir()) / "maniple-traffic-starts";
  std::filesystem::create_directories(folder);
  for (const Start& start : {make_start("doors", 5), make_start("links", 7)}) {
    const Score score = play(start);
    const Scene scene = checked(load_scene(write_start(start, folder).string()));
    Level level = checked(load_scene_level(scene));
    Stage stage = checked(Stage::open(scene, level));
    while (stage.world().tick() < score.ticks) stage.step();
    EXPECT_EQ(stage.world().hash(), score.hash) << start.name;
  }
  std::filesystem::remove_all(folder);
}

TEST(TrafficSnapshots, AJamOfTheFirstReleasePlaysOnUntilAllArrive) {
  const std::filesystem::path folder = MANIPLE_SOURCE_DIR "/tests/traffic/jammed";
  const Scene scene = checked(load_scene((folder / "scene.toml").string()));
  Level level = checked(load_scene_level(scene));
  Stage stage = checked(Stage::open(scene, level));
  std::ostringstream bytes;
  bytes << std::ifstream(folder / "stage.snapshot", std::ios::binary).rdbuf();
  const Status resumed = stage.resume(bytes.str());
  ASSERT_TRUE(resumed) << resumed.error().message;

  const World& world = stage.world();
  EXPECT_TRUE(
      std::ranges::any_of(world.ids(), [&](Id id) { return world.explain(id)->activity == Activity::held; }));
  std::size_t arrived = 0;
  while (!stage.finished()) {
    stage.step();
    arrived += std::ranges::count_if(world.events(), [](const Event& event) {
      return event.kind == EventKind::move_ended && event.result == Outcome::arrived;
    });
  }
  EXPECT_EQ(arrived, scene.orders.size());
}

// Levels by other people. Their licences keep them out of the project, so they are optional.
TEST(TrafficTrips, FourSquadsAtOnceArriveOnOutsideLevels) {
  const char* folder = std::getenv("MANIPLE_OUTSIDE_LEVELS");  // NOLINT(concurrency-mt-unsafe)
  if (folder == nullptr) GTEST_SKIP() << "MANIPLE_OUTSIDE_LEVELS names no folder of levels";
  const auto files = test::level_files(folder);
  ASSERT_FALSE(files.empty()) << "there is no level in " << folder;
  for (const std::filesystem::path& file : files) {
    SquadTrips trips(file);
    Score total;
    for (unsigned seed = 0; seed < kTripsForEachLevel; ++seed) {
      const Start start = trips.make_start(seed);
      total += expect_all_arrive_calmly(start, play(start, trips.level()));
    }
    EXPECT_LE(total.reversals_each(), kMaxReversalsEach) << file;
  }
}

}  // namespace
}  // namespace maniple::traffic_kit
