#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "cli/program.hpp"

namespace maniple {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class Check : public testing::Test {
 protected:
  /// Each as `line: message`.
  std::vector<std::string> errors_in(const std::string& text) const {
    folder.write("s.toml", text);
    const RunResult result = folder.maniple("check s.toml --json");
    const nlohmann::json all = nlohmann::json::parse(result.out);
    std::vector<std::string> errors;
    for (const nlohmann::json& error : all.at("scenes").at(0).at("errors"))
      errors.push_back(error.at("line").dump() + ": " + error.at("message").get<std::string>());
    EXPECT_EQ(result.status, errors.empty() ? 0 : 2);
    return errors;
  }

  static testing::Matcher<std::string> on(int line, const std::string& says) {
    return AllOf(StartsWith(std::to_string(line) + ": "), HasSubstr(says));
  }

  const std::string floor = "level.boxes = [{ min = [-5, -1, -5], max = [5, 0, 5] }]\n";
  Folder folder;
};

TEST_F(Check, ChecksEachSceneAndPlaysNone) {
  folder.write("long.toml", floor + "duration = 1e7\nexpect = [{ event = 'hit' }]");
  folder.write("bad.toml", floor + "sede = 1");
  const RunResult sound = folder.maniple("check long.toml");
  EXPECT_EQ(sound.status, 0);
  EXPECT_EQ(sound.out + sound.err, "long.toml: no errors\n");
  const RunResult mixed = folder.maniple("check bad.toml absent.toml long.toml");
  EXPECT_EQ(mixed.status, 2);
  EXPECT_EQ(mixed.out, "bad.toml: 1 error\nabsent.toml: 1 error\nlong.toml: no errors\n");
  EXPECT_THAT(folder.lines("stderr"),
              ElementsAre(StartsWith("bad.toml:2: unknown key"), StartsWith("absent.toml: cannot read")));
  EXPECT_EQ(folder.maniple("check door").status, 0);
}

TEST_F(Check, ListsEveryKindOfErrorAtOnce) {
  EXPECT_THAT(
      errors_in(floor + R"(speech = true
catalogue = "absent.toml"
[[unit]]
name = scout
at = [40, 0, 0]
speed = 0,5
[[unit]]
name = "late"
at = [0, 0, 40]
time = 3
raduis = 1
health = -1
[[order]]
do = "stop"
who = "scuot"
)"),
      ElementsAre(on(3, "catalogue cannot be used"), on(3, "absent.toml"), on(5, "double quotes"),
                  on(6, R"("scout" cannot start)"), on(7, "like 0.5"), on(10, R"("late" cannot start)"),
                  on(12, R"("radius"?)"), on(13, "health is -1"), on(16, R"("scout"?)")));
}

TEST_F(Check, NamesEveryBodyThatIsOffTheLevel) {
  std::string units;
  for (int i = 0; i < 80; ++i)
    units += "[[unit]]\nname = 'u" + std::to_string(i) + "'\nat = [" + std::to_string(20 + i) + ", 0, 0]\n";
  EXPECT_THAT(errors_in(floor + units), AllOf(testing::SizeIs(80), testing::Each(HasSubstr("cannot start"))));
}

TEST_F(Check, OpensEveryFileThoughTheSceneHasMistakes) {
  EXPECT_THAT(errors_in(R"(seed = -1
level.file = "a.glb"
geometry = [{ name = "deck", file = "b.obj" }]
order = [{ do = "form", name = "f", at = [0, 0, 0], slots = "c.toml" }]
)"),
              ElementsAre(on(1, "seed"), on(2, "a.glb"), on(3, "b.obj"), on(4, "c.toml")));
  EXPECT_THAT(errors_in("[level]\nfile = 'a.glb'\nscael = 2"),
              ElementsAre(on(2, "no such file"), on(3, R"("scale"?)")));
}

TEST_F(Check, ReportsNothingThatOnlyFollowsFromAnotherError) {
  const std::string unit = "[[unit]]\nname = 'a'\n";
  const std::string aside = "level.boxes = [{ min = [20, -1, 20], max = [25, 0, 25] }]\n";
  EXPECT_THAT(errors_in(aside + unit + "at = [22, 22]"), ElementsAre(on(4, "three numbers")));
  EXPECT_THAT(errors_in(aside + unit + "at = (22, 0, 22)"), ElementsAre(on(4, "square brackets")));
  EXPECT_THAT(errors_in(floor + unit + "at = [0, 0, 0]\nradius = 99"), ElementsAre(on(5, "radius")));
  EXPECT_THAT(errors_in(floor + unit + "at = [0, 0, 0\nradius = 1\nspeed = 2"), ElementsAre(on(5, "TOML")));
  EXPECT_THAT(
      errors_in("[level]\nboxes = [\n{ min = [0, 0, 0], mxa = [9, 1, 9] }]\n" + unit + "at = [4, 1, 4]"),
      ElementsAre(on(3, R"("max"?)")));
}

TEST_F(Check, AControlCharacterNeverReachesTheTerminal) {
  folder.write("s.toml", floor + R"(duration = 1
unit = [{ name = "a\u001B[2J\u009B\nb", at = [0, 0, 0] }]
order = [{ do = "move", who = "a\u001B[2J\u009B\nb", to = [90, 0, 0] }]
expect = [{ event = "move_ended", result = "arrived" }])");
  const RunResult result = folder.maniple("run s.toml");
  for (const std::string& text : {result.out, result.err}) {
    EXPECT_THAT(text, HasSubstr(R"(a\u001B[2J\u009B\u000Ab)"));
    EXPECT_EQ(text.find_first_of("\x1B\x9B"), std::string::npos);
  }
}

TEST_F(Check, NoNameIsAFormulaInATraceOrATagInAReplay) {
  folder.write("s.toml", floor + R"(unit = [
  { name = "=1+1", at = [-4, 0, 0] }, { name = "+a", at = [-3, 0, 0] }, { name = "-a", at = [-2, 0, 0] },
  { name = "@a,b", at = [-1, 0, 0] }, { name = "\ta", at = [0, 0, 0] }, { name = "\ra", at = [1, 0, 0] },
  { name = "'a", at = [2, 0, 0] }, { name = "a-b", at = [3, 0, 0] }, { name = "</script><hr>", at = [4, 0, 0] }])");
  ASSERT_EQ(folder.maniple("run s.toml --duration 0 --trace t.csv").status, 0);
  EXPECT_THAT(
      folder.lines("t.csv"),
      ElementsAre(StartsWith("tick"), StartsWith("0,'=1+1,"), StartsWith("0,'+a,"), StartsWith("0,'-a,"),
                  StartsWith("0,\"'@a,b\","), StartsWith("0,\"'\ta\","), StartsWith("0,\"'\ra\","),
                  StartsWith("0,''a,"), StartsWith("0,a-b,"), StartsWith("0,</script><hr>,")));
  if (folder.maniple("run s.toml --duration 0 --html r.html").status != 0) GTEST_SKIP() << "no viewer";
  EXPECT_EQ(folder.read("r.html").find("</script><hr>"), std::string::npos);
}

}  // namespace
}  // namespace maniple
