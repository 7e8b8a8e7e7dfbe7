#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <string>

#include "cli/program.hpp"

namespace maniple {
namespace {

using Json = nlohmann::json;
using testing::HasSubstr;

constexpr std::string_view kHall = R"(v -20 0 -5
v -20 0 5
v 20 0 5
v 20 0 -5
v 0 0 -5
v 0 0 5
v 0 3 5
v 0 3 -5
o floor
f 1 2 3 4
o curtain
f 5 6 7 8
)";
constexpr std::string_view kSolids = R"([level]
file = "hall.obj"
walk_through = ["curtain"]
cell = 0.2
boxes = [{ min = [-4, 0, -2], max = [-3, 2, 2], blocks = "bodies" }]
)";
constexpr std::string_view kStory = R"(duration = 8
squad = [{ name = "a", count = 4, at = [-10, 0, 0] }]
player = [{ name = "p", at = [-10, 0, 4] }]
order = [{ do = "move", who = "a", to = [10, 0, 0] }]
expect = [{ event = "move_ended", result = "arrived" }]
)";

class Bake : public testing::Test {
 protected:
  Bake() {
    folder.write("hall.obj", kHall);
    folder.write("mesh.toml", std::string(kStory) + std::string(kSolids));
    folder.write("baked.toml", std::string(kStory) + "[level]\nfile = \"hall.mlevel\"\n");
  }

  Json run_json(const std::string& arguments) const {
    const RunResult result = folder.maniple(arguments + " --json");
    EXPECT_EQ(result.status, 0) << result.err;
    return Json::parse(result.out);
  }

  std::string refusal(const std::string& arguments) const {
    const RunResult result = folder.maniple(arguments);
    EXPECT_EQ(result.status, 2) << arguments;
    return result.err;
  }

  Folder folder;
};

TEST_F(Bake, ASceneEndsAlikeOnItsMeshAndOnItsBakedFile) {
  const Json summary = run_json("bake mesh.toml -o hall.mlevel --threads 3");
  EXPECT_EQ(summary["builds"].size(), 2U);
  EXPECT_EQ(summary["bytes"], folder.read("hall.mlevel").size());
  EXPECT_EQ(run_json("run baked.toml --threads 2"), run_json("run mesh.toml --threads 1"));
  EXPECT_EQ(run_json("inspect hall.mlevel"), summary);
  run_json("bake mesh.toml -o again.mlevel --threads 1");
  EXPECT_TRUE(folder.read("again.mlevel") == folder.read("hall.mlevel"));
}

TEST_F(Bake, ABareLevelTakesItsBuildFromFlagsAndABakedOneGainsIt) {
  const Json first =
      run_json("bake hall.obj -o hall.bin --only floor --scale 0.5 --cell 0.2 --radius 0.58 --step 0.3");
  EXPECT_EQ(first["builds"], Json::parse(R"([{"radius": 0.6, "height": 1.8, "step": 0.3, "slope": 45}])"));
  EXPECT_EQ(first["walkable_area"], 100);
  const Json second = run_json("bake hall.bin -o more.mlevel --radius 0.4");
  EXPECT_EQ(second["builds"].size(), 2U);
  EXPECT_EQ(second["identity"], first["identity"]);
  EXPECT_THAT(folder.maniple("inspect hall.bin").out, HasSubstr("baked for radius 0.6 m"));
}

TEST_F(Bake, WithoutFlagsALevelIsBakedForTheDefaultUnitAndPlayer) {
  const Json builds = run_json("bake hall.obj -o hall.mlevel --cell 0.2")["builds"];
  ASSERT_EQ(builds.size(), 2U);
  EXPECT_EQ(builds[0]["radius"], 0.35);
  EXPECT_EQ(builds[1]["radius"], 0.4);
}

TEST_F(Bake, MistakesAreRefusedAndNoInputIsLost) {
  EXPECT_THAT(refusal("bake hall.obj"), HasSubstr("--output"));
  EXPECT_THAT(refusal("bake hall.obj -o ./hall.obj"), HasSubstr("name another output"));
  EXPECT_THAT(refusal("bake mesh.toml -o hall.obj"), HasSubstr("name another output"));
  EXPECT_THAT(refusal("bake mesh.toml -o a.mlevel --radius 1"), HasSubstr("--radius is for a bare level"));
  EXPECT_THAT(refusal("bake hall.obj -o a.mlevel --step 3"), HasSubstr("less than the height"));
  EXPECT_THAT(refusal("bake hall.obj -o a.mlevel --see-through curtian"),
              HasSubstr("did you mean \"curtain\""));
  EXPECT_THAT(refusal("bake hall.obj -o nowhere/a.mlevel"), HasSubstr("cannot write"));
  EXPECT_EQ(folder.read("hall.obj"), kHall);
}

TEST_F(Bake, WhatTheBakeHasFixedCannotBeSetAgain) {
  run_json("bake mesh.toml -o hall.mlevel");
  for (const std::string setting : {"cell = 0.1", "scale = 2", "up = \"z\"", "only = [\"a\"]",
                                    "leave_out = [\"a\"]", "see_through = [\"a\"]", "walk_through = [\"a\"]",
                                    "boxes = [{ min = [0, 0, 0], max = [1, 1, 1] }]"}) {
    folder.write("s.toml", "[level]\nfile = \"hall.mlevel\"\n" + setting);
    EXPECT_THAT(
        refusal("run s.toml"),
        HasSubstr("s.toml:3: hall.mlevel: " + setting.substr(0, setting.find(' ')) + " cannot be given"));
  }
  EXPECT_THAT(refusal("inspect hall.mlevel --scale 2"), HasSubstr("scale cannot be given"));
}

TEST_F(Bake, ADamagedFileIsRefusedWithTheLineThatNamesIt) {
  run_json("bake mesh.toml -o hall.mlevel");
  folder.write("hall.mlevel", folder.read("hall.mlevel").substr(0, 200));
  EXPECT_THAT(refusal("run baked.toml"), HasSubstr("baked.toml:7: hall.mlevel: the file is cut short"));
  folder.write("hall.mlevel", "");
  EXPECT_THAT(refusal("inspect hall.mlevel"), HasSubstr("not a baked level"));
}

}  // namespace
}  // namespace maniple
