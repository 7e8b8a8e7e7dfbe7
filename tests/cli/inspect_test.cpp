// What `inspect`, `run` and `bake` each make of a level that was exported wrongly.
#include <gmock/gmock.h>

#include <string>

#include "cli/program.hpp"
#include "import/grandstands.hpp"

namespace maniple {
namespace {

using testing::HasSubstr;

class WrongLevel : public testing::Test {
 protected:
  /// `inspect` only warns of a mesh that it can measure. A bare level's advice is in flags, and a scene's in
  /// keys.
  void expect_told(const std::string& file, const std::string& words, bool is_measured = true,
                   const std::string& in_scene = {}) const {
    folder.write("a.toml",
                 "duration = 1\nlevel.file = '" + file + "'\nunit = [{ name = 'a', at = [1, 0, 1] }]\n");
    for (const std::string& command :
         {"inspect " + file, "bake -o a.mlevel " + file, std::string("run a.toml")}) {
      const RunResult result = folder.maniple(command);
      EXPECT_EQ(result.status, is_measured && command.starts_with("inspect") ? 0 : 2) << command;
      EXPECT_THAT(result.err,
                  testing::AllOf(HasSubstr(file + ": "),
                                 HasSubstr(command == "run a.toml" && !in_scene.empty() ? in_scene : words)))
          << command;
    }
  }

  Folder folder;
};

TEST_F(WrongLevel, InspectHintsAtOtherUnits) {
  folder.write("a.obj", "v 0 0 0\nv 0 0 900\nv 900 0 0\nv 0 300 0\nf 1 2 3\nf 1 4 2\n");
  const RunResult result = folder.maniple("inspect a.obj");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, HasSubstr("900.00 by 900.00 m"));
  for (const char* words :
       {"a.obj: hint: ", "--scale", "0.01 for centimetres", "0.0254 for inches", "0.03125 for Quake"})
    EXPECT_THAT(result.err, HasSubstr(words));
  EXPECT_EQ(folder.maniple("inspect a.obj --scale 0.01").err, "");
}

TEST_F(WrongLevel, InspectHintsAtTheOtherAxisAndTheBakeGoesOn) {
  folder.write("a.obj", "v 0 0 0\nv 20 0 0\nv 0 20 0\nv 0 0 3\nf 1 2 3\nf 1 4 2\nf 1 3 4\n");
  EXPECT_THAT(folder.maniple("inspect a.obj").err, HasSubstr("try --up z"));
  EXPECT_EQ(folder.maniple("inspect a.obj --up z").err, "");
  EXPECT_EQ(folder.maniple("bake a.obj -o a.mlevel").status, 0);
}

TEST_F(WrongLevel, InspectHintsAtAFloorThatFacesDownUnderACrate) {
  folder.write("a.obj", "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 3 2 1\nv 0 1 0\nv 0 1 1\nv 1 1 0\nf 4 5 6\n");
  EXPECT_THAT(folder.maniple("inspect a.obj").err, HasSubstr("reverse their winding"));
}

TEST_F(WrongLevel, ZUpWithNothingToWalkOnIsNamed) {
  folder.write("a.obj", "v 0 0 0\nv 20 0 0\nv 0 20 0\nf 1 2 3\n");
  expect_told("a.obj", "set --up to z", true, "set up to \"z\"");
}

TEST_F(WrongLevel, ASkyBoxIsLeftOutByTheFlagOrTheKey) {
  folder.write("a.obj", "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\no Sky.001\nv 0 9e4 0\nf 1 2 4\n");
  expect_told("a.obj", "of the origin");
  folder.write("a.toml", "level.leave_out = ['Sky*']\n" + folder.read("a.toml"));
  for (const char* command : {"bake a.obj -o a.mlevel --leave-out 'Sky*'", "run a.toml"})
    EXPECT_EQ(folder.maniple(command).status, 0) << command;
  EXPECT_THAT(folder.maniple("inspect a.obj --leave-out '*' --leave-out Sea").err, HasSubstr("\"Sea\""));
}

TEST_F(WrongLevel, AFilesNameIsNotTakenForAdvice) {
  EXPECT_THAT(folder.maniple("inspect 'another cell.obj'").err, testing::StartsWith("another cell.obj: "));
}

TEST_F(WrongLevel, PlayNamesABareLevelOnceAndHeedsItsCell) {
  folder.write("a.obj", test::grandstands());
  const std::string refusal = folder.maniple("play a.obj --no-browser --cell 0.01").err;
  if (refusal.find("without the viewer") != std::string::npos) GTEST_SKIP() << refusal;
  EXPECT_THAT(refusal,
              testing::AllOf(testing::Not(HasSubstr("a.obj: a.obj")), HasSubstr("set a larger --cell")));
}

TEST_F(WrongLevel, FloorThatFacesDownIsNamed) {
  folder.write("a.obj", "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 3 2 1\n");
  expect_told("a.obj", "winding");
}

TEST_F(WrongLevel, StrayTriangleBeyondTheWorldIsNamed) {
  folder.write("a.obj",
               "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\nv 7e4 0 0\nv 7e4 0 1\nv 7e4 1 0\nf 5 6 7\n");
  expect_told("a.obj", "a corner at [70000, 0, 0]");
}

TEST_F(WrongLevel, BodiesThatAreOffItShowHowItWasMeant) {
  const auto refusal = [&](const std::string& mesh, const std::string& at) {
    folder.write("a.obj", mesh);
    folder.write("a.toml", "duration = 1\nlevel.file = 'a.obj'\nunit = [{ name = 'a', at = " + at + " }]\n");
    return folder.maniple("run a.toml").err;
  };
  EXPECT_THAT(refusal("v 0 300 0\nv 0 300 400\nv 400 300 0\nf 1 2 3\n", "[1, 3, 1]"),
              HasSubstr("with scale = 0.01 in"));
  EXPECT_THAT(refusal("v 0 400 0\nv 0 400 160\nv 160 400 0\nf 1 2 3\n", "[1, 10.16, 1]"),
              HasSubstr("with scale = 0.0254 in"));
  EXPECT_THAT(refusal("v 0 320 0\nv 0 320 160\nv 160 320 0\nf 1 2 3\n", "[1, 10, 1]"),
              HasSubstr("with scale = 0.03125 in"));
  EXPECT_THAT(refusal("v 0 0 0\nv 6 0 0\nv 0 6 0\nv 0 0 9\nf 1 2 3\nf 1 4 2\n", "[1, 0, -3]"),
              HasSubstr("with up = \"z\" in"));
  const std::string half_flipped = "v 0 0 0\nv 0 0 9\nv 9 0 0\nv 9 0 9\nf 1 2 3\nf 2 3 4\n";
  EXPECT_THAT(refusal(half_flipped, "[7, 0, 7]"), HasSubstr("winding"));
  EXPECT_THAT(refusal(half_flipped, "[70, 0, 7]"), testing::EndsWith("clear of walls and drops\n"));
}

TEST_F(WrongLevel, FilesThatCannotBeReadAreRefusedByAll) {
  folder.write("a.fbx", "; FBX 7.4.0 project file\n");
  expect_told("a.fbx", "export the level as glTF", false);
  folder.write("a.glb", "version https://git-lfs.github.com/spec/v1\n");
  expect_told("a.glb", "git lfs pull", false);
}

TEST(Inspect, MeasuresAGltfsMeshesAndItsCollidersApart) {
  const Folder folder;
  folder.write("floor.bin", std::string("\0\0\0\0\0\x09\x09\0\0", 9));
  folder.write("a.gltf", R"({"asset": {"version": "2.0"},
      "nodes": [{"mesh": 0}, {"extensions": {"OMI_physics_body": {"collider": {"shape": 0}}}}],
      "extensions": {"OMI_physics_shape": {"shapes": [{"type": "box", "box": {"size": [2, 6, 4]}}]}},
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
      "accessors": [{"bufferView": 0, "componentType": 5121, "count": 3, "type": "VEC3"}],
      "bufferViews": [{"buffer": 0, "byteLength": 9}], "buffers": [{"uri": "floor.bin", "byteLength": 9}]})");
  const std::string json = folder.maniple("inspect a.gltf --json").out;
  EXPECT_THAT(json, testing::StartsWith(R"({"triangles":1,"min":[0.0,0.0,0.0],"max":[9.0,0.0,9.0],)"));
  EXPECT_THAT(json, HasSubstr(R"("colliders":{"triangles":12,"min":[-1.0,-3.0,-2.0],"max":[1.0,3.0,2.0],)"));
  EXPECT_THAT(folder.maniple("inspect a.gltf").out,
              testing::AllOf(HasSubstr("a.gltf: 1 triangles"), HasSubstr("colliders: 12 triangles")));
}

TEST(Inspect, GivesTheCollidersFiguresForAGltfWithNoMeshes) {
  const Folder folder;
  folder.write("a.gltf", R"({"asset": {"version": "2.0"},
      "nodes": [{"extensions": {"OMI_physics_body": {"collider": {"shape": 0}}}}],
      "extensions": {"OMI_physics_shape": {"shapes": [{"type": "box", "box": {"size": [2, 6, 4]}}]}}})");
  const std::string figures = R"({"triangles":12,"min":[-1.0,-3.0,-2.0],"max":[1.0,3.0,2.0],)";
  EXPECT_THAT(folder.maniple("inspect a.gltf --json").out,
              testing::AllOf(testing::StartsWith(figures), HasSubstr(R"("colliders":)" + figures)));
}

TEST_F(WrongLevel, ABufferOutsideTheFolderNeedsTheFlagOrTheKey) {
  folder.write("floor.bin", std::string("\0\0\0\0\0\x09\x09\0\0", 9));
  folder.write("level/a.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
      "accessors": [{"bufferView": 0, "componentType": 5121, "count": 3, "type": "VEC3"}],
      "bufferViews": [{"buffer": 0, "byteLength": 9}], "buffers": [{"uri": "../floor.bin", "byteLength": 9}]})");
  expect_told("level/a.gltf", "outside_files (--outside-files)", false);
  folder.write("a.toml", "level.outside_files = true\n" + folder.read("a.toml"));
  for (const char* command : {"inspect level/a.gltf --outside-files",
                              "bake level/a.gltf -o a.mlevel --outside-files", "run a.toml"})
    EXPECT_EQ(folder.maniple(command).status, 0) << command;
}

}  // namespace
}  // namespace maniple
