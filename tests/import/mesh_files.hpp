#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <string>

#include "maniple/mesh.hpp"

namespace maniple {

/// Gives each test a folder of its own to write levels into.
class MeshFiles : public testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove_all(folder_); }

  const std::filesystem::path& folder() const { return folder_; }

  std::string write(const std::string& name, const std::string& content) const {
    const std::filesystem::path path = folder_ / name;
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << content;
    return path.string();
  }

  /// Fails the test if the file does not load.
  static MeshSummary summary_of(const std::string& path, const ImportDef& def = {}) {
    const Result<Mesh> mesh = load_mesh(path, def);
    if (mesh) return summarise(*mesh);
    ADD_FAILURE() << mesh.error().message;
    return {};
  }

  static std::string error_of(const std::string& path, const ImportDef& def = {}) {
    const Result<Mesh> mesh = load_mesh(path, def);
    return mesh ? "(it loaded)" : mesh.error().message;
  }

 private:
  std::filesystem::path folder_ =
      std::filesystem::temp_directory_path() / ("maniple-import-" + std::to_string(std::random_device()()));
};

inline testing::Matcher<Vec3> is_at(float x, float y, float z, float tolerance = 1e-4F) {
  return testing::FieldsAre(testing::FloatNear(x, tolerance), testing::FloatNear(y, tolerance),
                            testing::FloatNear(z, tolerance));
}

}  // namespace maniple
