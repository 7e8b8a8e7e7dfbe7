// Levels so large that their open tiles are filled in only when they are asked for.
#include <filesystem>
#include <future>
#include <tuple>

#include "level/terrain/navmesh_surface.hpp"
#include "store/hills.hpp"

namespace maniple::test {
namespace {

/// 70 tiles square, with a level half and a house.
Level large_field() {
  const auto height = [](float x, float z) {
    return x < 560 ? 0 : rolling(x, z) * std::min((x - 560) / 200, 1.0F) / 2;
  };
  return *make_level(terrain({}, 140, 8, height), {.boxes = {{{500, 0, 480}, {510, 4, 520}}}});
}

std::size_t carved_tiles_of(const Surface& surface) {
  const nav::TileTable& tiles = static_cast<const nav::NavMeshSurface&>(surface).navmesh().tiles;
  std::size_t count = 0;
  for (std::uint32_t number = 0; number < tiles.size(); ++number)
    count += tiles.stored(number).carved ? 1 : 0;
  return count;
}

/// The hash after each of some changes, all of them on open ground.
std::vector<std::uint64_t> play(Level& level) {
  World world({.terrain = &level});
  std::vector<std::uint64_t> hashes;
  int arrived = 0;
  const auto run = [&](int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      world.step();
      for (const Event& event : world.events())
        arrived += static_cast<int>(event.kind == EventKind::move_ended && event.result == Outcome::arrived);
    }
    hashes.push_back(world.hash());
  };
  for (int i = 0; i < 6; ++i) {
    const float z = 470 + 11 * static_cast<float>(i);
    EXPECT_TRUE(
        world.move(*world.add_unit({.at = {400, 0, z}, .profile = {.speed = 8}}), {.to = {720, 3, z + 30}}));
  }
  const Id wall =
      *world.add_obstacle({.volume = {.at = {430, 0, 490}, .length = 2, .width = 50, .height = 3}});
  run(200);
  EXPECT_TRUE(world.remove(wall));
  EXPECT_TRUE(world.add_link({.from = {460, 0, 500}, .to = {555, 0, 505}, .speed = 30}));
  const Region band = {{600, -50, 0}, {650, 50, 1200}};
  EXPECT_TRUE(world.unload(band));
  run(100);
  EXPECT_TRUE(world.load(band));
  EXPECT_TRUE(world.add_geometry(slab(-30, 0, 0, 9)));
  run(1500);
  EXPECT_EQ(arrived, 6);
  return hashes;
}

/// Over the level half, the house and the first hills, at heights on the floor and off it.
void expect_same_answers(const Surface& one, const Surface& other) {
  for (int i = 0; i < 600; ++i) {
    const auto step = static_cast<float>(i);
    const Vec3 at = {440 + 0.27F * step, static_cast<float>(i % 7 - 2) * 0.4F,
                     450 + static_cast<float>(i * 37 % 101)};
    const Vec3 to = {at.x + static_cast<float>(i % 61 - 30), static_cast<float>(i % 3),
                     at.z + static_cast<float>(i % 41 - 20)};
    const auto answers_of = [&](const Surface& surface) {
      const Ground ground = surface.ground(at);
      const Place place = surface.locate(at, 1);
      const Trace walk = surface.trace(at, to);
      return std::tuple(ground.found, ground.height, ground.flat, ground.open, place.found, place.at,
                        walk.clear, walk.fraction, walk.height, walk.cheapest);
    };
    ASSERT_EQ(answers_of(one), answers_of(other)) << i;
  }
}

TEST(OpenGround, OnlyItsBorderTilesAreKept) {
  Level level = large_field();
  EXPECT_LT(carved_tiles_of(**level.surface({})), 1000U);
}

TEST(OpenGround, AWorldPlaysOnItAsOnALevelThatIsMadeWhole) {
  Level level = large_field();
  const std::string path = (std::filesystem::path(testing::TempDir()) / "open-ground.mlevel").string();
  ASSERT_TRUE(write_baked(level, std::array{Build{}}, path));
  Result<Level> whole = load_baked(path, {.whole = false});
  Result<Level> deferred = load_baked(path);
  ASSERT_GE(carved_tiles_of(**whole->surface({})), 4900U);
  ASSERT_LT(carved_tiles_of(**deferred->surface({})), 1000U);
  expect_same_answers(**deferred->surface({}), **whole->surface({}));
  auto other_world = std::async(std::launch::async, [&] { return play(level); });
  const std::vector<std::uint64_t> hashes = play(level);
  EXPECT_EQ(other_world.get(), hashes);
  EXPECT_EQ(play(*whole), hashes);
  EXPECT_EQ(play(*deferred), hashes);
  std::filesystem::remove(path);
}

}  // namespace
}  // namespace maniple::test
