#include "capi/yard.hpp"

namespace maniple::test {
namespace {

TEST(CApi, AWorldRefusesItsMillionAndFirstBody) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "a million bodies take minutes under the sanitizers";
#endif
  maniple_level_def boxes = maniple_default_level_def();
  const maniple_box floor = {{-500, -1, -500}, {500, 0, 500}};
  boxes.boxes = {&floor, 1};
  boxes.cell = 0.4F;
  maniple_world_def def = maniple_default_world_def();
  ASSERT_TRUE(ok(maniple_make_level(nullptr, &boxes, &def.terrain)));
  const Yard yard(def);
  maniple_terrain_destroy(def.terrain);
  maniple_squad_def host = maniple_default_squad_def();
  host.count = 100000;
  host.per_row = 1100;
  host.spacing = 0.85F;
  for (int squad = 0; squad < 10; ++squad) {
    host.at.x = 450 - 90 * static_cast<float>(squad);
    ASSERT_TRUE(ok(maniple_world_add_squad(yard.world, &host, nullptr)));
  }
  const maniple_unit_def unit = maniple_default_unit_def();
  EXPECT_TRUE(fails(maniple_world_add_unit(yard.world, &unit, nullptr), MANIPLE_INVALID_ARGUMENT,
                    "1,000,000 bodies"));
  EXPECT_TRUE(fails(maniple_world_add_squad(yard.world, &host, nullptr), MANIPLE_INVALID_ARGUMENT,
                    "1,000,000 bodies"));
}

}  // namespace
}  // namespace maniple::test
