// What a viewer shows of a glTF: both sides of a face, a mesh in its default pose, and no hidden node.
#include <utility>

#include "import/gltf_files.hpp"
#include "level/geometry/boxes.hpp"

namespace maniple {
namespace {

using testing::AllOf;
using testing::HasSubstr;

Mesh blocks(const std::vector<Region>& boxes) {
  Mesh mesh;
  for (const Region& box : boxes) store::append_box(mesh, box, Blocks::both);
  return mesh;
}

Mesh reversed(Mesh mesh) {
  for (auto& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
  return mesh;
}

class DoubleSided : public GltfFiles {
 protected:
  /// Square metres that face up, and that face down.
  std::pair<double, double> areas_of(const Mesh& mesh, const ImportDef& def = {}, int material = 1) {
    patch("", R"({"materials": [{}, {"doubleSided": true}]})");
    const int index = add_mesh(mesh);
    json()["meshes"][index]["primitives"][0]["material"] = material;
    json()["nodes"][0]["mesh"] = index;
    const MeshSummary summary = summary_of(write_glb(), def);
    EXPECT_EQ(summary.triangles, mesh.triangles.size());
    return {std::round(summary.walkable_area), std::round(summary.inverted_area)};
  }

  const Mesh sheet = {.vertices = {{0, 0, 0}, {0, 0, 4}, {4, 0, 0}}, .triangles = {{0, 1, 2}}};
  const Mesh block = blocks({{{0, 0, 0}, {4, 1, 4}}});
};

TEST_F(DoubleSided, SheetIsFloorHoweverItIsWoundOrTurned) {
  EXPECT_EQ(areas_of(sheet), std::pair(8.0, 0.0));
  EXPECT_EQ(areas_of(reversed(sheet)), std::pair(8.0, 0.0));
  EXPECT_EQ(areas_of(reversed(sheet), {}, 0), std::pair(0.0, 8.0)) << "single-sided";
  patch("/nodes/0", R"({"rotation": [1, 0, 0, 0]})");
  EXPECT_EQ(areas_of(sheet), std::pair(8.0, 0.0));
  patch("/nodes/0", R"({"rotation": [-1, 0, 0, 1]})");
  EXPECT_EQ(areas_of(sheet, {.up = Up::z}), std::pair(8.0, 0.0));
}

TEST_F(DoubleSided, SolidKeepsItsWindingEvenInAMirror) {
  EXPECT_EQ(areas_of(block), std::pair(16.0, 16.0));
  EXPECT_EQ(areas_of(blocks({{{0, 0, 0}, {4, 1, 4}}, {{4, 0, 0}, {8, 1, 4}}})), std::pair(32.0, 32.0));
  patch("/nodes/0", R"({"scale": [-1, 1, 1]})");
  EXPECT_EQ(areas_of(block), std::pair(16.0, 16.0));
}

TEST_F(DoubleSided, SheetOnTheEdgeOfASolidTurnsAlone) {
  Mesh both = block;
  both.vertices.insert(both.vertices.end(), {{0, 1, 0}, {0, 1, 4}, {-4, 1, 0}});
  const auto last = static_cast<std::uint32_t>(both.vertices.size() - 1);
  both.triangles.push_back({last - 2, last - 1, last});
  EXPECT_EQ(areas_of(both), std::pair(24.0, 16.0));
}

TEST_F(DoubleSided, InsideOutBlockIsFloorOnTopAndKeepsTheFloorWithin) {
  EXPECT_EQ(areas_of(reversed(block)), std::pair(32.0, 0.0));
}

class Posed : public GltfFiles {
 protected:
  int for_each_vertex(const std::vector<float>& value) {
    std::vector<float> values;
    for (int vertex = 0; vertex < 4; ++vertex) values.insert(values.end(), value.begin(), value.end());
    return add_floats(values, static_cast<int>(value.size()));
  }

  void add_skin() {
    set_nodes(R"([{"mesh": 0, "skin": 0, "translation": [0, 50, 0]},
                  {"translation": [0, 2, 0], "children": [2]}, {"translation": [0, 4, 0]}])");
    patch("", R"({"skins": [{"joints": [1, 2]}]})");
    primitive()["attributes"]["JOINTS_0"] = for_each_vertex({0, 1, 9, 9});
    primitive()["attributes"]["WEIGHTS_0"] = for_each_vertex({0.75F, 0.25F, 0, 0});
  }

  Vec3 corner() { return summary_of(write_glb()).max; }
};

TEST_F(Posed, MorphWeightsOfTheNodeOverrideThoseOfTheMesh) {
  primitive()["targets"] = {{{"POSITION", for_each_vertex({0, 4, 0})}},
                            {{"NORMAL", 0}},
                            {{"POSITION", for_each_vertex({2, 0, 0})}}};
  EXPECT_THAT(corner(), is_at(2, 0, 2));
  patch("/meshes/0", R"({"weights": [0.5, 1, 1]})");
  EXPECT_THAT(corner(), is_at(4, 2, 2));
  set_nodes(R"([{"mesh": 0}, {"mesh": 0, "weights": [-1, 0, 0]}])");
  const MeshSummary summary = summary_of(write_glb());
  EXPECT_THAT(summary.min, is_at(0, -4, 0));
  EXPECT_THAT(summary.max, is_at(4, 2, 2));
}

TEST_F(Posed, JointsPlaceASkinAndItsOwnNodeDoesNot) {
  add_skin();
  EXPECT_THAT(corner(), is_at(2, 3, 2));
  primitive()["attributes"]["JOINTS_1"] = for_each_vertex({1, 0, 0, 0});
  primitive()["attributes"]["WEIGHTS_1"] = for_each_vertex({0.5F, 0, 0, 0});
  primitive()["attributes"]["WEIGHTS_0"] = for_each_vertex({0.25F, 0.25F, 0, 0});
  EXPECT_THAT(corner(), is_at(2, 5, 2));
}

TEST_F(Posed, MorphComesFirstThenTheBindMatrixAndThenTheJoint) {
  add_skin();
  const int matrices = add_floats({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1,  //
                                   1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1},
                                  16);
  json()["accessors"][matrices]["type"] = "MAT4";
  json()["skins"][0]["inverseBindMatrices"] = matrices;
  primitive()["targets"] = {{{"POSITION", for_each_vertex({3, 0, 0})}}};
  patch("/meshes/0", R"({"weights": [1]})");
  patch("/nodes/1", R"({"scale": [-2, 1, 1]})");
  const MeshSummary summary = summary_of(write_glb());
  EXPECT_THAT(summary.max, is_at(-8, 3, 2));
  EXPECT_DOUBLE_EQ(summary.walkable_area, 8) << "a mirrored floor still faces up";
}

TEST_F(Posed, FaultsOfASkinAreNamed) {
  add_skin();
  const Json sound = json();
  const auto error_with = [&](const std::string& pointer, const std::string& members) {
    json() = sound;
    patch(pointer, members);
    return error_of(write_glb());
  };
  EXPECT_THAT(error_with("/skins/0", R"({"joints": [1]})"),
              AllOf(HasSubstr("\"floor\""), HasSubstr("joint 1 of only 1")));
  EXPECT_THAT(error_with("/nodes/0", R"({"skin": 3})"), HasSubstr("no skin 3"));
  EXPECT_THAT(error_with("", R"({"scenes": [{"nodes": [0]}]})"), HasSubstr("not in the scene"));
  EXPECT_THAT(error_with("/accessors/3", R"({"count": 3})"), HasSubstr("3 elements for 4 vertices"));
}

using Visibility = GltfFiles;

TEST_F(Visibility, HiddenNodeHidesAllUnderItUnlessOnlyNamesIt) {
  set_nodes(R"([{"mesh": 0, "extensions": {"KHR_node_visibility": {}}},
      {"name": "Attic", "mesh": 0, "children": [2], "extensions": {"KHR_node_visibility": {"visible": false}}},
      {"mesh": 0, "extensions": {"KHR_node_visibility": {"visible": true}}}])");
  EXPECT_EQ(summary_of(write_glb()).triangles, 2U);
  EXPECT_EQ(summary_of(write_glb(), {.only = {"Attic"}}).triangles, 4U);
  EXPECT_THAT(error_of(write_glb(), {.only = {"Att*"}}), HasSubstr("every mesh is hidden"));
}

using BrokenCopy = GltfFiles;

TEST_F(BrokenCopy, ZerosWhereIndicesShouldBeAreRefused) {
  binary().replace(48, 12, 12, '\0');
  EXPECT_THAT(error_of(write_glb()),
              AllOf(HasSubstr("buffer 0 has only zeros from byte 40"), HasSubstr("accessor 1")));
}

TEST_F(BrokenCopy, ZerosWherePositionsShouldBeAreRefused) {
  json()["nodes"][0]["mesh"] = add_mesh(blocks({{{1, 1, 1}, {2, 2, 2}}}));
  binary().replace(binary().size() - 200, 200, 200, '\0');
  write("level/a.bin", binary());
  EXPECT_THAT(error_of(write_gltf("a.bin")), AllOf(HasSubstr("only zeros"), HasSubstr("accessor 2")));
}

TEST_F(BrokenCopy, ZerosThatNoTriangleIsMadeOfAreAccepted) {
  add_floats(std::vector<float>(300), 3);
  EXPECT_EQ(summary_of(write_glb()).triangles, 2U);
}

}  // namespace
}  // namespace maniple
