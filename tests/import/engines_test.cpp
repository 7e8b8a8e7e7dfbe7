// One level with no symmetry, as each engine holds it in memory and as it imports it from a file.
#include <sstream>

#include "import/gltf_files.hpp"
#include "maniple/level.hpp"
#include "maniple/world.hpp"

namespace maniple {
namespace {

/// What an engine's importers do, written out so that a mistake in the library cannot cancel itself out.
struct Engine {
  const char* name;
  Space space;
  Vec3 (*from_gltf)(Vec3);
  Vec3 (*to_obj)(Vec3);  ///< From glTF's axes to those of an OBJ that the engine would put in the same place.
  bool reverses_corners;
};

Vec3 same(Vec3 at) { return at; }

/// A right-angled floor off the origin, and a smaller one above and beside it.
Mesh level_in_gltf() {
  return {.vertices = {{2, 1, 5}, {2, 1, 15}, {22, 1, 5}, {-9, 4, 20}, {-9, 4, 26}, {-2, 4, 20}},
          .triangles = {{0, 1, 2}, {3, 4, 5}}};
}

class Engines : public GltfFiles, public testing::WithParamInterface<Engine> {
 protected:
  Engines() { json()["nodes"][0]["mesh"] = add_mesh(level_in_gltf()); }

  static Mesh level_in_engine() {
    Mesh mesh = level_in_gltf();
    for (Vec3& vertex : mesh.vertices) vertex = GetParam().from_gltf(vertex);
    for (auto& triangle : mesh.triangles) {
      if (GetParam().reverses_corners) std::swap(triangle[1], triangle[2]);
    }
    return mesh;
  }

  std::string write_obj(Vec3 (*convert)(Vec3)) const {
    std::ostringstream text;
    for (const Vec3 vertex : level_in_gltf().vertices)
      text << "v " << convert(vertex).x << ' ' << convert(vertex).y << ' ' << convert(vertex).z << '\n';
    return write("a.obj", text.str() + "f 1 2 3\nf 4 5 6\n");
  }

  static bool bears(World& world, Vec3 in_gltf) {
    return static_cast<bool>(world.add_unit({.at = GetParam().from_gltf(in_gltf)}));
  }

  static void expect_both_floors(World& world) {
    EXPECT_TRUE(bears(world, {16, 1, 6.5F}));
    EXPECT_TRUE(bears(world, {-7.5F, 4, 21.5F}));
    for (const Vec3 mirrored : {Vec3{-16, 1, 6.5F}, {16, 1, -6.5F}, {-16, 1, -6.5F}, {6.5F, 1, 16}})
      EXPECT_FALSE(bears(world, mirrored));
  }

  static void expect_level(Result<Level> level) {
    ASSERT_TRUE(level) << level.error().message;
    World world({.terrain = &*level, .space = GetParam().space});
    expect_both_floors(world);
  }
};

TEST_P(Engines, OwnTrianglesAreFloor) {
  expect_level(make_level(level_in_engine(), {.space = GetParam().space}));
}

TEST_P(Engines, FilesLieWhereTheEngineImportsThem) {
  const LevelDef def = {.space = GetParam().space};
  expect_level(load_level(write_glb(), def));
  expect_level(load_level(write_obj(GetParam().to_obj), def));
  expect_level(load_level(write_obj([](Vec3 at) { return Vec3{2 * at.x, 2 * at.y, 2 * at.z}; }), def,
                          {.scale = 0.5F}));
}

TEST_P(Engines, FileBakedWithNoSpaceIsTheSameLevel) {
  Result<Level> plain = load_level(write_glb());
  EXPECT_EQ(plain->identity(), load_level(write_glb(), {.space = GetParam().space})->identity());
  const std::string path = (folder() / "a.mlevel").string();
  ASSERT_TRUE(write_baked(*plain, std::array{Build{}}, path));
  expect_level(load_level(path, {.space = GetParam().space}));
}

TEST_P(Engines, LoadedMeshIsTheEnginesOwnAndCanBeAdded) {
  const Engine& engine = GetParam();
  const Result<Mesh> mesh = load_mesh_in(engine.space, write_glb());
  ASSERT_TRUE(mesh);
  EXPECT_EQ(mesh->vertices, level_in_engine().vertices);
  EXPECT_EQ(mesh->triangles, level_in_engine().triangles);

  Result<Level> level = make_level({}, {.boxes = {{{50, 0, 50}, {60, 1, 60}}}});
  World world({.terrain = &*level, .space = engine.space});
  ASSERT_TRUE(world.add_geometry(*mesh));
  expect_both_floors(world);
}

TEST_P(Engines, BoxesBesideAFileAreInTheEnginesSpace) {
  const Engine& engine = GetParam();
  const Vec3 a = engine.from_gltf({30, 0, 40});
  const Vec3 b = engine.from_gltf({36, 2, 44});
  const Box box = {{std::min(a.x, b.x), a.y, a.z}, {std::max(a.x, b.x), b.y, b.z}};
  Result<Level> level = load_level(write_glb(), {.boxes = {box}, .space = engine.space});
  ASSERT_TRUE(level) << level.error().message;
  World world({.terrain = &*level, .space = engine.space});
  EXPECT_TRUE(bears(world, {35, 2, 41}));
  expect_both_floors(world);
}

INSTANTIATE_TEST_SUITE_P(
    Each, Engines,
    testing::Values(Engine{"Godot", kGodotSpace, same, same, true},
                    Engine{"Unity", kUnitySpace, [](Vec3 at) { return Vec3{-at.x, at.y, at.z}; }, same, true},
                    Engine{"Unreal", kUnrealSpace,
                           [](Vec3 at) { return Vec3{100 * at.x, 100 * at.z, 100 * at.y}; },
                           [](Vec3 at) { return Vec3{100 * at.x, -100 * at.z, 100 * at.y}; }, false}),
    [](const auto& given) { return given.param.name; });

}  // namespace
}  // namespace maniple
