#include "trips/trips.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <random>

#include "trips/places.hpp"

namespace maniple::test {
namespace {

constexpr float kMaxOverRoute = 1.02F;

/// A yard with blocks of all sizes on it, turned about Y so that no wall runs along the bake's grid.
Level yard(unsigned seed, float half, int blocks, float radians) {
  std::mt19937 rng(seed);
  const auto place = [&] { return half * (static_cast<float>(rng() % 2000) / 1000 - 1); };
  const auto size = [&] { return std::array{0.2F, 1.0F, 3.0F, 7.0F}.at(rng() % 4); };
  std::vector<Box> boxes = {{{-half, -1, -half}, {half, 0, half}}};
  for (int i = 0; i < blocks; ++i) {
    const Vec3 min = {place(), 0, place()};
    boxes.push_back({min, {min.x + size(), 3, min.z + size()}});
  }
  Mesh mesh = make_level({}, {.boxes = boxes})->mesh();
  for (Vec3& at : mesh.vertices)
    at = {at.x * std::cos(radians) - at.z * std::sin(radians), at.y,
          at.x * std::sin(radians) + at.z * std::cos(radians)};
  return *make_level(std::move(mesh));
}

void expect_no_ground_lost(Level& level, const TripsDef& def, const std::string& name) {
  const Trips trips = walk_trips(level, def);
  std::cout << name << ", " << def.profile.speed << " m/s: " << trips << '\n';
  EXPECT_EQ(trips.arrived, def.count) << name;
  EXPECT_LE(trips.worst, kMaxOverRoute) << name << " at " << def.profile.speed << " m/s";
}

TEST(Trips, ALoneUnitWalksAtMostTwoPercentOverItsRoute) {
  for (const unsigned seed : {0U, 1U, 2U}) {
    Level level = yard(seed, 20, 45, 0.4F * static_cast<float>(seed));
    for (const float speed : {3.5F, 8.0F, 30.0F})
      expect_no_ground_lost(level, {.profile = {.speed = speed}}, "yard " + std::to_string(seed));
  }
}

TEST(Trips, OtherSizesAndTickRatesKeepToTheirRoutes) {
  Level level = yard(3, 20, 35, 1);
  expect_no_ground_lost(level, {100, {.radius = 0.2F, .speed = 5}, 60}, "small");
  expect_no_ground_lost(level, {100, {.radius = 0.9F, .speed = 5}, 10}, "large");
  expect_no_ground_lost(level, {100, {.speed = 14}, 144}, "fast");
}

TEST(Trips, AUnitKeepsMostOfItsSpeedAmongCorners) {
  Level level = yard(1, 20, 45, 0.4F);
  const Trips trips = walk_trips(level, {.count = 100, .profile = {.speed = 3.5F}});
  EXPECT_GT(trips.route / trips.seconds, 0.88F * 3.5F) << trips;
}

// Levels by other people. Their licences keep them out of the project, so they are optional.
TEST(Trips, UnitsKeepToTheirRoutesOnOutsideLevels) {
  const char* folder = std::getenv("MANIPLE_OUTSIDE_LEVELS");  // NOLINT(concurrency-mt-unsafe)
  if (folder == nullptr) GTEST_SKIP() << "MANIPLE_OUTSIDE_LEVELS names no folder of levels";
  const auto files = level_files(folder);
  ASSERT_FALSE(files.empty()) << "there is no level in " << folder;
  for (const std::filesystem::path& file : files) {
    Result<Level> level = load_level(file.string());
    ASSERT_TRUE(level) << level.error().message;
    for (const float speed : {3.5F, 8.0F})
      expect_no_ground_lost(*level, {.profile = {.speed = speed}}, file.filename().string());
  }
}

}  // namespace
}  // namespace maniple::test
