// Scenery in bulk, which is carved and indexed only when it is needed.
#include <gtest/gtest.h>

#include <random>

#include "core/test_world.hpp"
#include "geometry/volumes.hpp"
#include "maniple/snapshot.hpp"

namespace maniple::test {
namespace {

class ManyObstacles : public testing::Test {
 protected:
  Vec3 somewhere(float y) {
    const auto coordinate = [&] { return static_cast<float>(engine() % 6000) / 100 - 30; };
    return {coordinate(), y, coordinate()};
  }

  void add_crates(int count) {
    for (int i = 0; i < count; ++i) {
      const Volume crate = {
          .at = somewhere(0), .facing = somewhere(0), .length = 1, .width = 0.4F, .height = 2};
      ASSERT_TRUE(world.add_obstacle({.volume = crate}));
      crates.push_back(prism_of(crate));
    }
  }

  void expect_true_sight() {
    int hidden = 0;
    for (int ray = 0; ray < 200; ++ray) {
      const Vec3 from = somewhere(1);
      const Vec3 to = somewhere(1.5F);
      const bool is_hidden =
          std::ranges::any_of(crates, [&](const Prism& one) { return meets(one, from, to); });
      EXPECT_EQ(*world.sight(from, to), is_hidden ? Answer::no : Answer::yes);
      hidden += is_hidden ? 1 : 0;
    }
    EXPECT_GT(hidden, 20);
    EXPECT_LT(hidden, 180);
  }

  std::mt19937 engine{7};
  Level level = field(32).level();
  World world{{.terrain = &level}};
  std::vector<Prism> crates;
};

TEST_F(ManyObstacles, HideTheSameBeforeAStepAfterItAndAfterARestore) {
  add_crates(60);
  expect_true_sight();
  world.step();
  expect_true_sight();
  Snapshot snapshot;
  world.snapshot(snapshot);
  add_crates(40);
  expect_true_sight();
  world.step();
  expect_true_sight();
  ASSERT_TRUE(world.restore(snapshot));
  crates.resize(60);
  expect_true_sight();
}

TEST_F(ManyObstacles, ACallSeesAnObstacleThatWasAddedSinceTheLastStep) {
  const Id unit = *world.add_unit({.at = {-20, 0, 0}});
  Snapshot snapshot;
  world.snapshot(snapshot);
  const ObstacleDef house = {.volume = {.at = {}, .length = 20, .width = 20, .height = 3}};
  const Id first = *world.add_obstacle(house);
  EXPECT_FALSE(world.teleport(unit, {}));
  ASSERT_TRUE(world.remove(first));
  EXPECT_TRUE(world.teleport(unit, {}));
  ASSERT_TRUE(world.add_obstacle(house));
  ASSERT_TRUE(world.restore(snapshot));
  EXPECT_TRUE(world.teleport(unit, {}));
}

}  // namespace
}  // namespace maniple::test
