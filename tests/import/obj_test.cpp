#include <array>
#include <limits>
#include <vector>

#include "import/mesh_files.hpp"

namespace maniple {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using Obj = MeshFiles;
using LoadMesh = MeshFiles;

std::string after_square(const std::string& rest) { return "v 0 0 0\nv 0 0 2\nv 2 0 2\nv 2 0 0\n" + rest; }

std::string three_parts() {
  return after_square(
      "o yard\ng paving\nf 1 2 3\ng west lawn\nf 1 3 4\n"
      "o Roof #2\nv 0 9 0\nv 0 9 4\nv 4 9 0\nf 5 6 7\n");
}

TEST_F(Obj, ConcaveFloorKeepsItsNotch) {
  const MeshSummary summary =
      summary_of(write("a.obj", "v 2 0 1\nv 2 0 0\nv 0 0 0\nv 0 0 2\nv 1 0 2\nv 1 0 1\nf 1 2 3 4 5 6\n"));
  EXPECT_EQ(summary.triangles, 4U);
  EXPECT_DOUBLE_EQ(summary.walkable_area, 3);
  EXPECT_EQ(summary.inverted_area, 0);
}

TEST_F(Obj, EveryWayOfWritingAFaceGivesTheSameFloor) {
  for (const char* face :
       {"f 1 2 3 4", "f -4 -3 -2 -1\nv 9 9 9\n", "f 1/1/1 2//1 3/1 4\n", "f 1 2 \\\n 3\\\r\n4\n",
        "f 1/1/1/1 2/// 3/a/b/c/d 4\n", "\tf  1\t2 3 4  # floor\n", "# from C:\\levels\\\nf 1 2 3 4\n",
        "mtllib absent.mtl\nusemtl stone\nf 1 2 3 4\nl 1 2\np 1\n", "f 1 2 3 5\nv +2 -0. .0e0\n"}) {
    const MeshSummary summary = summary_of(write("a.obj", after_square(face)));
    EXPECT_EQ(summary.triangles, 2U) << face;
    EXPECT_DOUBLE_EQ(summary.walkable_area, 4) << face;
    EXPECT_THAT(summary.max, is_at(2, 0, 2)) << face;
  }
}

TEST_F(Obj, ZerosAnywhereAreRefusedWithTheirPlace) {
  const std::string sound = after_square("f 1 2 3\n# rest\nf 1 3 4\n");
  EXPECT_THAT(
      error_of(write("a.obj", sound.substr(0, 40) + std::string(4096, '\0'))),
      AllOf(HasSubstr("a.obj:6: "), HasSubstr("4,096 zero bytes from byte 40 on"), HasSubstr("again")));
  for (std::size_t at = 0; at + 2 <= sound.size(); ++at) {
    EXPECT_THAT(error_of(write("a.obj", std::string(sound).replace(at, 2, 2, '\0'))),
                HasSubstr("2 zero bytes from byte " + std::to_string(at) + " on"));
  }
}

TEST_F(Obj, BytesThatAreNoTextAreRefusedWhereAStatementShouldBe) {
  for (const std::string& rest : {std::string(64, '\xFF'), std::string("\xC2\xA0"
                                                                       "f 1 3 4\n")})
    EXPECT_THAT(error_of(write("a.obj", after_square("f 1 2 3\n" + rest))),
                HasSubstr("a.obj:6: the line's first word"));
}

TEST_F(Obj, TerminatorsMarksAndForeignCommentsAreNoDamage) {
  for (const std::string& rest : {std::string("f 1 3 4\n\0", 9), std::string("f 1 3 4\r\n\x1A"),
                                  std::string("\xEF\xBB\xBF"
                                              "f 1 3 4"),
                                  std::string("#\xE9t\xE9\no \xE9t\xE9\nf 1 3 4")})
    EXPECT_DOUBLE_EQ(summary_of(write("a.obj", after_square("f 1 2 3\n" + rest))).walkable_area, 4);
}

TEST_F(Obj, ListsTakeWildcardsAndPartsCanBeLeftOut) {
  const std::string path = write(
      "a.obj",
      after_square(
          "o Wall\nf 1 2 3\no UCX_Wall_01\nf 1 2 3\no UCX_Wall_02\nf 1 2 3\no Sk\xC3\xBD [far]\nf 1 2 3\n"));
  const auto count = [&](const ImportDef& def) { return summary_of(path, def).triangles; };
  EXPECT_EQ(count({.only = {"UCX_*"}}), 2U);
  EXPECT_EQ(count({.only = {"*Wall"}}), 1U);
  EXPECT_EQ(count({.only = {"*_*_0?*"}}), 2U);
  EXPECT_EQ(count({.only = {"Sk? [far]"}}), 1U);
  EXPECT_EQ(count({.leave_out = {"UCX_*", "Sk*"}}), 1U);
  EXPECT_EQ(count({.only = {"*Wall*"}, .leave_out = {"*2"}}), 2U);
  EXPECT_EQ(summary_of(path, {.walk_through = {"U*"}}).walk_through, 2U);
  EXPECT_EQ(count({.see_through = {"*l*"}, .walk_through = {"*1"}}), 3U);
  EXPECT_THAT(error_of(path, {.leave_out = {"UBX_*"}}), HasSubstr("no object or group is named \"UBX_*\""));
  EXPECT_THAT(error_of(path, {.leave_out = {"*"}}), HasSubstr("fewer parts in `leave_out`"));
}

TEST_F(Obj, FileSavedOnWindowsReads) {
  const std::string path = write("Scène 1.OBJ", "\xEF\xBB\xBFv 0 0 0\r\nv 0 0 2\r\nv 2 0 0\r\nf 1 2 3\r\n");
  EXPECT_DOUBLE_EQ(summary_of(path).walkable_area, 2);
}

TEST_F(Obj, OnlyKeepsObjectsAndGroups) {
  const std::string path = write("a.obj", three_parts());
  EXPECT_EQ(summary_of(path, {.only = {"yard"}}).triangles, 2U);
  EXPECT_EQ(summary_of(path, {.only = {"lawn"}}).triangles, 1U);
  EXPECT_EQ(summary_of(path, {.only = {"west lawn", "paving"}}).triangles, 2U);
  EXPECT_THAT(summary_of(path, {.only = {"Roof #2"}}).min, is_at(0, 9, 0));
}

TEST_F(Obj, OnlyNameThatMatchesNothingIsExplained) {
  const std::string path = write("a.obj", three_parts());
  EXPECT_THAT(error_of(path, {.only = {"yard", "pavnig"}}),
              HasSubstr("\"pavnig\"; did you mean \"paving\"?"));
  EXPECT_THAT(error_of(path, {.only = {"dungeon"}}), AllOf(HasSubstr("dungeon"), HasSubstr("\"yard\"")));
}

TEST_F(Obj, NamedPartsBlockOnlyBodiesOrOnlySight) {
  const std::string path = write("a.obj", three_parts());
  EXPECT_THAT(load_mesh(path)->blocks, testing::IsEmpty());
  const Result<Mesh> mesh = load_mesh(path, {.see_through = {"lawn"}, .walk_through = {"Roof #2"}});
  EXPECT_THAT(mesh->blocks, testing::UnorderedElementsAre(Blocks::both, Blocks::bodies, Blocks::sight));
  EXPECT_EQ(summarise(*mesh).walkable_area, summary_of(path, {.only = {"yard"}}).walkable_area);
  EXPECT_EQ(summary_of(path, {.see_through = {"yard"}, .walk_through = {"lawn"}}).triangles, 2U);
  EXPECT_THAT(why_unwalkable(summary_of(path, {.walk_through = {"yard", "Roof #2"}})),
              HasSubstr("only sight"));
  EXPECT_THAT(error_of(path, {.see_through = {"pavnig"}}), HasSubstr("did you mean \"paving\"?"));
  EXPECT_THAT(error_of(path, {.walk_through = {"pavnig"}}), HasSubstr("did you mean \"paving\"?"));
}

TEST_F(Obj, MistakesNameTheirLineAndCause) {
  for (const auto& [statement, cause] : {std::pair{"v nan 0 0", "nan"},
                                         {"v 0 1e999 0", "1e999"},
                                         {"v 0 0 1,5", "1,5"},
                                         {"v 1 2", "three coordinates"},
                                         {"f", "needs vertices"},
                                         {"f 0 1 2", "count from 1"},
                                         {"f 1 2 x", "\"x\""},
                                         {"f 1 2 4294967297", "4294967297"},
                                         {"f 1 2 5", "vertex 5"},
                                         {"f 1 2 -5", "vertex -5"}}) {
    const std::string path = write("a.obj", after_square("f 1 \\\r\n2 3\r\n") + statement);
    EXPECT_THAT(error_of(path), AllOf(HasSubstr("a.obj:7: "), HasSubstr(cause)));
  }
}

TEST_F(LoadMesh, ConvertsCentimetresAndZUp) {
  const std::string path = write("a.obj", "v 0 0 50\nv 200 0 50\nv 0 300 50\nf 1 2 3\n");
  const MeshSummary summary = summary_of(path, {.scale = 0.01F, .up = Up::z});
  EXPECT_THAT(summary.min, is_at(0, 0.5F, -3));
  EXPECT_THAT(summary.max, is_at(2, 0.5F, 0));
  EXPECT_NEAR(summary.walkable_area, 3, 1e-5);
}

TEST_F(LoadMesh, ScaleMustBePositiveAndFinite) {
  const std::string path = write("a.obj", after_square("f 1 2 3"));
  for (const float scale : {0.0F, -1.0F, std::numeric_limits<float>::quiet_NaN()}) {
    EXPECT_THAT(error_of(path, {.scale = scale}), HasSubstr("must be above 0"));
  }
}

TEST_F(LoadMesh, OtherFormatsAreNamedByExtensionOrContent) {
  const std::string binary_fbx("Kaydara FBX Binary  \0\x1A\0", 23);
  const std::string text_fbx = "; FBX 7.4.0 project file\n";
  for (const auto& [name, content, format] :
       std::vector<std::array<std::string, 3>>{{"a.fbx", binary_fbx, "FBX"},
                                               {"a.FBX", text_fbx, "FBX"},
                                               {"a.glb", binary_fbx, "FBX"},
                                               {"a.obj", text_fbx, "FBX"},
                                               {"a.blend", "\x28\xB5\x2F\xFD", "Blender"},
                                               {"a.blend1", "BLENDER-v402", "Blender"},
                                               {"a.dae", "<COLLADA/>", "COLLADA"}}) {
    EXPECT_THAT(error_of(write(name, content)),
                AllOf(HasSubstr(name), HasSubstr(format), HasSubstr("export the level as glTF")));
  }
}

TEST_F(LoadMesh, FilesThatHoldNoLevelSayWhatToDo) {
  EXPECT_THAT(error_of((folder() / "absent.glb").string()), HasSubstr("absent.glb: the file does not exist"));
  EXPECT_THAT(error_of(write("a.stl", "solid")), HasSubstr(".obj, .gltf and .glb"));
  EXPECT_THAT(error_of(folder().string()), HasSubstr("is a folder"));
  EXPECT_THAT(error_of(write("a.obj", "")), HasSubstr("no triangles"));
  EXPECT_THAT(error_of(write("a.obj", "\xFF\xFEv")), HasSubstr("UTF-8"));
  EXPECT_THAT(error_of(write("a.obj", after_square("v 1e300 0 0\nf 1 2 5"))), HasSubstr("not finite"));
  EXPECT_THAT(error_of(write("a.glb", "version https://git-lfs")), HasSubstr("git lfs pull"));
}

}  // namespace
}  // namespace maniple
