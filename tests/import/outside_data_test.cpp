// Meshes from other people's tools. Their licences keep them out of the project, so they are optional.
#include <cstdlib>

#include "import/gltf_files.hpp"

namespace maniple {
namespace {

using OutsideData = MeshFiles;

testing::Matcher<Vec3> is_about(const Json& point) { return is_at(point[0], point[1], point[2], 0.011F); }

TEST_F(OutsideData, EveryMeshHasItsExpectedCountAndBounds) {
  const char* folder = std::getenv("MANIPLE_OUTSIDE_MESHES");  // NOLINT(concurrency-mt-unsafe)
  if (folder == nullptr) GTEST_SKIP() << "MANIPLE_OUTSIDE_MESHES names no folder with an expected.json";
  const std::filesystem::path data = folder;
  std::ifstream listing(data / "expected.json");
  ASSERT_TRUE(listing) << "there is no expected.json in " << data;

  const Json meshes = Json::parse(listing);
  ASSERT_FALSE(meshes.empty());
  for (const auto& [name, expected] : meshes.items()) {
    SCOPED_TRACE(name);
    Result<MeshFile> file = load_mesh_file((data / name).string());
    ASSERT_TRUE(file) << file.error().message;
    file->mesh.triangles.resize(file->mesh.triangles.size() - file->collider_triangles);
    const MeshSummary summary = summarise(file->mesh);
    EXPECT_EQ(summary.triangles, expected["triangles"].get<std::size_t>());
    EXPECT_THAT(summary.min, is_about(expected["min"]));
    EXPECT_THAT(summary.max, is_about(expected["max"]));
  }
}

}  // namespace
}  // namespace maniple
