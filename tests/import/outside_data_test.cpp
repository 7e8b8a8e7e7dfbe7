// Meshes from other people's tools. Their licences keep them out of the project, so they are optional.
#include "import/gltf_files.hpp"

namespace maniple {
namespace {

using OutsideData = MeshFiles;

testing::Matcher<Vec3> is_about(const Json& point) { return is_at(point[0], point[1], point[2], 0.011F); }

TEST_F(OutsideData, EveryMeshHasItsExpectedCountAndBounds) {
  const std::filesystem::path data = std::filesystem::path(MANIPLE_SOURCE_DIR) / "../shared/data";
  std::ifstream listing(data / "expected.json");
  if (!listing) GTEST_SKIP() << "there are no outside meshes in " << data;

  const Json meshes = Json::parse(listing);
  ASSERT_FALSE(meshes.empty());
  for (const auto& [name, expected] : meshes.items()) {
    SCOPED_TRACE(name);
    const MeshSummary summary = summary_of((data / name).string());
    EXPECT_EQ(summary.triangles, expected["triangles"].get<std::size_t>());
    EXPECT_THAT(summary.min, is_about(expected["min"]));
    EXPECT_THAT(summary.max, is_about(expected["max"]));
  }
}

}  // namespace
}  // namespace maniple
