#include <array>
#include <limits>

#include "import/gltf_files.hpp"

namespace maniple {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using GltfFault = GltfFiles;

struct Fault {
  const char* pointer;
  const char* members;
  const char* cause;
};

constexpr auto kFaults = std::to_array<Fault>({
    {"/asset", R"({"version": "1.0"})", "glTF 2.0"},
    {"", R"({"scene": 4})", "no scene 4"},
    {"", R"({"buffers": 4})", "export it again"},
    {"/scenes/0", R"({"nodes": [-2]})", "no node -2"},
    {"/nodes/0", R"({"mesh": 7})", "no mesh 7"},
    {"/nodes/0", R"({"children": [0]})", "its own ancestor"},
    {"/nodes/0", R"({"rotation": [0, 0, 1]})", "transform"},
    {"/nodes/0", R"({"scale": [1e308, 1, 1]})", "not finite"},
    {"/meshes/0/primitives/0", R"({"attributes": {"POSITION": 9}})", "no accessor 9"},
    {"/meshes/0/primitives/0", R"({"indices": 0})", "not unsigned"},
    {"/meshes/0/primitives/0", R"({"mode": 9})", "mode 9"},
    {"/meshes/0/primitives/1", R"({"mode": 4})", "attributes"},
    {"/accessors/0", R"({"count": 3})", "in mesh \"floor\", a triangle uses vertex 3 of only 3"},
    {"/accessors/0", R"({"count": 5})", "accessor 0 needs 60 bytes"},
    {"/accessors/0", R"({"count": 4611686018427387905})", "over 60,000,000 vertices"},
    {"/accessors/0", R"({"byteOffset": 18446744073709551612})", "accessor 0 needs"},
    {"/accessors/0", R"({"type": "VEC2"})", "3 components"},
    {"/accessors/0", R"({"bufferView": 5})", "no buffer view 5"},
    {"/bufferViews/0", R"({"byteLength": 999})", "buffer view 0 needs"},
    {"/bufferViews/0", R"({"byteStride": 4})", "overlap"},
    {"/bufferViews/0", R"({"buffer": 1})", "no buffer 1"},
});

TEST_F(GltfFault, EveryIndexAndRangeIsChecked) {
  const Json sound = json();
  for (const Fault& fault : kFaults) {
    json() = sound;
    patch(fault.pointer, fault.members);
    EXPECT_THAT(error_of(write_glb()), AllOf(HasSubstr("a.glb: "), HasSubstr(fault.cause))) << fault.members;
  }
}

TEST_F(GltfFault, VertexThatIsNotFiniteIsRefused) {
  primitive()["attributes"]["POSITION"] =
      add_floats(std::vector(12, std::numeric_limits<float>::quiet_NaN()), 3);
  EXPECT_THAT(error_of(write_glb()), HasSubstr("not finite"));
}

TEST_F(GltfFault, UnknownExtensionOfGeometryIsRefusedIfRequired) {
  patch("/bufferViews/0", R"({"extensions": {"ACME_squeeze": {}}})");
  EXPECT_EQ(summary_of(write_glb()).triangles, 2U);
  patch("", R"({"extensionsRequired": ["ACME_squeeze"]})");
  EXPECT_THAT(error_of(write_glb()), HasSubstr("needs ACME_squeeze"));
}

TEST_F(GltfFault, BrokenJsonNamesItsLine) {
  EXPECT_THAT(error_of(write("a.gltf", "{\n\"asset\": {},\n\"nodes\": oops\n}")), HasSubstr("a.gltf:3: "));
}

TEST_F(GltfFault, EndlessNestingIsRefused) {
  const std::string nodes = std::string(100'000, '[') + std::string(100'000, ']');
  EXPECT_THAT(error_of(write("a.gltf", R"({"asset": {"version": "2.0"}, "nodes": )" + nodes + "}")),
              HasSubstr("nested"));
}

TEST_F(GltfFault, FileCutShortAnywhereIsRefused) {
  const std::string whole = glb_bytes();
  for (std::size_t size = 0; size < whole.size(); ++size) {
    EXPECT_THAT(error_of(write("a.glb", whole.substr(0, size))), HasSubstr("again")) << size;
  }
}

TEST_F(GltfFault, AnyOneWrongByteGivesAValidMeshOrAnError) {
  const std::string whole = glb_bytes();
  for (std::size_t place = 0; place < whole.size(); ++place) {
    for (const char wrong : {'9', '\xFF'}) {
      std::string bytes = whole;
      bytes[place] = wrong;
      const Result<Mesh> mesh = load_mesh(write("a.glb", bytes));
      if (mesh) {
        EXPECT_THAT(mesh->triangles, testing::Each(testing::Each(testing::Lt(mesh->vertices.size()))));
      } else {
        EXPECT_EQ(mesh.error().code, ErrorCode::bad_file);
      }
    }
  }
}

TEST_F(GltfFault, MissingOrShortBufferIsNamed) {
  EXPECT_THAT(error_of(write_gltf("floor.bin")), HasSubstr("\"floor.bin\" does not exist"));
  write("level/floor.bin", "short");
  EXPECT_THAT(error_of(write_gltf("floor.bin")), HasSubstr("\"floor.bin\" has 5 of its 60 bytes"));
}

TEST_F(GltfFault, BufferOutsideTheFolderIsReadOnlyIfAllowed) {
  const std::string outside = write("floor.bin", binary());
  std::filesystem::create_directories(folder() / "level/data");
  std::filesystem::create_symlink(outside, folder() / "level/link.bin");
  for (const std::string& uri :
       std::vector<std::string>{"../floor.bin", "%2E%2E%2Ffloor.bin", "..\\floor.bin", "..%5Cfloor.bin",
                                "data/../../floor.bin", "link.bin", outside}) {
    EXPECT_THAT(error_of(write_gltf(uri)),
                AllOf(HasSubstr("outside the file's own folder"), HasSubstr("outside_files")))
        << uri;
    EXPECT_EQ(summary_of(write_gltf(uri), {.outside_files = true}).triangles, 2U) << uri;
  }
  EXPECT_THAT(error_of(write_gltf("C:\\levels\\floor.bin")), HasSubstr("outside the file's own folder"));
}

// Each URI names the test's own buffer, so a URI that was taken for a path would load.
TEST_F(GltfFault, UrlsAndSharesAreRefusedWhateverIsAllowed) {
  const std::string buffer = write("level/floor.bin", binary());
  for (const std::string start : {"file://", "FILE:", "file%3A//", "/", "\\", "%2F"}) {
    for (const bool outside_files : {false, true}) {
      EXPECT_THAT(error_of(write_gltf(start + buffer), {.outside_files = outside_files}),
                  HasSubstr("never read"))
          << start;
    }
  }
}

TEST_F(GltfFault, BufferThatGitHasNotFetchedSaysSo) {
  write("level/floor.bin", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 60\n");
  EXPECT_THAT(error_of(write_gltf("floor.bin")), AllOf(HasSubstr("floor.bin"), HasSubstr("git lfs pull")));
}

}  // namespace
}  // namespace maniple
