#include <gmock/gmock.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "cli/program.hpp"

namespace maniple {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

constexpr std::string_view kWalk = R"(duration = 3
level.boxes = [{ min = [-8, -1, -8], max = [8, 0, 8] }]
unit = [{ name = "a", at = [-3.05, 0, -0.5] }]
order = [{ do = "move", who = "a", to = [3, 0, 0.1] }]
)";
constexpr std::string_view kCorners = "v -5 0 -5\nv -5 0 5\nv 5 0 5\nv 5 0 -5\n";

class Program : public testing::Test {
 protected:
  Program() {
    folder.write("walk.toml", kWalk);
    folder.write("floor.obj", std::string(kCorners) + "f 1 2 3 4\n");
    folder.write("ceiling.obj", std::string(kCorners) + "f 4 3 2 1\n");
  }

  Json run_json(const std::string& arguments) const {
    const RunResult result = folder.maniple(arguments + " --json");
    EXPECT_EQ(result.status, 0);
    EXPECT_EQ(result.err, "");
    return Json::parse(result.out);
  }

  std::string refusal(const std::string& arguments) const {
    const RunResult result = folder.maniple(arguments);
    EXPECT_EQ(result.status, 2) << arguments;
    EXPECT_EQ(result.out, "") << arguments;
    return result.err;
  }

  Folder folder;
};

TEST_F(Program, TellsItsVersion) {
  EXPECT_THAT(folder.maniple("--version").out, testing::MatchesRegex("maniple [0-9]+\\.[0-9]+\\.[0-9]+\n"));
}

TEST_F(Program, PrintsAShortSummary) {
  const RunResult result = folder.maniple("run walk.toml");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, AllOf(StartsWith("walk.toml: 1 body, 3 s"), HasSubstr("1 arrived"),
                                HasSubstr(run_json("run walk.toml").at("hash").get<std::string>())));
}

TEST_F(Program, ThreadCountChangesNothingAndDrawsNoWarning) {
  folder.write("army.toml", R"(duration = 1
    level = { cell = 0.4, boxes = [{ min = [-60, -1, -40], max = [20, 0, 40] }] }
    squad = [{ name = "red", count = 1200, per_row = 40, at = [0, 0, 0] }]
    order = [{ do = "move", who = "red", to = [10, 0, 3] }])");
  const Json alone = run_json("run army.toml --threads 1");
  EXPECT_EQ(alone.at("ticks"), 30);
  EXPECT_EQ(run_json("run army.toml --threads 37"), alone);
}

TEST_F(Program, FlagsOverrideTheScene) {
  const Json summary = run_json("run walk.toml --seed 010 --duration 4.5");
  EXPECT_EQ(summary.at("seed"), 10);
  EXPECT_EQ(summary.at("ticks"), 135);
}

TEST_F(Program, TraceHasTheFirstTickEveryNthAndTheLast) {
  run_json("run walk.toml --trace t.csv --trace-every 40");
  EXPECT_THAT(folder.lines("t.csv"),
              ElementsAre("tick,name,x,y,z,facing_x,facing_z",
                          AllOf(StartsWith("0,a,-3.0500,"), EndsWith(",-0.5000,1.0000,0.0000")),
                          StartsWith("40,a,"), StartsWith("80,a,"), StartsWith("90,a,")));
  run_json("run walk.toml --trace t.csv --duration 0");
  EXPECT_EQ(folder.lines("t.csv").size(), 2U);
}

TEST_F(Program, TraceKeepsItsOrderWhenABodyIsRemoved) {
  folder.write("s.toml", R"(duration = 0.1
    level.file = "floor.obj"
    squad = [{ name = "r", count = 3, at = [0, 0, 0] }]
    order = [{ do = "remove", who = "r.0" }])");
  run_json("run s.toml --trace t.csv --trace-every 3");
  EXPECT_THAT(folder.lines("t.csv"),
              ElementsAre(StartsWith("tick"), StartsWith("0,r.0,"), StartsWith("0,r.1,"),
                          StartsWith("0,r.2,"), StartsWith("3,r.1,"), StartsWith("3,r.2,")));
}

TEST_F(Program, NamesStayTextInEveryOutput) {
  folder.write("Scène 1/s.toml", R"(duration = 3
    level.file = '..\floor.obj'
    unit = [{ name = 'Zoë, "the 1st"', at = [0, 0, 0] }, { name = "007", at = [0, 0, 3] }]
    order = [{ do = "move", who = "007", to = [2.1, 0, 3] }])");
  run_json("run 'Scène 1/s.toml' --trace t.csv --events e.jsonl");
  EXPECT_THAT(folder.lines("t.csv").at(1), StartsWith(R"(0,"Zoë, ""the 1st""",0.0000,)"));
  const std::vector<std::string> events = folder.lines("e.jsonl");
  ASSERT_EQ(events.size(), 2U);
  const Json ended = Json::parse(events[1]);
  EXPECT_EQ(ended.at("event"), "move_ended");
  EXPECT_EQ(ended.at("who"), "007");
  EXPECT_EQ(ended.at("serial"), Json::parse(events[0]).at("serial"));
  EXPECT_EQ(ended.at("result"), "arrived");
  EXPECT_EQ(ended.at("destination").at(0), 2.1);
}

TEST_F(Program, AFailedExpectationExitsWithOne) {
  folder.write("s.toml", std::string(kWalk) + "[[expect]]\nwho = 'a'\nat = [0, 0, 5]\n");
  const RunResult result = folder.maniple("run s.toml --json");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, StartsWith(R"(s.toml:5: expected "a" within 0.5 m of [0, 0, 5] at the end, but)"));
  EXPECT_EQ(Json::parse(result.out).at("expectations").at("failed"), 1);
  EXPECT_EQ(run_json("run s.toml --duration 1").at("expectations").at("undecided"), 1);
}

TEST_F(Program, BadScenesAndLevelsExitWithTwo) {
  folder.write("typo.toml", std::string(kWalk) + "sede = 1");
  folder.write("lost.toml", "[level]\nfile = 'absent.glb'");
  folder.write("upturned.toml", "[level]\nfile = 'ceiling.obj'");
  EXPECT_THAT(refusal("run typo.toml --json"), AllOf(StartsWith("typo.toml:5: "), HasSubstr("\"seed\"")));
  EXPECT_THAT(refusal("run lost.toml"), AllOf(StartsWith("lost.toml:2: "), HasSubstr("absent.glb")));
  EXPECT_THAT(refusal("run upturned.toml"), HasSubstr("winding"));
  EXPECT_THAT(refusal("run absent.toml"), StartsWith("absent.toml: cannot read"));
  EXPECT_THAT(refusal("run ."), HasSubstr("directory"));
  EXPECT_THAT(refusal("run floor.obj"), HasSubstr("if this is a level"));
  folder.write("keep.glb", "glTF\x02");
  EXPECT_THAT(refusal("run keep.glb"), HasSubstr("this is a level"));
  EXPECT_THAT(refusal("inspect absent.obj"), HasSubstr("absent.obj"));
}

TEST_F(Program, BadFlagsAreNamed) {
  for (const std::string flag :
       {"--threads 0", "--threads two", "--seed -1", "--duration nan", "--duration 1,5",
        "--trace-every 0 --trace t.csv", "--trace-every 2", "--trace --json", "--colour"}) {
    EXPECT_THAT(refusal("run walk.toml " + flag), HasSubstr(flag.substr(0, flag.find(' '))));
  }
  EXPECT_THAT(refusal("inspect floor.obj --up x"), HasSubstr("y or z"));
  EXPECT_THAT(refusal("inspect floor.obj --scale 0"), HasSubstr("--scale"));
  EXPECT_THAT(refusal(""), HasSubstr("inspect"));
}

TEST_F(Program, AnOutputNeverOverwritesAnInput) {
  EXPECT_THAT(refusal("run walk.toml --trace ./walk.toml"), HasSubstr("it is the scene"));
  EXPECT_EQ(folder.read("walk.toml"), kWalk);
  EXPECT_THAT(refusal("run walk.toml --trace out --events ./out"), HasSubstr("also the trace"));
  folder.write("deck.obj", "v 0 3 0\nv 0 3 4\nv 4 3 0\nf 1 2 3\n");
  folder.write("deck.toml", std::string(kWalk) + "[[geometry]]\nname = 'deck'\nfile = 'deck.obj'\n");
  EXPECT_THAT(refusal("run deck.toml --events deck.obj"), HasSubstr("it is the scene's geometry"));
}

TEST_F(Program, ASceneThatCannotBeStagedLeavesEarlierOutputsAlone) {
  folder.write("astray.toml", std::string(kWalk) + "[[unit]]\nname = 'astray'\nat = [900, 0, 0]\n");
  folder.write("kept.csv", "earlier");
  EXPECT_THAT(refusal("run astray.toml --trace kept.csv"), HasSubstr("astray"));
  EXPECT_EQ(folder.read("kept.csv"), "earlier");
}

TEST_F(Program, AnOutputThatCannotBeWrittenIsAnError) {
  EXPECT_THAT(refusal("run walk.toml --events absent/e.jsonl"), StartsWith("absent/e.jsonl: cannot write"));
  if (!std::filesystem::exists("/dev/full")) return;
  EXPECT_THAT(refusal("run walk.toml --events /dev/full"), StartsWith("/dev/full: cannot write"));
  EXPECT_THAT(refusal("run walk.toml >/dev/full"), HasSubstr("standard output"));
}

TEST_F(Program, InspectMeasuresAfterScaleAndAxis) {
  folder.write("z.obj", "v 0 0 100\nv 400 0 100\nv 0 200 100\nf 1 2 3\n");
  const Json found = run_json("inspect z.obj --scale 0.01 --up Z");
  EXPECT_EQ(found.at("triangles"), 1);
  EXPECT_EQ(found.at("min"), Json({0, 1, -2}));
  EXPECT_EQ(found.at("max"), Json({4, 1, 0}));
  EXPECT_EQ(found.at("walkable_area"), 4);
}

TEST_F(Program, InspectOnlyWarnsOfAnUnwalkableLevel) {
  const RunResult result = folder.maniple("inspect ceiling.obj");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, StartsWith("ceiling.obj: 2 triangles"));
  EXPECT_THAT(result.err, HasSubstr("winding"));
}

TEST_F(Program, ExamplesAreListedAndRunByNameUnlessAFileHasIt) {
  EXPECT_THAT(folder.maniple("examples").out,
              AllOf(HasSubstr("\n  door       Two squads change rooms through one door, 2 m wide.\n"),
                    HasSubstr("catalogue.toml")));
  EXPECT_GT(run_json("run door --duration 0")["bodies"], 2);

  folder.write("door", folder.read("walk.toml"));
  EXPECT_EQ(run_json("run door")["hash"], run_json("run walk.toml")["hash"]);
  // An example never replaces a missing file.
  for (const std::string missing : {"keep.toml", "./keep"})
    EXPECT_EQ(folder.maniple("run " + missing).status, 2);
}

TEST_F(Program, NewWritesASceneThatRunsAndNeverReplacesAFile) {
  EXPECT_EQ(folder.maniple("new").status, 0);
  EXPECT_THAT(folder.read("scene.toml"), HasSubstr("\noperation = \"friendly_roaming\""));
  const Json summary = run_json("run scene.toml");
  EXPECT_GT(summary["own_moves"]["roam"], 3);
  EXPECT_EQ(summary["moves_ended"], Json({{"cancelled", 1}}));
  EXPECT_THAT(folder.maniple("run scene.toml").out,
              AllOf(HasSubstr("moves         1 cancelled\n"), HasSubstr(" roams")));

  for (const auto& [name, cause] :
       {std::pair("walk.toml", "exists already"), std::pair("keep", "ends in .toml"),
        std::pair("nowhere/s.toml", "cannot write")}) {
    const RunResult result = folder.maniple(std::string("new ") + name);
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, AllOf(StartsWith(name), HasSubstr(cause)));
  }
  EXPECT_EQ(folder.read("walk.toml"), kWalk);
}

}  // namespace
}  // namespace maniple
