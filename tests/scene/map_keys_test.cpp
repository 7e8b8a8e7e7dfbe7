#include <gmock/gmock.h>

#include "scene/keys.hpp"

namespace maniple {
namespace {

using testing::_;
using testing::ElementsAre;
using testing::FieldsAre;

TEST(MapKeys, EachIsReadAndWritten) {
  for (const Scene& scene : both_readings(R"(
[level.height_map]
file = 'maps\hills.raw'
lowest = -2
highest = 30
spacing = 2
row_spacing = 3
origin = [1, 2, 3]
flip_columns = true
flip_rows = true
columns = 7
big_endian = true
[level.tile_map]
file = "town.tmj"
tile_size = 1.5
wall_height = 0
origin = [4, 5, 6]
blocked_layers = "walls"
leave_out = ["roofs", "sky*"]
empty_is_open = true
outside_files = true)")) {
    EXPECT_THAT(scene.map_paths(), ElementsAre("maps/hills.raw", "town.tmj"));
    EXPECT_THAT(scene.level.height_map.def, FieldsAre(-2, 30, 2, 3, Vec3{1, 2, 3}, true, true, 7, true));
    EXPECT_THAT(scene.level.tile_map.def, FieldsAre(1.5, 0, Vec3{4, 5, 6}, ElementsAre("walls"),
                                                    ElementsAre("roofs", "sky*"), true, true, _));
  }
}

TEST(MapKeys, AMistakeIsGivenOnceWithItsLine) {
  for (const Blunder& slip : std::initializer_list<Blunder>{
           {"[level.height_map]\nfile = 'a.png'", 6, "highest"},
           {"[level.height_map]\nhighest = 3", 6, "file"},
           {"[level.height_map]\nfile = 'a.png'\nhighest = 'far'", 8, "a number"},
           {"[level.height_map]\nfile = 'a.png'\nhighest = 3\nlowest = 3", 8, "highest must be above lowest"},
           {"[level.height_map]\nfile = 'a.png'\nhighest = 3\nspacing = 0", 9, "spacing must be from"},
           {"[level.height_map]\nfile = 'a.raw'\nhighest = 3\ncolumns = 4294967298", 9, "a smaller number"},
           {"[level.tile_map]\nfile = 'a.tmj'\ntile_size = -1", 8, "tile_size must be from"},
           {"[level.tile_map]\nfile = 'a.tmj'\ntilesize = 1", 8, R"(did you mean "tile_size"?)"}}) {
    expect_one_message("", slip);
  }
}

TEST(MapKeys, AddedGeometryTakesNoMap) {
  Scene scene = must(parse_opened("geometry = [{ name = 'g', file = 'g.obj' }]"));
  scene.pieces[0].geometry.tile_map.file = "a.map";
  EXPECT_THAT(check(scene).error().message, testing::HasSubstr("geometry cannot have a map"));
}

}  // namespace
}  // namespace maniple
