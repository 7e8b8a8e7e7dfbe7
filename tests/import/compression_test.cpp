#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include <array>
#include <memory>

#include "import/gltf_files.hpp"
#include "level/import/draco.hpp"

namespace maniple {
namespace {

using testing::HasSubstr;

constexpr std::size_t kVertexSize = 3 * sizeof(float);
constexpr std::array<float, 12> kCorners{0, 1, 0, 0, 1, 3, 5, 1, 3, 5, 1, 0};
constexpr std::array<unsigned, 6> kIndices{0, 1, 2, 0, 2, 3};

class Draco : public GltfFiles {
 protected:
  void SetUp() override { compress(draco::MESH_EDGEBREAKER_ENCODING, false); }

  void compress(draco::MeshEncoderMethod method, bool with_metadata) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(2);
    const int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    builder.SetAttributeValuesForFace(positions, draco::FaceIndex(0), kCorners.data(), &kCorners[3],
                                      &kCorners[6]);
    builder.SetAttributeValuesForFace(positions, draco::FaceIndex(1), kCorners.data(), &kCorners[6],
                                      &kCorners[9]);
    const std::unique_ptr<draco::Mesh> mesh = builder.Finalize();
    if (with_metadata) {
      mesh->AddMetadata(std::make_unique<draco::GeometryMetadata>());
      mesh->metadata()->AddEntryString("name", "floor");
    }
    draco::Encoder encoder;
    encoder.SetEncodingMethod(method);
    draco::EncoderBuffer packed;
    ASSERT_TRUE(encoder.EncodeMeshToBuffer(*mesh, &packed).ok());
    const importer::DracoClaim claim =
        importer::claim_of_draco({reinterpret_cast<const unsigned char*>(packed.data()), packed.size()});
    EXPECT_EQ(claim.triangles, 2U);
    EXPECT_EQ(claim.vertices, 4U);

    primitive()["extensions"]["KHR_draco_mesh_compression"] = {{"bufferView", add_view(*packed.buffer())},
                                                               {"attributes", {{"POSITION", 0}}}};
    for (Json& accessor : json()["accessors"]) accessor.erase("bufferView");
    patch("", R"({"extensionsRequired": ["KHR_draco_mesh_compression"]})");
  }
};

class Meshopt : public GltfFiles {
 protected:
  void SetUp() override {
    patch("", R"({"extensionsRequired": ["EXT_meshopt_compression"]})");
    patch("/buffers/1",
          R"({"byteLength": 60, "extensions": {"EXT_meshopt_compression": {"fallback": true}}})");

    std::array<float, 12> filtered{};
    meshopt_encodeFilterExp(filtered.data(), 4, kVertexSize, 16, kCorners.data());
    std::vector<unsigned char> packed(meshopt_encodeVertexBufferBound(4, kVertexSize));
    packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), filtered.data(), 4, kVertexSize));
    compress(0, packed, R"({"mode": "ATTRIBUTES", "filter": "EXPONENTIAL", "count": 4, "byteStride": 12})");

    packed.resize(meshopt_encodeIndexBufferBound(6, 4));
    packed.resize(meshopt_encodeIndexBuffer(packed.data(), packed.size(), kIndices.data(), 6));
    compress(1, packed, R"({"mode": "TRIANGLES", "count": 6, "byteStride": 2})");
  }

  static std::string extension_of(int view) {
    return "/bufferViews/" + std::to_string(view) + "/extensions/EXT_meshopt_compression";
  }

  void compress(int view, const std::vector<unsigned char>& packed, const std::string& members) {
    const int holder = add_view(packed);
    patch(extension_of(view), json()["bufferViews"][holder].dump());
    patch(extension_of(view), members);
    json()["bufferViews"][view]["buffer"] = 1;
  }
};

TEST_F(Draco, FloorIsDecodedHoweverItWasEncoded) {
  for (const auto method : {draco::MESH_EDGEBREAKER_ENCODING, draco::MESH_SEQUENTIAL_ENCODING}) {
    for (const bool with_metadata : {false, true}) {
      compress(method, with_metadata);
      const MeshSummary summary = summary_of(write_glb());
      EXPECT_DOUBLE_EQ(summary.walkable_area, 15);
      EXPECT_THAT(summary.max, is_at(5, 1, 3));
    }
  }
}

TEST_F(Draco, StreamCutShortIsRefused) {
  patch("/bufferViews/2", R"({"byteLength": 16})");
  EXPECT_THAT(error_of(write_glb()), HasSubstr("Draco data does not decode"));
}

TEST_F(Draco, AnotherVersionIsNamed) {
  binary()[binary().find("DRACO") + 6] = 0;
  EXPECT_THAT(error_of(write_glb()), HasSubstr("of version 2.0, and only 2.2 is read"));
}

TEST_F(Draco, AbsentAttributeIsRefused) {
  primitive()["extensions"]["KHR_draco_mesh_compression"]["attributes"]["POSITION"] = 3;
  EXPECT_THAT(error_of(write_glb()), HasSubstr("no positions"));
}

TEST_F(Meshopt, FilteredFloorIsDecoded) {
  const MeshSummary summary = summary_of(write_glb());
  EXPECT_DOUBLE_EQ(summary.walkable_area, 15);
  EXPECT_THAT(summary.max, is_at(5, 1, 3));
}

TEST_F(Meshopt, IndexSequenceIsDecoded) {
  std::vector<unsigned char> packed(meshopt_encodeIndexSequenceBound(6, 4));
  packed.resize(meshopt_encodeIndexSequence(packed.data(), packed.size(), kIndices.data(), 6));
  compress(1, packed, R"({"mode": "INDICES"})");
  EXPECT_DOUBLE_EQ(summary_of(write_glb()).walkable_area, 15);
}

TEST_F(Meshopt, TheTightestPackingIsNotTakenForALie) {
  constexpr std::size_t kCount = 300'000;
  const std::vector<float> zeros(3 * kCount);
  std::vector<unsigned char> packed(meshopt_encodeVertexBufferBound(kCount, kVertexSize));
  packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), zeros.data(), kCount, kVertexSize));
  compress(0, packed, R"({"filter": null, "count": 300000})");
  EXPECT_EQ(summary_of(write_glb()).triangles, 2U);
}

TEST_F(Meshopt, SizesThatTheDecoderCannotTakeAreRefused) {
  const Json sound = json();
  for (const char* members :
       {R"({"byteStride": 6})", R"({"byteStride": 0})", R"({"byteStride": 512})",
        R"({"filter": "QUATERNION"})", R"({"mode": "TRIANGLES"})", R"({"byteLength": 3})",
        R"({"byteOffset": 9999})", R"({"count": 2000000000})"}) {
    json() = sound;
    patch(extension_of(0), members);
    EXPECT_THAT(error_of(write_glb()), HasSubstr("buffer view 0")) << members;
  }
}

}  // namespace
}  // namespace maniple
