#include <functional>
#include <sstream>

#include "import/mesh_files.hpp"
#include "level/store/boxes.hpp"
#include "level/widest_floor.hpp"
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

Mesh turned_about_y(Mesh mesh) {
  for (Vec3& at : mesh.vertices) at = {at.z, at.y, -at.x};
  return mesh;
}

/// A strip of ground and platforms, seen from +Z before a backdrop.
Mesh side_scroller(float length, float height, float depth) {
  std::vector<Region> boxes = {{{0, -1, 0}, {length, 0, depth}}, {{0, -1, -0.5F}, {length, height, 0}}};
  for (int i = 0; 8 * i + 8 < static_cast<int>(length); ++i) {
    const auto x = static_cast<float>(8 * i);
    const auto y = static_cast<float>(2 + 2 * (i % 3));
    boxes.push_back({{x, y, 0}, {x + 4, y + 0.5F, depth}});
  }
  return mesh_of(boxes);
}

/// Open at the front, with ledges on alternate sides or with whole floors.
Mesh shaft(float width, float height, float depth, float ledge) {
  std::vector<Region> boxes = {{{0, -1, 0}, {width, 0, depth}},
                               {{0, 0, -0.5F}, {width, height, 0}},
                               {{-0.5F, 0, 0}, {0, height, depth}},
                               {{width, 0, 0}, {width + 0.5F, height, depth}}};
  for (int i = 1; 4 * i < static_cast<int>(height); ++i) {
    const float x = i % 2 == 0 ? 0 : width - ledge;
    const auto y = static_cast<float>(4 * i);
    boxes.push_back({{x, y, 0}, {x + ledge, y + 0.3F, depth}});
  }
  return mesh_of(boxes);
}

/// Blocks of 8 m by `depth` on a slab, with streets of 5 m.
Mesh town(int blocks, float height, float depth = 8) {
  const auto count = static_cast<float>(blocks);
  std::vector<Region> boxes = {{{-5, -1, -5}, {13 * count, 0, (depth + 5) * count}}};
  for (int east = 0; east < blocks; ++east) {
    for (int south = 0; south < blocks; ++south) {
      const Vec3 at = {13 * static_cast<float>(east), 0, (depth + 5) * static_cast<float>(south)};
      boxes.push_back({at, {at.x + 8, height, at.z + depth}});
    }
  }
  return mesh_of(boxes);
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

TEST_F(Misreading, ZUpIsNamedByItsFloorWhateverItsBounds) {
  // A mast makes the bounds as high as they are wide.
  Mesh with_mast = town(3, 4);
  store::append_box(with_mast, {{-4, 0, -4}, {-3, 60, -3}}, Blocks::both);
  const Mesh small_room = mesh_of({{{0, -0.2F, 0}, {6, 0, 5}}});
  for (const Mesh& mesh : {with_mast, town(4, 12), small_room, turned_about_y(small_room)}) {
    EXPECT_EQ(verdict(mesh), "taken");
    EXPECT_THAT(verdict(z_up(mesh)), HasSubstr("set up to \"z\""));
    EXPECT_THAT(verdict(mesh, {}, {.up = Up::z}), HasSubstr("set up to \"y\""));
  }
}

TEST_F(Misreading, ZUpIsNamedInAnOblongRoomWhicheverWayItLies) {
  for (const auto& [length, width] : {std::pair(40.0F, 20.0F), {32, 20}, {40, 16}, {100, 60}}) {
    std::vector<Region> boxes = {{{0, -1, 0}, {length, 0, width}}};
    const Mesh slab = mesh_of(boxes);
    for (const float z : {0.0F, width / 2, width - 0.3F}) boxes.push_back({{0, 0, z}, {length, 3, z + 0.3F}});
    for (const float x : {0.0F, length - 0.3F}) boxes.push_back({{x, 0, 0}, {x + 0.3F, 3, width}});
    for (const Mesh& mesh : {slab, mesh_of(boxes), turned_about_y(mesh_of(boxes))}) {
      EXPECT_EQ(verdict(mesh), "taken") << length << " by " << width;
      EXPECT_THAT(verdict(z_up(mesh)), HasSubstr("set up to \"z\"")) << length << " by " << width;
    }
  }
}

TEST_F(Misreading, APassageIsTakenThoughItIsHigherThanItIsWide) {
  EXPECT_EQ(verdict(mesh_of(
                {{{0, -0.2F, 0}, {6, 0, 1.2F}}, {{0, 0, -0.1F}, {6, 3, 0}}, {{0, 0, 1.2F}, {6, 3, 1.3F}}})),
            "taken");
}

TEST_F(Misreading, AYardWithHighWallsIsTakenAsItIsOpenToTheSky) {
  EXPECT_EQ(verdict(mesh_of({{{0, -1, 0}, {40, 0, 8}},
                             {{0, 0, -1}, {40, 30, 0}},
                             {{0, 0, 8}, {40, 30, 9}},
                             {{-1, 0, 0}, {0, 30, 8}},
                             {{40, 0, 0}, {41, 30, 8}}})),
            "taken");
}

TEST_F(Misreading, SideScrollersAreTakenThoughTheBackdropIsTheirLargestFace) {
  for (const Mesh& mesh : {side_scroller(200, 20, 3), side_scroller(40, 30, 1), side_scroller(600, 250, 4)}) {
    EXPECT_EQ(verdict(mesh), "taken");
    EXPECT_EQ(verdict(turned_about_y(mesh)), "taken");
  }
}

TEST_F(Misreading, NarrowTallLevelsAreTaken) {
  for (const Mesh& mesh : {shaft(20, 80, 3, 5), shaft(10, 60, 4, 3), shaft(24, 40, 6, 24),
                           shaft(12, 300, 12, 4), mesh_of({{{-10, 0, -10}, {10, 300, 10}}})}) {
    EXPECT_EQ(verdict(mesh), "taken");
    EXPECT_EQ(verdict(turned_about_y(mesh)), "taken");
  }
}

TEST_F(Misreading, WallsThatAddUpToMoreThanTheGroundDoNotMakeItAWall) {
  EXPECT_EQ(verdict(town(5, 40, 3)), "taken");
  Mesh before_a_cliff = town(3, 20);
  store::append_box(before_a_cliff, {{-30, 0, -6}, {70, 60, -5}}, Blocks::both);
  EXPECT_EQ(verdict(before_a_cliff), "taken");
}

TEST(WidestFloor, IsWhatJoinsUpAndHasHeadroom) {
  const Region yard = {{0, -1, 0}, {20, 0, 10}};
  EXPECT_EQ(widest_floor(mesh_of({yard}), {}), 200);
  EXPECT_EQ(widest_floor(mesh_of({yard}), {&Vec3::x, -1}), 10);
  EXPECT_EQ(widest_floor(mesh_of({yard}), {&Vec3::z, 1}), 20);
  EXPECT_EQ(widest_floor(mesh_of({yard, {{20, -1, 0}, {25, 0.4F, 10}}}), {}), 250) << "a step";
  EXPECT_EQ(widest_floor(mesh_of({yard, {{20, -1, 0}, {25, 1, 10}}}), {}), 200) << "a ledge";
  EXPECT_EQ(widest_floor(mesh_of({yard, {{5, 1, 0}, {6, 1.2F, 10}}}), {}), 140) << "a low beam";
  EXPECT_EQ(widest_floor(mesh_of({yard, {{5, 2, 0}, {6, 2.2F, 10}}}), {}), 200) << "a high beam";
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
