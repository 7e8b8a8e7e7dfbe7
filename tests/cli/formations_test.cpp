// What the program says of formations, and the files that go with them.
#include <gmock/gmock.h>

#include <fstream>
#include <iterator>
#include <nlohmann/json.hpp>
#include <set>
#include <string>

#include "cli/program.hpp"

namespace maniple {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;

constexpr std::string_view kScene = R"(duration = 6
level = { cell = 0.2, boxes = [{ min = [-8, -1, -8], max = [8, 0, 8] }] }
player = [{ name = "p", at = [0, 0, 0] }]
unit = [{ name = "a", at = [5, 0, 0] }, { name = "b", at = [-5, 0, 3] }, { name = "c", at = [-5, 0, -3] }]
order = [{ do = "form", name = "trap", around = "p", slots = "slots/three.toml" },
  { do = "form", name = "spare", around = "p" }, { time = 5, do = "release", name = "trap" }]
)";
constexpr std::string_view kSlots = R"([[slots]]
forward = 2
right = 0
[[slots]]
forward = -1
right = 2
[[slots]]
forward = -1
right = -2
)";

class Formations : public testing::Test {
 protected:
  Formations() {
    folder.write("level/s.toml", kScene);
    folder.write("level/slots/three.toml", kSlots);
  }

  Folder folder;
};

TEST_F(Formations, TheSummaryTellsWhatBecameOfEach) {
  const RunResult result = folder.maniple("run level/s.toml");
  EXPECT_THAT(
      result.out,
      AllOf(HasSubstr("1 summoned, 1 established, 1 open, 1 released, 1 failed\n"),
            ContainsRegex("trap, ring round p: summoned at .* \\(a gap of 3\\..* released at 5.03 s\n"),
            HasSubstr("spare, ring round p: failed at 0.03 s (too_few)\n")));
  EXPECT_EQ(
      Json::parse(folder.maniple("run level/s.toml --json").out).at("formations").at("containment_open"), 1);
}

TEST_F(Formations, TheLogListsTheSlotsOfAFileBesideTheScene) {
  ASSERT_EQ(folder.maniple("run level/s.toml --events e.jsonl").status, 0);
  Json slots;
  for (const std::string& line : folder.lines("e.jsonl")) {
    if (const Json event = Json::parse(line); event.at("event") == "formation_established")
      slots = event.at("slots");
  }
  EXPECT_EQ(slots, Json::parse(
                       R"([{"who":"a","at":[2,0,0]},{"who":"b","at":[-1,0,2]},{"who":"c","at":[-1,0,-2]}])"));
}

TEST_F(Formations, AMistakeInAFileOfSlotsHasTheLinesOfBothFiles) {
  folder.write("level/slots/three.toml", std::string(kSlots) + "heading = 200\ndutty = 'wall'\n");
  const RunResult result = folder.maniple("run level/s.toml");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err,
              AllOf(HasSubstr("level/s.toml:5: level/slots/three.toml:10: heading is 200"),
                    HasSubstr("level/s.toml:5: level/slots/three.toml:11: unknown key \"dutty\"")));
  folder.write("level/slots/three.toml", "# To do\n");
  EXPECT_THAT(folder.maniple("run level/s.toml").err, HasSubstr("three.toml: there are no slots in it"));
}

TEST_F(Formations, NoOutputReplacesAFileOfSlots) {
  EXPECT_EQ(folder.maniple("run level/s.toml --trace level/slots/three.toml").status, 2);
  EXPECT_EQ(folder.read("level/slots/three.toml"), kSlots);
}

TEST_F(Formations, ASnapshotIsNotResumedWithOtherSlots) {
  const std::string whole =
      folder.maniple("run level/s.toml --json --snapshot s.snapshot --snapshot-at 1").out;
  const std::string rest = folder.maniple("run level/s.toml --json --resume s.snapshot").out;
  EXPECT_EQ(Json::parse(rest).at("hash"), Json::parse(whole).at("hash"));
  folder.write("level/slots/three.toml", std::string(kSlots) + "heading = 0\n");
  EXPECT_THAT(folder.maniple("run level/s.toml --resume s.snapshot").err, HasSubstr("of another scene"));
}

TEST_F(Formations, EachPatternHasItsOwnSlotsAndSealsIfItCanClose) {
  const Json patterns = Json::parse(folder.maniple("patterns --json").out);
  std::set<std::string> layouts;
  for (const Json& pattern : patterns) {
    layouts.insert(pattern.at("slots").dump());
    EXPECT_EQ(pattern.at("sealed"), pattern.at("can_close")) << pattern.at("pattern");
  }
  EXPECT_EQ(layouts.size(), 14U);
}

TEST_F(Formations, TheManualsDiagramIsWhatTheProgramDraws) {
  const RunResult result = folder.maniple("patterns --svg patterns.svg");
  EXPECT_THAT(result.out, ContainsRegex("\nring +8 .* m  sealed\n"));
  std::ifstream file(MANIPLE_SOURCE_DIR "/docs/patterns.svg", std::ios::binary);
  EXPECT_TRUE(folder.read("patterns.svg") == std::string(std::istreambuf_iterator<char>(file), {}))
      << "run: maniple patterns --svg docs/patterns.svg";
}

}  // namespace
}  // namespace maniple
