// Levels that look as if they were read wrongly, but may be meant.
#include <sstream>

#include "import/mesh_files.hpp"
#include "level/geometry/boxes.hpp"
#include "maniple/level.hpp"

namespace maniple {
namespace {

using testing::AllOf;
using testing::HasSubstr;

Mesh mesh_of(const std::vector<Region>& boxes) {
  Mesh mesh;
  for (const Region& box : boxes) store::append_box(mesh, box, Blocks::both);
  return mesh;
}

/// Two rooms, with a door of 1.2 m between them.
Mesh rooms() {
  return mesh_of({{{-12, -1, -8}, {12, 0, 8}}, {{0, 0, -8}, {0.5F, 3, -0.6F}}, {{0, 0, 0.6F}, {0.5F, 3, 8}}});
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

class UnusualLevels : public MeshFiles {
 protected:
  Result<Level> level_of(const Mesh& mesh) const {
    std::ostringstream text;
    for (const Vec3& at : mesh.vertices) text << "v " << at.x << ' ' << at.y << ' ' << at.z << '\n';
    for (const auto& [a, b, c] : mesh.triangles)
      text << "f " << a + 1 << ' ' << b + 1 << ' ' << c + 1 << '\n';
    return load_level(write("a.obj", text.str()));
  }

  std::string verdict(const Mesh& mesh) const {
    const Result<Level> level = level_of(mesh);
    return level ? "taken" : level.error().message;
  }

  std::vector<Vec3> way_through_the_door(const Mesh& mesh) const {
    Result<Level> level = level_of(mesh);
    std::vector<Vec3> corners;
    EXPECT_EQ((*level->surface({}))->find_path({-6, 0, 6}, {6, 0, 6}, corners).found, Answer::yes);
    return corners;
  }
};

TEST_F(UnusualLevels, NoLevelIsRefusedForItsLooks) {
  Mesh hall = mesh_of({{{-20, 0, -6}, {20, 30, 6}}});
  for (auto& triangle : hall.triangles) std::swap(triangle[1], triangle[2]);
  Mesh spire = rooms();
  spire.vertices[7].y = 8000;
  Mesh under_a_ceiling = with_triangle(mesh_of({{{1, 0, 1}, {2, 1, 2}}}), {}, 30);
  std::swap(under_a_ceiling.triangles.back()[1], under_a_ceiling.triangles.back()[2]);
  for (const Mesh& mesh : {hall, spire, under_a_ceiling, z_up(rooms()), scaled(rooms(), 100)})
    EXPECT_EQ(verdict(mesh), "taken");
}

TEST_F(UnusualLevels, StrayTriangleKilometresAwayChangesNoPath) {
  const std::vector<Vec3> way = way_through_the_door(rooms());
  for (const Vec3 at : {Vec3{9000, 0, -30000}, {1, 20000, 1}, {1, -7000, 1}}) {
    const std::vector<Vec3> other = way_through_the_door(with_triangle(rooms(), at));
    ASSERT_EQ(other.size(), way.size()) << at.y;
    for (std::size_t i = 0; i < way.size(); ++i)
      EXPECT_THAT(other[i], is_at(way[i].x, way[i].y, way[i].z, 0.01F));
  }
}

TEST_F(UnusualLevels, FloorsKilometresAboveEachOtherAreBothWalkedAndSaved) {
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

TEST_F(UnusualLevels, WhatLiesBeyondTheWorldIsRefusedWithItsPlaceAndTheLikelyUnits) {
  EXPECT_THAT(verdict(with_triangle(rooms(), {50000, 0, 0})),
              AllOf(HasSubstr("a.obj: "), HasSubstr("[50000, 0, 0]"), HasSubstr("millimetres"),
                    HasSubstr("inches"), HasSubstr("Quake")));
}

}  // namespace
}  // namespace maniple
