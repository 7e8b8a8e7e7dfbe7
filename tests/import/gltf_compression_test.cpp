#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include <array>
#include <memory>
#include <regex>

#include "import/gltf_files.hpp"
#include "level/import/gltf/draco.hpp"
#include "level/import/gltf/meshopt_attributes.hpp"

namespace maniple {
namespace {

using testing::HasSubstr;

constexpr std::size_t kVertexSize = 3 * sizeof(float);
constexpr std::array<float, 12> kCorners{0, 1, 0, 0, 1, 3, 5, 1, 3, 5, 1, 0};
constexpr std::array<unsigned, 6> kIndices{0, 1, 2, 0, 2, 3};

// Both are from the encoder of meshoptimizer's npm package 1.3.0, at level 3.
constexpr std::string_view kFloorInVersion1 =
    "a1faaafa0000bf00000080000080007f0080007f000000000000000000000000000000803f00000000000000";
constexpr std::string_view kMixedInVersion1 =
    "a18599ba00000000000102010102020101020201010202010102020101020201010202010102020101020201010202010102"
    "02010102020101020201010202010102020101020254a9aaaa001002808208888888a28a8a8aaaaaaaaaaaea044222422422"
    "4242424242424244244244424442444444444444444444444464446444644644646464646464646646646664666466666666"
    "6666666666666686668666866866868686868686868868868886888688888888881151440402007060006f70000c6f700080"
    "6f01007030006f7000066f7000c06f7000000000545512111211121112555511121112111211125555111211121112111255"
    "5511121112111211125555111211121112111255551112111211121112555511121112111211125555111211121112111255"
    "5511121112111211125555111211121112111255551112111211121112555511121112111211125555111211121112111255"
    "5511121112111211125555111211121112111255551112111211121112aaaaaaaa066b66b66b66b66b66b66b66b66b66b66b"
    "66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b6"
    "6b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66b66"
    "b66b66b66b66b66b66b66b00309ad9f5656c0a4091797dedc406b0a139dd86df3aa7b609c8ff646af5caf25dad14fd80f7ef"
    "637e0c4eab3f37934614ada0177fb85264ead501d9f862748a4733a6a53e4c8b6b67efc802b49f1f339b5876e1ee0bc489e8"
    "e2745d1db4a72832813d1d615208428c27278c420852611d3d813228a7b41d5d74e2e889c40beee176589b331f9fb402c8ef"
    "676b8b4c3ea5a633478a7462f8d901d5ea6452b87f17a0ad144693373fab4e0c7e63eff780fd14ad5df2caf56a64ffc809b6"
    "a73adf86dd39a1b006c4ed7d7991400a6c65f5d99a301a644f1f5b7eedf39cc515e9e610c689de23947600769423de89c610"
    "e6e915c59cf3ed7e5b1f4f641a309ad9f59599ba000101020202888888888888a8000018006f700055151112111211121102"
    "66b66b66b66b6600656c0a4091797dedc406b0a139dd0000000000000000000000c800fa00fc0300000040000142";

std::vector<unsigned char> from_hex(std::string_view digits) {
  std::vector<unsigned char> bytes;
  for (; !digits.empty(); digits.remove_prefix(2))
    bytes.push_back(static_cast<unsigned char>(std::stoi(std::string(digits.substr(0, 2)), nullptr, 16)));
  return bytes;
}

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
    const importer::DracoSizes declared = importer::declared_draco_sizes(
        {reinterpret_cast<const unsigned char*>(packed.data()), packed.size()});
    EXPECT_EQ(declared.triangles, 2U);
    EXPECT_EQ(declared.vertices, 4U);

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

TEST_F(Draco, SkinIsDecodedWithThePositions) {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(1);
  const draco::FaceIndex face(0);
  const std::array<std::uint8_t, 4> joints = {1, 0, 0, 0};
  const std::array<float, 4> weights = {1, 0, 0, 0};
  builder.SetAttributeValuesForFace(
      builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32), face, kCorners.data(),
      &kCorners[3], &kCorners[6]);
  builder.SetPerFaceAttributeValueForFace(
      builder.AddAttribute(draco::GeometryAttribute::GENERIC, 4, draco::DT_UINT8), face, joints.data());
  builder.SetPerFaceAttributeValueForFace(
      builder.AddAttribute(draco::GeometryAttribute::GENERIC, 4, draco::DT_FLOAT32), face, weights.data());
  draco::EncoderBuffer packed;
  ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());
  const Json attributes = {{"POSITION", 0}, {"JOINTS_0", 1}, {"WEIGHTS_0", 2}};
  primitive()["extensions"]["KHR_draco_mesh_compression"] = {{"bufferView", add_view(*packed.buffer())},
                                                             {"attributes", attributes}};
  primitive()["attributes"] = attributes;
  patch("/accessors/2", R"({"componentType": 5126, "count": 3, "type": "VEC4"})");
  patch("", R"({"scenes": [{"nodes": [0, 1, 2]}], "skins": [{"joints": [1, 2]}],
      "nodes": [{"mesh": 0, "skin": 0}, {}, {"translation": [0, 6, 0]}]})");
  EXPECT_THAT(summary_of(write_glb()).max, is_at(5, 7, 3));
}

TEST_F(Meshopt, KhronosVariantIsDecodedInEitherVersion) {
  const auto as_khronos = [&] {
    const Json before = json();
    json() = Json::parse(std::regex_replace(before.dump(), std::regex("EXT_meshopt"), "KHR_meshopt"));
    const MeshSummary summary = summary_of(write_glb());
    json() = before;
    return summary;
  };
  EXPECT_DOUBLE_EQ(as_khronos().walkable_area, 15);
  compress(0, from_hex(kFloorInVersion1), R"({"filter": null})");
  EXPECT_DOUBLE_EQ(as_khronos().walkable_area, 15);
  EXPECT_THAT(as_khronos().max, is_at(5, 1, 3));
}

TEST(MeshoptVersion1, EveryChannelModeIsDecodedAcrossBlocks) {
  std::vector<std::uint32_t> expected;
  for (std::uint32_t i = 0; i < 270; ++i) {
    expected.push_back(i / 8 | (i * i / 128 % 256) << 8U | (i % 37 == 0 ? 200U : 0U) << 16U);
    expected.push_back((250 + i / 2 % 2 * 9) | (1020 + i % 3 * 3) << 16U);
    expected.push_back(0x40000000U | (i * i * 37 + i * 11) % 251 << 12U);
  }
  std::vector<std::uint32_t> words(expected.size());
  const auto decode = [&](const std::vector<unsigned char>& packed) {
    return importer::decode_meshopt_version_1(
        packed, 12, {reinterpret_cast<unsigned char*>(words.data()), 4 * words.size()});
  };
  std::vector<unsigned char> packed = from_hex(kMixedInVersion1);
  ASSERT_TRUE(decode(packed));
  EXPECT_EQ(words, expected);

  packed.back() = 3;
  EXPECT_FALSE(decode(packed)) << "an unknown channel mode";
  for (packed = from_hex(kMixedInVersion1); !packed.empty();) {
    packed.erase(packed.begin() + std::max<std::ptrdiff_t>(std::ssize(packed) - 25, 0));
    EXPECT_FALSE(decode(packed)) << "cut to " << packed.size();
  }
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

TEST_F(Meshopt, TheTightestPackingIsAccepted) {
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
