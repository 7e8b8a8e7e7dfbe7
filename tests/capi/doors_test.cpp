#include "capi/yard.hpp"

namespace maniple::test {
namespace {

maniple_profile opener_profile() {
  maniple_profile profile = maniple_default_profile();
  profile.opens_doors = true;
  return profile;
}

TEST(CApi, AUnitThatIsRefusedAtADoorIsCarriedOverTheWall) {
  Yard yard;
  maniple_obstacle_def door_def = maniple_default_obstacle_def();
  door_def.volume = {{5.2F, 0, 0}, {1, 0, 0}, 0.2F, 2, 2.5F};
  door_def.operable = true;
  maniple_link_def link_def = maniple_default_link_def();
  link_def.from = {4, 0, 8};
  link_def.to = {6.4F, 0, 8};
  link_def.by_game = true;
  maniple_id door = {};
  maniple_id vault = {};
  ASSERT_TRUE(ok(maniple_world_add_obstacle(yard.world, &door_def, &door)));
  ASSERT_TRUE(ok(maniple_world_add_link(yard.world, &link_def, &vault)));
  const maniple_profile opener = opener_profile();
  yard.move(yard.unit({0, 0, 0}, &opener), {10, 0, 0});

  const maniple_request knock = maniple_event_request(yard.until(MANIPLE_EVENT_DOOR_REQUESTED).value());
  ASSERT_TRUE(ok(maniple_world_acknowledge(yard.world, knock, false)));
  bool is_locked = false;
  ASSERT_TRUE(ok(maniple_world_is_locked(yard.world, door, &is_locked)));
  EXPECT_TRUE(is_locked);
  const maniple_request ride = maniple_event_request(yard.until(MANIPLE_EVENT_CROSSING_REQUESTED).value());
  ASSERT_TRUE(ok(maniple_world_acknowledge(yard.world, ride, true)));
  EXPECT_EQ(maniple_world_acknowledge(yard.world, ride, true), MANIPLE_STALE_REQUEST);
  EXPECT_EQ(yard.until(MANIPLE_EVENT_MOVE_ENDED).value().result, MANIPLE_OUTCOME_ARRIVED);
}

TEST(CApi, AHostsTerrainIsAskedSeparatelyForTheSurfaceOfAnOpener) {
  maniple_terrain_def host = maniple_default_terrain_def();
  host.surface = [](void*, const maniple_build*, void**) { return "asked for anybody"; };
  host.opener_surface = [](void*, const maniple_build*, void**) { return "asked for an opener"; };
  host.locate = [](void*, maniple_vec3, float, maniple_place*) {};
  host.ground = [](void*, maniple_vec3, maniple_ground*) {};
  host.edges_near = [](void*, maniple_vec3, float, maniple_edge*, size_t) { return size_t{0}; };
  host.trace = [](void*, maniple_vec3, maniple_vec3, maniple_trace*) {};
  host.find_path = [](void*, maniple_vec3, maniple_vec3, maniple_search*, maniple_vec3*, size_t) {
    return size_t{0};
  };
  maniple_world_def def = maniple_default_world_def();
  ASSERT_TRUE(ok(maniple_terrain_create(&host, &def.terrain)));
  const Yard yard(def);
  maniple_unit_def unit = maniple_default_unit_def();
  maniple_id id = {};
  EXPECT_TRUE(fails(maniple_world_add_unit(yard.world, &unit, &id), MANIPLE_BAD_LEVEL, "anybody"));
  const maniple_profile opener = opener_profile();
  unit.profile = &opener;
  EXPECT_TRUE(fails(maniple_world_add_unit(yard.world, &unit, &id), MANIPLE_BAD_LEVEL, "an opener"));
  EXPECT_TRUE(ok(maniple_terrain_destroy(def.terrain)));
}

}  // namespace
}  // namespace maniple::test
