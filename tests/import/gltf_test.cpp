#include <cstdint>

#include "import/gltf_files.hpp"

namespace maniple {
namespace {

using testing::HasSubstr;
using Gltf = GltfFiles;

TEST_F(Gltf, BufferMayBeInAChunkOrAFile) {
  EXPECT_DOUBLE_EQ(summary_of(write_glb()).walkable_area, 4);
  write("level/data/my floor.bin", binary());
  EXPECT_DOUBLE_EQ(summary_of(write_gltf("./data/my%20floor.bin")).walkable_area, 4);
}

TEST_F(Gltf, BufferIsFoundHoweverItsNameIsSpelt) {
  write("level/données/城 100%.bin", binary());
  for (const char* uri :
       {"données/城 100%.bin", "données\\城 100%.bin", ".\\donn%C3%A9es%5c%E5%9F%8E%20100%25.bin"}) {
    EXPECT_DOUBLE_EQ(summary_of(write_gltf(uri)).walkable_area, 4) << uri;
  }
}

TEST_F(Gltf, FileSavedOnWindowsReads) {
  EXPECT_EQ(summary_of(write("Château/Cour.GLB", glb_bytes())).triangles, 2U);
  write("Château/floor.bin", binary());
  json()["buffers"][0]["uri"] = "floor.bin";
  EXPECT_EQ(summary_of(write("Château/Cour.GlTF", "\xEF\xBB\xBF" + json().dump() + "\r\n")).triangles, 2U);
}

TEST_F(Gltf, BracketsAndQuotesInANameAreOnlyText) {
  json()["nodes"][0]["name"] = "\\\"" + std::string(500, '[') + "\\";
  EXPECT_EQ(summary_of(write_glb()).triangles, 2U);
}

TEST_F(Gltf, PrimitivesThatShareVerticesEachTakeTheirOwn) {
  primitive()["attributes"]["POSITION"] = add_floats({9, 9, 9, 0, 0, 0, 0, 0, 2, 2, 0, 0, 5, 0, 2}, 3);
  add_view<std::uint8_t>({1, 2, 3, 3, 2, 4});
  patch("/accessors/1", R"({"bufferView": 3, "componentType": 5121, "count": 3})");
  patch("/accessors/3",
        R"({"bufferView": 3, "byteOffset": 3, "componentType": 5121, "count": 3, "type": "SCALAR"})");
  patch("/meshes/0/primitives/1", R"({"attributes": {"POSITION": 2}, "indices": 3})");
  const MeshSummary summary = summary_of(write_glb());
  EXPECT_DOUBLE_EQ(summary.walkable_area, 7);
  EXPECT_THAT(summary.max, is_at(5, 0, 2));
}

TEST_F(Gltf, QuantisedPositionsAreScaledByTheirNode) {
  add_view<std::uint16_t>({0, 0, 0, 0, 0, 0, 4000, 0, 6000, 0, 4000, 0, 6000, 0, 0, 0});
  patch(
      "",
      R"({"extensionsRequired": ["KHR_mesh_quantization"], "nodes": [{"mesh": 0, "scale": [0.001, 1, 0.001]}]})");
  patch("/bufferViews/2", R"({"byteStride": 8})");
  patch("/accessors/0", R"({"bufferView": 2, "componentType": 5123})");
  EXPECT_THAT(summary_of(write_glb()).max, is_at(6, 0, 4));
}

TEST_F(Gltf, MaterialThatIsNotThereIsNotMissed) {
  primitive()["material"] = 7;
  EXPECT_EQ(summary_of(write_glb()).triangles, 2U);
}

TEST_F(Gltf, BufferMayBeBase64) {
  patch("", R"({"buffers": [{"byteLength": 9}], "bufferViews": [{"buffer": 0, "byteLength": 9}],
      "accessors": [{"bufferView": 0, "componentType": 5121, "count": 3, "type": "VEC3"}]})");
  primitive().erase("indices");
  // The bytes 0 0 0, 0 0 2, 2 0 0.
  EXPECT_DOUBLE_EQ(summary_of(write_gltf("data:application/octet-stream;base64,AAAAAAACAgAA")).walkable_area,
                   2);
}

TEST_F(Gltf, ChildIsPlacedByItselfAndThenItsParent) {
  patch("", R"({"nodes": [{"matrix": [2,0,0,0, 0,2,0,0, 0,0,2,0, 100,5,0,1], "children": [1]},
      {"mesh": 0, "scale": [3, 1, 1], "rotation": [0, 0.707, 0, 0.707], "translation": [1, 0, 0]}]})");
  const MeshSummary summary = summary_of(write_glb());
  EXPECT_THAT(summary.min, is_at(102, 5, -12));
  EXPECT_THAT(summary.max, is_at(106, 5, 0));
}

TEST_F(Gltf, FarOffsetsThatCancelLoseNoPrecision) {
  patch("", R"({"nodes": [{"translation": [-5e7, 0, 0], "children": [1]},
      {"mesh": 0, "translation": [50000000.25, 0, 0]}]})");
  EXPECT_THAT(summary_of(write_glb()).min, is_at(0.25F, 0, 0));
}

TEST_F(Gltf, FloorMirroredOnceOrTwiceStillFacesUp) {
  patch(
      "",
      R"({"nodes": [{"mesh": 0, "scale": [-1, 1, 1], "children": [1]}, {"mesh": 0, "scale": [1, 1, -1]}]})");
  EXPECT_DOUBLE_EQ(summary_of(write_glb()).walkable_area, 8);
}

TEST_F(Gltf, InstancesAreEachPlaced) {
  json()["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {
      {"TRANSLATION", add_floats({0, 0, 0, 10, 1, 0}, 3)}, {"SCALE", add_floats({1, 1, 1, -2, 1, 1}, 3)}};
  const MeshSummary summary = summary_of(write_glb());
  EXPECT_DOUBLE_EQ(summary.walkable_area, 12);
  EXPECT_THAT(summary.max, is_at(10, 1, 2));
}

TEST_F(Gltf, FansAndStripsKeepOneWinding) {
  patch("/meshes/0/primitives/0", R"({"indices": null, "mode": 6})");
  EXPECT_DOUBLE_EQ(summary_of(write_glb()).walkable_area, 4);
  primitive()["mode"] = 5;
  primitive()["attributes"]["POSITION"] = add_floats({0, 0, 0, 0, 0, 2, 2, 0, 0, 2, 0, 2, 4, 0, 0}, 3);
  EXPECT_DOUBLE_EQ(summary_of(write_glb()).walkable_area, 6);
}

TEST_F(Gltf, LinesAreLeftOut) {
  patch("/meshes/0/primitives/1", R"({"attributes": {"POSITION": 0}, "mode": 2})");
  EXPECT_EQ(summary_of(write_glb()).triangles, 2U);
}

TEST_F(Gltf, InterleavedNormalisedShortsAreUnpacked) {
  add_view<std::int16_t>({7, -32768, 0, 0, 7, -32768, 0, 32767, 7, 32767, 0, 32767, 7, 32767, 0, 0});
  patch("/bufferViews/2", R"({"byteStride": 8})");
  patch("/accessors/0", R"({"bufferView": 2, "byteOffset": 2, "componentType": 5122, "normalized": true})");
  const MeshSummary summary = summary_of(write_glb());
  EXPECT_EQ(summary.min, (Vec3{-1, 0, 0}));
  EXPECT_EQ(summary.max, (Vec3{1, 0, 1}));
}

TEST_F(Gltf, SparsePatchReplacesStoredValuesOrZeros) {
  add_view<std::uint8_t>({2});
  add_view<float>({5, 1, 6});
  patch("/accessors/0/sparse",
        R"({"count": 1, "indices": {"bufferView": 2, "componentType": 5121}, "values": {"bufferView": 3}})");
  EXPECT_THAT(summary_of(write_glb()).max, is_at(5, 1, 6));
  EXPECT_GT(summary_of(write_glb()).walkable_area, 4);
  patch("/accessors/0", R"({"bufferView": null})");
  EXPECT_THAT(summary_of(write_glb()).max, is_at(5, 1, 6));
  EXPECT_EQ(summary_of(write_glb()).walkable_area, 0);
  patch("/accessors/0", R"({"count": 2})");
  EXPECT_THAT(error_of(write_glb()), HasSubstr("replaces element 2 of only 2"));
}

TEST_F(Gltf, ImagesAndMaterialExtensionsAreIgnored) {
  patch(
      "",
      R"({"extensionsRequired": ["KHR_texture_basisu", "ACME_glow"], "materials": [{"extensions": {"ACME_glow": {}}}],
      "images": [{"uri": "absent.png"}, {"bufferView": 0, "mimeType": "image/ktx2"}]})");
  EXPECT_EQ(summary_of(write_glb()).triangles, 2U);
}

TEST_F(Gltf, OnlyKeepsASubtreeWhereItsAncestorsPutIt) {
  patch(
      "",
      R"({"nodes": [{"mesh": 0, "translation": [0, 3, 0], "children": [1, 2]}, {"name": "navmesh", "mesh": 0},
      {"name": "level", "children": [3]}, {"mesh": 0, "translation": [0, 1, 0]}]})");
  const MeshSummary summary = summary_of(write_glb(), {.only = {"level"}});
  EXPECT_EQ(summary.triangles, 2U);
  EXPECT_THAT(summary.min, is_at(0, 4, 0));
  EXPECT_THAT(error_of(write_glb(), {.only = {"levle"}}), HasSubstr("did you mean \"level\"?"));
}

TEST_F(Gltf, ASubtreeCanBeSeenThroughWhereItsMeshIsSolidElsewhere) {
  patch("",
        R"({"nodes": [{"mesh": 0, "children": [1]}, {"name": "windows", "children": [2]}, {"mesh": 0}]})");
  EXPECT_THAT(load_mesh(write_glb(), {.see_through = {"windows"}})->blocks,
              testing::ElementsAre(Blocks::both, Blocks::both, Blocks::bodies, Blocks::bodies));
  EXPECT_THAT(error_of(write_glb(), {.walk_through = {"windws"}}), HasSubstr("did you mean \"windows\"?"));
}

TEST_F(Gltf, DefaultSceneIsReadOrElseEveryRoot) {
  patch("", R"({"scene": 1, "scenes": [{"nodes": [0]}, {"nodes": [1]}],
      "nodes": [{"mesh": 0}, {"mesh": 0, "children": [2]}, {"mesh": 0}]})");
  EXPECT_EQ(summary_of(write_glb()).triangles, 4U);
  patch("", R"({"scene": null, "scenes": null})");
  EXPECT_EQ(summary_of(write_glb()).triangles, 6U);
}

}  // namespace
}  // namespace maniple
