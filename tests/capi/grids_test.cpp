#include <cmath>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <random>

#include "capi/yard.hpp"

namespace maniple::test {
namespace {

class CGrids : public testing::Test {
 protected:
  void TearDown() override {
    if (level != nullptr) maniple_terrain_destroy(level);
    if (!path.empty()) std::filesystem::remove(path);
  }

  const char* write(const std::string& ending, const std::string& bytes) {
    path = testing::TempDir() + "maniple-grid-" + std::to_string(std::random_device()()) + ending;
    std::ofstream(path, std::ios::binary) << bytes;
    return path.c_str();
  }

  maniple_place place_at(maniple_vec3 point) const {
    maniple_place place = {};
    EXPECT_TRUE(ok(maniple_level_locate(level, kSoldierBuild, point, 0.1F, &place)));
    return place;
  }

  maniple_level_def def = maniple_default_level_def();
  maniple_terrain* level = nullptr;
  std::string path;
};

TEST_F(CGrids, ANanAmongTheHeightsIsAHole) {
  const std::array<float, 6> heights = {2, 2, 2, 2, 2, NAN};
  maniple_height_field field = maniple_default_height_field();
  field.columns = 3;
  field.rows = 2;
  field.heights = {heights.data(), heights.size()};
  field.column_spacing = 10;
  field.row_spacing = 6;
  def.height_field = &field;
  ASSERT_TRUE(ok(maniple_make_level(nullptr, &def, &level)));
  EXPECT_EQ(place_at({5, 2, 3}).found, MANIPLE_ANSWER_YES);
  EXPECT_EQ(place_at({15, 2, 3}).found, MANIPLE_ANSWER_NO);

  maniple_terrain* other = nullptr;
  field.heights.count = 5;
  EXPECT_TRUE(fails(maniple_make_level(nullptr, &def, &other), MANIPLE_INVALID_ARGUMENT, "5 heights"));
  field.heights.data = nullptr;
  EXPECT_TRUE(fails(maniple_make_level(nullptr, &def, &other), MANIPLE_INVALID_ARGUMENT,
                    "def.height_field.heights.data is null"));
}

TEST_F(CGrids, AHeightMapIsLoadedWithItsDefinition) {
  maniple_height_map_def map = maniple_default_height_map_def();
  map.highest = 8;
  map.flip_rows = true;
  const maniple_height_field* field = nullptr;
  ASSERT_TRUE(ok(maniple_load_height_field(write(".r16", std::string(6, '\0') + "\xFF\xFF"), &map, &field)));
  EXPECT_THAT(std::vector(field->heights.data, field->heights.data + field->heights.count),
              testing::ElementsAre(0, 8, 0, 0));
  EXPECT_TRUE(fails(maniple_tile_grid_destroy(reinterpret_cast<const maniple_tile_grid*>(field)),
                    MANIPLE_INVALID_ARGUMENT, "a height field was given where a tile grid is needed"));
  EXPECT_TRUE(ok(maniple_height_field_destroy(field)));
}

TEST_F(CGrids, ALevelOutlivesTheGridThatItWasLoadedFrom) {
  const char* file = write(".map", "type octile\nheight 2\nwidth 3\nmap\n..@\n...\n");
  maniple_tile_map_def map = maniple_default_tile_map_def();
  map.tile_size = 4;
  ASSERT_TRUE(ok(maniple_load_tile_grid(file, &map, &def.tile_grid)));
  ASSERT_TRUE(ok(maniple_make_level(nullptr, &def, &level)));
  ASSERT_TRUE(ok(maniple_tile_grid_destroy(def.tile_grid)));
  EXPECT_EQ(place_at({10, 0, 6}).found, MANIPLE_ANSWER_YES);
  EXPECT_EQ(place_at({10, 0, 2}).found, MANIPLE_ANSWER_NO);
}

TEST_F(CGrids, TheShorterDefinitionOfTheFirstReleaseHasNoGrids) {
  const maniple_tile_grid stray = {};
  def = yard_def();
  def.tile_grid = &stray;
  EXPECT_TRUE(
      fails(maniple_make_level(nullptr, &def, &level), MANIPLE_INVALID_ARGUMENT, "def.tile_grid.size is 0"));
  def.size = offsetof(maniple_level_def, height_field);
  EXPECT_TRUE(ok(maniple_make_level(nullptr, &def, &level)));
}

}  // namespace
}  // namespace maniple::test
