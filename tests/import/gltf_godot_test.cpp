// Colliders as Godot exports them, and the suffixes that its importer heeds.
#include <numbers>

#include "import/gltf_files.hpp"

namespace maniple {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// Negative for a mesh that is inside out.
double volume_of(const Mesh& mesh) {
  double volume = 0;
  for (const auto& [first, second, third] : mesh.triangles) {
    const Vec3 a = mesh.vertices[first];
    const Vec3 b = mesh.vertices[second];
    const Vec3 c = mesh.vertices[third];
    volume += a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) + a.z * (b.x * c.y - b.y * c.x);
  }
  return volume / 6;
}

class Godot : public GltfFiles {
 protected:
  /// Mesh 1 is two triangles, one facing down, whose hull is a prism of 6 cubic metres.
  Godot() {
    add_mesh({.vertices = {{0, 0, 0}, {0, 0, 2}, {2, 0, 0}, {0, 3, 0}, {0, 3, 2}, {2, 3, 0}},
              .triangles = {{0, 1, 2}, {5, 4, 3}}});
    set_shape(R"({"type": "box", "box": {"size": [1, 3, 5]}})");
  }

  void set_shape(const std::string& shape) {
    json()["extensions"]["OMI_physics_shape"]["shapes"] = Json::array({Json::parse(shape)});
  }

  Mesh collider(const std::string& shape) {
    set_shape(shape);
    set_nodes(R"([{"name": "Post", "extensions": {"OMI_physics_body": {"collider": {"shape": 0}}}}])");
    Result<Mesh> mesh = load_mesh(write_glb());
    EXPECT_TRUE(mesh) << mesh.error().message;
    return mesh ? *mesh : Mesh{};
  }

  /// The triangles of a body, whose children are mesh 1 and a node with that extension.
  std::size_t count_in(const std::string& body, const std::string& child, const ImportDef& def = {}) {
    set_nodes(R"([{"mesh": 0}, {"name": "Body", "children": [2, 3], "extensions": )" + body +
              R"(}, {"mesh": 1}, {"extensions": )" + child + "}]");
    return summary_of(write_glb(), def).triangles - 2;
  }

  /// The triangles of a node of that name with mesh 1, and of its child, which has two.
  std::size_t count_named(const std::string& name, const ImportDef& def = {}) {
    set_nodes(R"([{"name": "Floor", "mesh": 0}, {"name": ")" + name +
              R"(", "mesh": 1, "children": [2]}, {"mesh": 0}])");
    return summary_of(write_glb(), def).triangles - 2;
  }
};

constexpr const char* kStatic = R"({"OMI_physics_body": {"motion": {"type": "static"}}})";
constexpr const char* kCollider = R"({"OMI_physics_body": {"collider": {"shape": 0}}})";

TEST_F(Godot, EachShapeIsASolidOfItsSize) {
  constexpr double kPi = std::numbers::pi;
  struct Case {
    const char* shape;
    Vec3 max;
    double volume;
  };
  for (const auto& [shape, max, volume] : std::vector<Case>{
           {R"({"type": "box", "box": {"size": [1, 3, 5]}})", {0.5F, 1.5F, 2.5F}, 15},
           {R"({"type": "box", "size": [2000, 0.01, 2000]})", {1000, 0.005F, 1000}, 40000},
           {R"({"type": "box", "box": {}})", {0.5F, 0.5F, 0.5F}, 1},
           {R"({"type": "sphere", "sphere": {"radius": 3}})", {3, 3, 3}, 36 * kPi},
           {R"({"type": "cylinder", "cylinder": {"radius": 2, "height": 3}})", {2, 1.5F, 2}, 12 * kPi},
           {R"({"type": "capsule", "capsule": {"radius": 3, "height": 10}})", {3, 5, 3}, 72 * kPi},
           {R"({"type": "capsule", "capsule": {"radiusTop": 3, "radiusBottom": 3, "height": 4}})",
            {3, 5, 3},
            72 * kPi},
           {R"({"type": "cylinder", "cylinder": {"radiusTop": 0, "radiusBottom": 3}})", {3, 1, 3}, 6 * kPi},
           {R"({"type": "convex", "convex": {"mesh": 1}})", {2, 3, 2}, 6}}) {
    const Mesh mesh = collider(shape);
    EXPECT_THAT(summarise(mesh).max, is_at(max.x, max.y, max.z)) << shape;
    EXPECT_NEAR(volume_of(mesh), volume, volume / 100) << shape;
  }
}

TEST_F(Godot, TriangleMeshIsFloorOnEitherSide) {
  EXPECT_DOUBLE_EQ(summarise(collider(R"({"type": "trimesh", "trimesh": {"mesh": 1}})")).walkable_area, 4);
}

TEST_F(Godot, ColliderMovesWithItsBodyAndTakesItsLists) {
  set_nodes(
      std::string(R"([{"name": "Hedge", "children": [1], "translation": [10, 0, 0], "scale": [-2, 1, 1]},
                            {"translation": [1, 0, 0], "extensions": )") +
      kCollider + "}]");
  EXPECT_THAT(summary_of(write_glb()).max, is_at(9, 1.5F, 2.5F));
  EXPECT_NEAR(volume_of(*load_mesh(write_glb())), 30, 1e-3);
  EXPECT_EQ(summary_of(write_glb(), {.walk_through = {"Hedge"}}).walk_through, 12U);
}

TEST_F(Godot, OnlyAStaticBodyIsAWall) {
  EXPECT_EQ(count_in(kStatic, kCollider), 14U);
  EXPECT_EQ(count_in(kStatic, kCollider, {.leave_out = {"Body"}}), 0U);
  EXPECT_EQ(count_in(R"({"KHR_node_visibility": {"visible": false}})", kCollider), 12U);
  const char* const trigger = R"({"OMI_physics_body": {"trigger": {"shape": 0}}})";
  EXPECT_EQ(count_in(kStatic, trigger), 2U);
  EXPECT_EQ(count_in(R"({"OMI_physics_body": {"trigger": {}}})", trigger), 0U);
  EXPECT_EQ(count_in(R"({"OMI_physics_body": {"trigger": {}}})", kCollider), 12U);
  EXPECT_EQ(count_in(R"({"OMI_physics_body": {"motion": {"type": "dynamic"}}})", kCollider), 0U);
  EXPECT_EQ(count_in(R"({"OMI_physics_body": {"motion": {"type": "kinematic"}}})", kCollider), 0U);
}

TEST_F(Godot, OlderFormsAreRead) {
  patch("/extensions/OMI_collider",
        R"({"colliders": [{"type": "hull", "mesh": 1}, {"type": "box", "isTrigger": true}]})");
  const char* const fixed = R"({"OMI_physics_body": {"type": "static"}})";
  EXPECT_EQ(count_in(fixed, R"({"OMI_collider": {"collider": 0}})"), 10U);
  EXPECT_EQ(count_in(fixed, R"({"OMI_collider": {"collider": 1}})"), 2U);
  EXPECT_EQ(count_in(fixed, R"({"OMI_physics_shape": {"shape": 0}})"), 14U);
  EXPECT_EQ(
      count_in(R"({"OMI_physics_body": {"type": "trigger"}})", R"({"OMI_physics_shape": {"shape": 0}})"), 0U);
}

TEST_F(Godot, ColliderThatRepeatsAVisibleMeshAddsNothing) {
  set_shape(R"({"type": "trimesh", "trimesh": {"mesh": 1}})");
  EXPECT_EQ(count_in(kStatic, kCollider), 2U);
  set_shape(R"({"type": "convex", "convex": {"mesh": 1}})");
  EXPECT_EQ(count_in(kStatic, kCollider), 10U) << "a hull fills what the mesh leaves open";
  set_shape(R"({"type": "box", "box": {"size": [2, 2, 2]}})");
  set_nodes(std::string(R"([{"mesh": 0}, {"translation": [1, -1, 1], "extensions": )") + kCollider + "}]");
  EXPECT_EQ(summary_of(write_glb()).triangles, 2U) << "a box under a plane";
  patch("/nodes/1", R"({"translation": [1, 1, 1]})");
  EXPECT_EQ(summary_of(write_glb()).triangles, 14U) << "a box on a plane";
}

TEST_F(Godot, FaultsOfAShapeNameItsNode) {
  collider(R"({"type": "box"})");
  for (const auto& [shape, words] : std::vector<std::pair<std::string, std::string>>{
           {R"({"type": "torus"})", "unknown type \"torus\""},
           {R"({"type": "box", "box": {"size": [1, 2]}})", "three lengths"},
           {R"({"type": "sphere", "sphere": {"radius": -1}})", "\"radius\""},
           {R"({"type": "sphere", "sphere": {"radius": 1e300}})", "across"},
           {R"({"type": "trimesh", "trimesh": {"mesh": 7}})", "no mesh 7"},
           {"{}", "no physics shape 0"}}) {
    set_shape(shape);
    EXPECT_THAT(error_of(write_glb()), AllOf(HasSubstr("in node \"Post\""), HasSubstr(words)));
  }
}

TEST_F(Godot, SuffixesSayWhatIsThere) {
  for (const char* name : {"Ref-noimp", "Ref-NoImp.001", "Ref_noimp2", "Ref$noimp old", "Wall-occonly",
                           "Crate-rigid", "Car-vehicle", "Left-wheel"})
    EXPECT_EQ(count_named(name), 0U) << name;
  for (const char* name :
       {"Wall-col", "Wall-colonly", "Wall-occ", "noimp", "Ref-noimport", "Mill_Wheel", "navmesh"})
    EXPECT_EQ(count_named(name), 4U) << name;
  EXPECT_EQ(count_named("Ground-navmesh"), 2U);
  EXPECT_EQ(count_named("Rock-convcol"), 10U);
  EXPECT_EQ(count_named("Rock-convcolonly"), 10U);
  for (const std::string name : {"Ground-navmesh", "Ref-noimp"})
    EXPECT_EQ(count_named(name, {.only = {"Floor", name}}), 4U) << name;
  patch("/meshes/1", R"({"name": "Rock-convcol"})");
  EXPECT_EQ(count_named("Rock"), 10U);
}

TEST_F(Godot, HiddenMeshWithAColliderSuffixIsStillAWall) {
  set_nodes(
      R"([{"name": "Clip-colonly", "mesh": 1, "extensions": {"KHR_node_visibility": {"visible": false}}}])");
  EXPECT_EQ(summary_of(write_glb()).triangles, 2U);
}

}  // namespace
}  // namespace maniple
