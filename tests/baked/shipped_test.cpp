#include <gmock/gmock.h>

#include <cmath>
#include <filesystem>
#include <fstream>
#include <random>

#include "maniple/level.hpp"
#include "maniple/world.hpp"
#include "version-2.hpp"

namespace maniple {
namespace {

constexpr const char* kVersion1 = MANIPLE_SOURCE_DIR "/tests/baked/version-1.mlevel";
constexpr const char* kVersion2 = MANIPLE_SOURCE_DIR "/tests/baked/version-2.mlevel";

std::vector<std::byte> bytes_in(const std::string& path) {
  std::vector<std::byte> bytes(std::filesystem::file_size(path));
  std::ifstream(path, std::ios::binary).read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
  return bytes;
}

void expect_the_frozen_yard(Result<Level> level) {
  ASSERT_TRUE(level) << level.error().message;
  EXPECT_EQ(level->identity(), 0x0d68c0d0f24e7799U);
  EXPECT_THAT(baked_builds(*level), testing::ElementsAre(Build{}));
  EXPECT_EQ(level->mesh().triangles.size(), 60U);
  EXPECT_EQ(level->sight({3, 1, 10}, {8, 1, 10}), Answer::no);
  EXPECT_EQ(level->sight({8, 1, 10}, {20, 1, 10}), Answer::yes);
  EXPECT_EQ(level->sight({20, 1, 10}, {28, 1, 10}), Answer::no);

  const Result<const Surface*> surface = level->surface({});
  ASSERT_TRUE(surface) << surface.error().message;
  std::vector<Vec3> corners;
  EXPECT_EQ((*surface)->find_path({3, 0, 10}, {29, 0.3F, 12}, corners).found, Answer::yes);
  EXPECT_TRUE(std::ranges::any_of(corners, [](Vec3 corner) { return corner.z < 4; }));
  EXPECT_FLOAT_EQ((*surface)->locate({29, 1, 12}, 0.1F).at.y, 0.3F);
}

void expect_the_frozen_hill(Result<Level> level) {
  ASSERT_TRUE(level) << level.error().message;
  EXPECT_EQ(level->identity(), 0xd871d33ab14088cdU);
  EXPECT_EQ(level->mesh().triangles.size(), 61U);
  EXPECT_EQ(level->sight({2, 2, 20}, {38, 2, 20}), Answer::no);
  EXPECT_EQ(level->sight({2, 3, 20}, {38, 3, 20}), Answer::yes);
  EXPECT_EQ(level->sight({42, 1, 2}, {50, 1, 2}), Answer::no);

  const Result<const Surface*> surface = level->surface({});
  ASSERT_TRUE(surface) << surface.error().message;
  EXPECT_FLOAT_EQ((*surface)->locate({20, 3, 20}, 0.1F).at.y, 2.5F);
  EXPECT_EQ((*surface)->locate({2, 0, 38}, 0.1F).found, Answer::no) << "in the hole";
  EXPECT_EQ((*surface)->locate({7, 0, 7}, 0.1F).found, Answer::no) << "in the pyramid";
  std::vector<Vec3> corners;
  EXPECT_EQ((*surface)->find_path({2, 0, 2}, {60, 0.3F, 3}, corners).found, Answer::yes);
  EXPECT_EQ((*surface)->find_path({50, 0, 10}, {58, 0, 10}, corners).found, Answer::yes);
  EXPECT_TRUE(std::ranges::any_of(corners, [](Vec3 corner) { return std::abs(corner.z - 10) > 1.9F; }))
      << "round the marsh";
}

void open_every_way_without_a_bake(const char* path, void (*expect)(Result<Level>)) {
  const auto no_bake = [](std::size_t, std::size_t) { ADD_FAILURE() << "a tile was baked"; };
  expect(load_baked(path, {.progress = no_bake}));
  expect(load_baked(path, {.whole = false, .progress = no_bake}));
  expect(load_baked(bytes_in(path), {.progress = no_bake}));
}

TEST(Shipped, AFileOfVersion1OpensEveryWayWithoutABake) {
  open_every_way_without_a_bake(kVersion1, expect_the_frozen_yard);
}

TEST(Shipped, AFileOfVersion2OpensEveryWayWithoutABake) {
  open_every_way_without_a_bake(kVersion2, expect_the_frozen_hill);
}

TEST(Shipped, TheSourceOfVersion2StillMakesThatLevel) { expect_the_frozen_hill(make_version_2_source()); }

/// Over the level, and on to a pier that is added to it.
std::uint64_t hash_of_a_walk(Level& level) {
  World world({.terrain = &level});
  EXPECT_TRUE(world.add_geometry({{{29, 0, 2}, {29, 0, 8}, {40, 0, 8}, {40, 0, 2}}, {{0, 1, 2}, {0, 2, 3}}}));
  const Result<Id> usual = world.add_unit({.at = {3, 0, 10}});
  const Result<Id> large = world.add_unit({.at = {3, 0, 4}, .profile = {.radius = 0.7F}});
  EXPECT_TRUE(world.move(*usual, {.to = {38, 0, 4}}));
  EXPECT_TRUE(world.move(*large, {.to = {20, 0, 12}}));
  for (int tick = 0; tick < 300; ++tick) world.step();
  EXPECT_TRUE(std::ranges::any_of(world.positions(), [](Vec3 at) { return at.x > 37; }));
  return world.hash();
}

TEST(Shipped, AWorldPlaysAlikeOnALevelAndOnItsFile) {
  const std::string path =
      testing::TempDir() + "maniple-" + std::to_string(std::random_device()()) + ".mlevel";
  Result<Level> made = make_level({}, {.boxes = {{{1, -1, 1}, {31, 0, 15}}, {{8, 0, 5}, {9, 3, 15}}}});
  ASSERT_TRUE(write_baked(*made, std::array{Build{}}, path));
  {
    Result<Level> loaded = load_baked(path, {.whole = false});
    EXPECT_EQ(hash_of_a_walk(*loaded), hash_of_a_walk(*made));
  }
  std::filesystem::remove(path);
}

}  // namespace
}  // namespace maniple
