#include <functional>
#include <sstream>

#include "import/mesh_files.hpp"
#include "level/store/boxes.hpp"
#include "maniple/level.hpp"

namespace maniple {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

Mesh mesh_of(const std::vector<Region>& boxes) {
  Mesh mesh;
  for (const Region& box : boxes) store::append_box(mesh, box, Blocks::both);
  return mesh;
}

/// Two rooms, with a door of 1.2 m between them.
Mesh rooms() {
  return mesh_of({{{-12, -1, -8}, {12, 0, 8}}, {{0, 0, -8}, {0.5F, 3, -0.6F}}, {{0, 0, 0.6F}, {0.5F, 3, 8}}});
}

/// Rolling ground, of `squares` by `squares` pieces.
Mesh downs(std::uint32_t squares, float side) {
  Mesh mesh;
  for (std::uint32_t x = 0; x <= squares; ++x) {
    for (std::uint32_t z = 0; z <= squares; ++z) {
      const auto at = static_cast<std::uint32_t>(mesh.vertices.size());
      const auto swell = static_cast<float>((x + 2 * z) % 3);
      mesh.vertices.push_back(
          {side * static_cast<float>(x), side * swell / 20, side * static_cast<float>(z)});
      if (x == squares || z == squares) continue;
      mesh.triangles.push_back({at, at + 1, at + squares + 1});
      mesh.triangles.push_back({at + 1, at + squares + 2, at + squares + 1});
    }
  }
  return mesh;
}

Mesh scaled(Mesh mesh, float factor) {
  for (Vec3& at : mesh.vertices) at = {at.x * factor, at.y * factor, at.z * factor};
  return mesh;
}

Mesh z_up(Mesh mesh) {
  for (Vec3& at : mesh.vertices) at = {at.x, -at.z, at.y};
  return mesh;
}

Mesh with_triangle(Mesh mesh, Vec3 at, float side = 4) {
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  mesh.vertices.insert(mesh.vertices.end(), {at, {at.x, at.y, at.z + side}, {at.x + side, at.y, at.z}});
  mesh.triangles.push_back({first, first + 1, first + 2});
  return mesh;
}

class Misreading : public MeshFiles {
 protected:
  Result<Level> level_of(const Mesh& mesh, const LevelDef& def = {}, const ImportDef& import = {}) const {
    std::ostringstream text;
    for (const Vec3& at : mesh.vertices) text << "v " << at.x << ' ' << at.y << ' ' << at.z << '\n';
    for (const auto& [a, b, c] : mesh.triangles)
      text << "f " << a + 1 << ' ' << b + 1 << ' ' << c + 1 << '\n';
    return load_level(write("a.obj", text.str()), def, import);
  }

  std::string verdict(const Mesh& mesh, const LevelDef& def = {}, const ImportDef& import = {}) const {
    const Result<Level> level = level_of(mesh, def, import);
    return level ? "taken" : level.error().message;
  }

  std::vector<Vec3> way_through_the_door(const Mesh& mesh) const {
    Result<Level> level = level_of(mesh);
    std::vector<Vec3> corners;
    EXPECT_EQ((*level->surface({}))->find_path({-6, 0, 6}, {6, 0, 6}, corners).found, Answer::yes);
    return corners;
  }
};

TEST_F(Misreading, CentimetresAndMillimetresAreNamedAndTheFixWorks) {
  for (const Mesh& mesh : {rooms(), downs(50, 1)}) {
    for (const float units : {100.0F, 1000.0F}) {
      EXPECT_THAT(verdict(scaled(mesh, units)),
                  AllOf(HasSubstr("a.obj: "), HasSubstr("centimetres or millimetres"), HasSubstr("set scale"),
                        Not(HasSubstr("Z-up"))));
      EXPECT_EQ(verdict(scaled(mesh, units), {}, {.scale = 1 / units}), "taken");
    }
  }
}

TEST_F(Misreading, ZUpIsNamedThoughItsWallsCouldBeWalkedOn) {
  EXPECT_THAT(verdict(z_up(rooms())), AllOf(HasSubstr("set up to \"z\""), Not(HasSubstr("scale"))));
  EXPECT_THAT(verdict(z_up(downs(20, 20))), AllOf(HasSubstr("set up to \"z\""), Not(HasSubstr("scale"))));
  EXPECT_EQ(verdict(z_up(rooms()), {}, {.up = Up::z}), "taken");
  EXPECT_THAT(verdict(z_up(scaled(rooms(), 100))),
              AllOf(HasSubstr("set up to \"z\""), HasSubstr("set scale")));
}

TEST_F(Misreading, ASettingThatWasNotNeededIsTakenBack) {
  EXPECT_THAT(verdict(rooms(), {}, {.up = Up::z}), HasSubstr("set up to \"y\""));
  EXPECT_THAT(verdict(rooms(), {}, {.scale = 100}), HasSubstr("set scale to 1 or"));
}

TEST_F(Misreading, FloorThatFacesDownIsNamedThoughACrateOnItDoesNot) {
  Mesh yard = with_triangle(mesh_of({{{1, 0, 1}, {2, 1, 2}}}), {}, 30);
  EXPECT_EQ(verdict(yard), "taken");
  std::swap(yard.triangles.back()[1], yard.triangles.back()[2]);
  EXPECT_THAT(verdict(yard), HasSubstr("winding"));
  // Overhead, the same face is a ceiling.
  for (const std::uint32_t corner : yard.triangles.back()) yard.vertices[corner].y = 5;
  EXPECT_EQ(verdict(yard), "taken");
}

TEST_F(Misreading, ALevelWhoseCellIsSetIsTakenAtItsWord) {
  for (const Mesh& mesh : {z_up(rooms()), scaled(rooms(), 100)}) {
    EXPECT_THAT(verdict(mesh), HasSubstr("setting cell"));
    EXPECT_EQ(verdict(mesh, {.cell = 0.2F}), "taken");
  }
}

TEST_F(Misreading, LevelsThatReallyAreLargeOrTallAreTaken) {
  EXPECT_EQ(verdict(downs(130, 30)), "taken");
  std::vector<Region> city = {{{-1000, -1, -1000}, {1000, 0, 1000}}, {{-60, 0, -60}, {-30, 400, -30}}};
  for (int block = 0; block < 30; ++block) {
    const float x = 30 * static_cast<float>(block);
    city.push_back({{x, 0, 0}, {x + 20, 60, 20}});
  }
  EXPECT_EQ(verdict(mesh_of(city)), "taken");
  EXPECT_EQ(verdict(mesh_of({{{-3, 0, -3}, {3, 40, 3}}})), "taken");
  EXPECT_EQ(verdict(mesh_of({{{0, -1, 0}, {5000, 0, 6}}})), "taken");
  const Mesh rampart = mesh_of({{{-20, 0, 0}, {20, 10, 2}}});
  EXPECT_EQ(verdict(rampart, {.boxes = {{{-30, -1, -30}, {30, 0, 30}}}}), "taken");
}

TEST_F(Misreading, StrayTriangleKilometresAwayChangesNoPath) {
  const std::vector<Vec3> way = way_through_the_door(rooms());
  for (const Vec3 at : {Vec3{9000, 0, -30000}, {1, 20000, 1}, {1, -7000, 1}}) {
    const std::vector<Vec3> other = way_through_the_door(with_triangle(rooms(), at));
    ASSERT_EQ(other.size(), way.size()) << at.y;
    for (std::size_t i = 0; i < way.size(); ++i)
      EXPECT_THAT(other[i], is_at(way[i].x, way[i].y, way[i].z, 0.01F));
  }
}

TEST_F(Misreading, FloorsKilometresAboveEachOtherAreBothWalkedAndSaved) {
  Mesh both = rooms();
  for (const Region& box : {Region{{-12, 4999, -8}, {12, 5000, 8}}, {{0, 5000, -4}, {0.5F, 5001, 8}}})
    store::append_box(both, box, Blocks::both);
  const std::string path = (folder() / "a.mlevel").string();
  Result<Level> original = level_of(both);
  ASSERT_TRUE(write_baked(*original, std::array{Build{}}, path));
  Result<Level> level = load_baked(path);
  std::vector<Vec3> corners;
  ASSERT_EQ((*level->surface({}))->find_path({-6, 5000, 6}, {6, 5000, 6}, corners).found, Answer::yes);
  EXPECT_THAT(corners, testing::Contains(testing::Field(&Vec3::z, testing::Lt(-4))));
}

TEST_F(Misreading, VertexDraggedKilometresAwayIsPointedOut) {
  Mesh mesh = rooms();
  mesh.vertices[7] = {8000, 0, 6000};
  EXPECT_THAT(verdict(mesh), HasSubstr("stray vertex at [8000, 0, 6000] is 10 km"));
}

TEST_F(Misreading, WhatLiesBeyondTheWorldIsToldApartWhateverTheCell) {
  EXPECT_THAT(verdict(with_triangle(rooms(), {50000, 0, 0}), {.cell = 0.1F}),
              AllOf(HasSubstr("stray triangles"), HasSubstr("1 of its 37"), HasSubstr("[50000, 0, 0]")));
  EXPECT_THAT(verdict(with_triangle({}, {400000, 0, 0})), HasSubstr("move it to the origin"));
  EXPECT_THAT(verdict(with_triangle({}, {}, 60000)), HasSubstr("millimetres"));
}

}  // namespace
}  // namespace maniple
