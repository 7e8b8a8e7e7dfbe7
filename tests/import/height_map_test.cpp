#include <bit>
#include <cmath>
#include <limits>
#include <numeric>

#include "import/mesh_files.hpp"
#include "import/png_files.hpp"
#include "maniple/grid_files.hpp"
#include "maniple/level.hpp"

namespace maniple {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsNan;

class HeightMaps : public MeshFiles {
 protected:
  /// So that a 16-bit sample is its height.
  static HeightMapDef as_is() { return {.highest = 65535}; }

  static testing::Matcher<std::vector<float>> are(const std::vector<float>& heights) {
    return testing::Pointwise(testing::FloatNear(0.01F), heights);
  }

  static std::string raw_of(const std::vector<std::uint32_t>& samples, int bytes = 2) {
    std::string file;
    for (const std::uint32_t sample : samples) {
      for (int i = 0; i < bytes; ++i) file += static_cast<char>(sample >> (8 * i));
    }
    return file;
  }

  HeightField field_of(const std::string& name, const std::string& bytes,
                       const HeightMapDef& def = as_is()) const {
    const Result<HeightField> field = load_height_field(write(name, bytes), def);
    if (field) return *field;
    ADD_FAILURE() << field.error().message;
    return {};
  }

  std::string fault_of(const std::string& name, const std::string& bytes,
                       const HeightMapDef& def = as_is()) const {
    const std::string path = write(name, bytes);
    const Result<HeightField> field = load_height_field(path, def);
    if (field) return "(it loaded)";
    EXPECT_THAT(field.error().message, testing::StartsWith(path + ": "));
    return field.error().message;
  }
};

TEST_F(HeightMaps, APngKeepsAllSixteenBitsWhateverGammaItStates) {
  for (const double gamma : {0.0, 0.45455, 1.0}) {
    const HeightField field = field_of(
        "Hills.PNG", png_of({.columns = 3, .rows = 2, .gamma = gamma}, {0, 1, 258, 30001, 65534, 65535}));
    EXPECT_EQ(field.columns, 3);
    EXPECT_EQ(field.rows, 2);
    EXPECT_THAT(field.heights, are({0, 1, 258, 30001, 65534, 65535}));
  }
}

TEST_F(HeightMaps, TheDefinitionGivesTheRangeTheSpacingAndTheOrigin) {
  const std::string png = png_of({.columns = 2, .rows = 2, .bits = 8}, {0, 51, 102, 255});
  const HeightField field =
      field_of("a.png", png, {.lowest = -10, .highest = 40, .spacing = 2, .origin = {1, 2, 3}});
  EXPECT_THAT(field.heights, are({-10, 0, 10, 40}));
  EXPECT_THAT(field.origin, is_at(1, 2, 3));
  EXPECT_EQ(field.column_spacing, 2);
  EXPECT_EQ(field.row_spacing, 2);
  EXPECT_EQ(field_of("a.png", png, {.highest = 1, .spacing = 2, .row_spacing = 5}).row_spacing, 5);
}

TEST_F(HeightMaps, AnInterlacedPngOfAnySizeHasItsHeightsInOrder) {
  for (const auto& [columns, rows] : {std::pair{2U, 2U}, {3U, 11U}, {13U, 3U}, {17U, 9U}}) {
    std::vector<unsigned> samples(std::size_t{columns} * rows);
    std::iota(samples.begin(), samples.end(), 200);
    EXPECT_THAT(field_of("a.png", png_of({columns, rows, 1, 16, true}, samples)).heights,
                are({samples.begin(), samples.end()}));
  }
}

TEST_F(HeightMaps, AClearPixelIsAHoleAndAnyOtherAlphaChangesNothing) {
  const auto holed = ElementsAre(testing::FloatNear(700, 0.01F), IsNan(), testing::FloatNear(900, 0.01F), 0);
  EXPECT_THAT(field_of("a.png", png_of({2, 2, 2}, {700, 65535, 800, 0, 900, 1, 0, 9})).heights, holed);
  EXPECT_THAT(
      field_of("a.png", png_of({2, 2, 4}, {700, 700, 700, 9, 1, 2, 3, 0, 900, 900, 900, 1, 0, 0, 0, 9}))
          .heights,
      holed);
}

TEST_F(HeightMaps, AColourFileMustBeGrey) {
  EXPECT_THAT(field_of("a.png", png_of({2, 2, 3, 8}, {0, 0, 0, 1, 1, 1, 2, 2, 2, 255, 255, 255})).heights,
              are({0, 257, 514, 65535}));
  EXPECT_THAT(fault_of("a.png", png_of({2, 2, 3, 8}, {0, 0, 0, 1, 1, 1, 2, 2, 3, 4, 4, 4})),
              HasSubstr("the pixel at (0, 1) is not grey"));
}

TEST_F(HeightMaps, APngThatIsCutOrChangedAnywhereIsRefused) {
  const std::string whole = png_of({3, 2}, {0, 1, 258, 30001, 65534, 65535});
  for (std::size_t size = 0; size < whole.size(); ++size) {
    EXPECT_THAT(fault_of("a.png", whole.substr(0, size)), HasSubstr("export")) << size;
    std::string changed = whole;
    changed[size] ^= 0x10;
    EXPECT_THAT(fault_of("a.png", changed), HasSubstr("export")) << size;
  }
}

TEST_F(HeightMaps, ASizePastTheLimitIsRefusedFromTheHeader) {
  EXPECT_THAT(fault_of("a.png", png_of({900'000, 900'000}, {})),
              HasSubstr("900,000 by 900,000 heights, and the limit is 67,125,249 in all"));
  EXPECT_THAT(fault_of("a.png", png_of({3, 1}, {1, 2, 3})), HasSubstr("at least 2 by 2"));
  const std::string path = write("a.r16", "");
  std::filesystem::resize_file(path, std::uintmax_t{2} * 8194 * 8194);
  EXPECT_THAT(load_height_field(path, as_is()).error().message, HasSubstr("8,194 by 8,194 heights"));
}

TEST_F(HeightMaps, ARawFileIsSquareAndLittleEndianUnlessItIsSaidNotToBe) {
  EXPECT_THAT(field_of("a.RAW", raw_of({1, 2, 256, 65535})).heights, are({1, 2, 256, 65535}));
  const HeightField field =
      field_of("a.r16", raw_of({1, 2, 3, 4, 5, 256}), {.highest = 65535, .columns = 3, .big_endian = true});
  EXPECT_EQ(field.columns, 3);
  EXPECT_EQ(field.rows, 2);
  EXPECT_THAT(field.heights, are({256, 512, 768, 1024, 1280, 1}));
}

TEST_F(HeightMaps, RowsAndColumnsFlipEachByThemselves) {
  const std::string raw = raw_of({1, 2, 3, 4, 5, 6});
  EXPECT_THAT(field_of("a.raw", raw, {.highest = 65535, .flip_rows = true, .columns = 3}).heights,
              are({4, 5, 6, 1, 2, 3}));
  EXPECT_THAT(field_of("a.raw", raw, {.highest = 65535, .flip_columns = true, .columns = 3}).heights,
              are({3, 2, 1, 6, 5, 4}));
}

TEST_F(HeightMaps, FloatsMayLeaveTheRangeOrBeHolesButNotBeInfinite) {
  const auto floats = [](float last) {
    const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value); };
    return raw_of({bits(0.5F), bits(-1), bits(3), bits(last)}, 4);
  };
  EXPECT_THAT(field_of("a.r32", floats(NAN), {.lowest = 1, .highest = 11}).heights,
              ElementsAre(6, -9, 31, IsNan()));
  EXPECT_THAT(fault_of("a.r32", floats(INFINITY)), HasSubstr("the sample at (1, 1) is infinite"));
}

TEST_F(HeightMaps, WhatCannotBeKnownIsAskedFor) {
  EXPECT_THAT(fault_of("a.raw", raw_of({1, 2, 3, 4}), {}), HasSubstr("`highest` is 0, and must be above"));
  EXPECT_THAT(fault_of("a.raw", raw_of({1, 2, 3, 4, 5, 6})), HasSubstr("give its `columns`"));
  EXPECT_THAT(fault_of("a.raw", raw_of({1, 2, 3, 4, 5, 6}), {.highest = 1, .columns = 4}),
              HasSubstr("6 samples do not fill rows of 4"));
  EXPECT_THAT(fault_of("a.raw", std::string(9, 'a')), HasSubstr("export it with 16 bits"));
  EXPECT_THAT(fault_of("a.raw", ""), HasSubstr("0 by 0 heights"));
  EXPECT_THAT(fault_of("a.exr", "v/1"), HasSubstr("only .png, .raw, .r16 and .r32"));
  EXPECT_THAT(fault_of("a.png", png_of({2, 2}, {1, 2, 3, 4}), {.highest = 1, .big_endian = true}),
              HasSubstr("`big_endian` is for a RAW file"));
  EXPECT_THAT(load_level(write("a.r16", raw_of({1, 2, 3, 4}))).error().message,
              HasSubstr("a height map is no mesh"));
}

TEST_F(HeightMaps, AMeshFileStandsOnAFieldInEachEnginesSpace) {
  // 20 m along the columns and 10 m along the rows, and 2 m higher at the end of the first row alone.
  const std::string png = png_of({3, 2}, {0, 0, 65535, 0, 0, 0});
  const std::string deck = write("deck.obj", "v 40 9 0\nv 40 9 4\nv 44 9 0\nf 1 2 3\n");
  for (const Space& space : {Space{}, kGodotSpace, kUnitySpace, kUnrealSpace}) {
    const float unit = space.units_per_metre;
    const LevelDef def = {
        .space = space,
        .height_field = field_of("a.png", png, {.highest = 2, .spacing = 10, .origin = {unit, 0, 0}})};
    const Result<Level> level = load_level(deck, def, {.scale = 2});
    ASSERT_TRUE(level) << level.error().message;
    const float side = space == kUnitySpace ? -1 : 1;
    EXPECT_THAT(level->mesh().vertices,
                testing::IsSupersetOf({is_at(21 * side, 2, 0), is_at(side, 0, 10), is_at(80, 18, 8)}));
  }
}

}  // namespace
}  // namespace maniple
