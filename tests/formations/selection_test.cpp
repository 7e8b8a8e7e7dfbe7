// Choosing a formation's units from a crowd, held against a matching of every unit's true paths.
#include <gtest/gtest.h>

#include <random>

#include "core/test_world.hpp"
#include "geometry/matching.hpp"

namespace maniple::test {
namespace {

/// A room round the origin. With a door, the way out leads on through a long passage.
TestLevel room_in_a_field(bool has_door) {
  TestLevel site = {.boxes = {slab(-40, 40, -40, 40), wall(-7, -6, -7, 7), wall(-7, 7, -7, -6),
                              wall(-7, 7, 6, 7), wall(6, 25, -7, -1), wall(6, 25, 1, 7)}};
  if (!has_door) site.boxes.push_back(wall(6, 7, -1, 1));
  return site;
}

class UnitSelection : public testing::Test {
 protected:
  void add_crowd(World& world, int count) {
    for (int added = 0; added < count;) {
      const Vec3 at = {static_cast<float>(engine() % 7000) / 100 - 35, 0,
                       static_cast<float>(engine() % 7000) / 100 - 35};
      if (at.x > -8 && at.x < 26 && std::abs(at.z) < 8) continue;
      const Role role = added++ % 25 == 0 ? Role::blocker : Profile{}.role;
      units.push_back(*world.add_unit({.at = at, .profile = {.role = role}}));
    }
  }

  static double cost_of(const World& world, const Surface& surface, Id unit, const SlotInfo& slot) {
    const BodyInfo body = *world.body(unit);
    std::vector<Vec3> corners;
    EXPECT_EQ(surface.find_path(body.position, slot.at, corners).found, Answer::yes);
    corners.push_back(slot.at);
    double walk = slot.duty != Duty::post && body.profile.role != Role::blocker ? 20 : 0;
    Vec3 from = body.position;
    for (const Vec3 corner : corners) walk += apart(std::exchange(from, corner), corner);
    return walk * walk;
  }

  std::mt19937 engine{11};
  std::vector<Id> units;
};

TEST_F(UnitSelection, TakesTheUnitsWithTheLeastToWalk) {
  for (const TestLevel& site : {field(40), room_in_a_field(true)}) {
    Level level = site.level();
    const Surface& surface = **level.surface({});
    World world({.terrain = &level});
    units.clear();
    add_crowd(world, 200);
    const FormationInfo info = *world.formation(*world.form({.around = *world.add_player({}), .count = 10}));
    std::vector<double> costs;
    double chosen = 0;
    for (const SlotInfo& slot : info.slots) {
      chosen += cost_of(world, surface, slot.who, slot);
      for (const Id unit : units) costs.push_back(cost_of(world, surface, unit, slot));
    }
    const std::vector<std::size_t> best = cheapest_matching(costs, units.size()).columns;
    double least = 0;
    for (std::size_t slot = 0; slot < best.size(); ++slot) least += costs[slot * units.size() + best[slot]];
    EXPECT_LT(chosen, 1.005 * least);
  }
}

TEST_F(UnitSelection, PassesOverACrowdThatIsShutOutForUnitsThatCanCome) {
  TestLevel site = room_in_a_field(false);
  site.boxes.push_back(slab(100, 120, -10, 10));
  Level level = site.level();
  World world({.terrain = &level});
  add_crowd(world, 300);
  const FormDef ring = {.around = *world.add_player({}), .count = 4};
  EXPECT_FALSE(world.exists(*world.form(ring)));

  ASSERT_TRUE(world.add_link({.from = {102, 0, 0}, .to = {4, 0, 4}}));
  for (int i = 0; i < 4; ++i) ASSERT_TRUE(world.add_unit({.at = {110, 0, 2 * static_cast<float>(i)}}));
  const Result<FormationInfo> info = world.formation(*world.form(ring));
  ASSERT_TRUE(info);
  for (const SlotInfo& slot : info->slots) EXPECT_GT(world.body(slot.who)->position.x, 100);
}

}  // namespace
}  // namespace maniple::test
