#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "cli/program.hpp"

namespace maniple {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

constexpr std::string_view kLevel = "level.boxes = [{ min = [-8, -1, -8], max = [8, 0, 8] }]\n";
constexpr std::string_view kEventful = R"(duration = 4
unit = [{ name = "a", at = [-3, 0, 0], speed = 3 }]
order = [{ do = "move", who = "a", to = [3, 0, 0] }]
expect = [{ event = "move_started", count = 1 }, { event = "move_ended", result = "arrived" }]
)";

class Resuming : public testing::Test {
 protected:
  Resuming() {
    folder.write("walk.toml", std::string(kLevel).append(kEventful));
    whole = run_json("--snapshot one --snapshot-at 1 --trace whole.csv");
  }

  Json run_json(const std::string& flags) const {
    const RunResult result = folder.maniple("run walk.toml --json " + flags);
    EXPECT_EQ(result.status, 0) << result.err;
    return Json::parse(result.out);
  }

  /// The message, having checked that the outputs are as they were.
  std::string refusal(const std::string& arguments) const {
    folder.write("kept.csv", "kept");
    folder.write("kept", "kept");
    const RunResult result = folder.maniple("run --trace kept.csv " + arguments);
    EXPECT_EQ(result.status, 2) << arguments;
    EXPECT_EQ(folder.read("kept.csv") + folder.read("kept"), "keptkept") << arguments;
    return result.err;
  }

  Folder folder;
  Json whole;
};

TEST_F(Resuming, GoesOnFromTheSnapshotToTheSameEnd) {
  const Json resumed = run_json("--resume one --trace rest.csv --events rest.jsonl");
  EXPECT_EQ(resumed["hash"], whole["hash"]);
  EXPECT_EQ(resumed["expectations"], whole["expectations"]);
  EXPECT_EQ(run_json("")["hash"], whole["hash"]);

  std::vector<std::string> rows = folder.lines("whole.csv");
  rows.erase(rows.begin() + 1, rows.begin() + 31);
  EXPECT_EQ(folder.lines("rest.csv"), rows);
  EXPECT_THAT(folder.lines("rest.jsonl"), ElementsAre(HasSubstr("move_ended")));
}

TEST_F(Resuming, ASparseTraceStillStartsAtTheSnapshot) {
  run_json("--resume one --trace rest.csv --trace-every 100");
  EXPECT_THAT(folder.lines("rest.csv"),
              ElementsAre(StartsWith("tick"), StartsWith("30,"), StartsWith("100,"), StartsWith("120,")));
}

TEST_F(Resuming, TheSummaryCountsTheMovesThatWereUnderWay) {
  EXPECT_THAT(folder.maniple("run walk.toml --resume one").out,
              AllOf(HasSubstr("at 1 s\n"), HasSubstr(" 1 arrived\n")));
  EXPECT_THAT(folder.maniple("run walk.toml --resume one --duration 1").out,
              HasSubstr(" 1 still under way\n"));
}

TEST_F(Resuming, AResumedRunTakesTheSameSnapshotEvenOverItsOwn) {
  run_json("--snapshot two --snapshot-at 2");
  run_json("--resume one --snapshot one --snapshot-at 2");
  EXPECT_EQ(folder.read("one"), folder.read("two"));
}

TEST_F(Resuming, WrongFlagsAreRefused) {
  EXPECT_THAT(refusal("walk.toml --snapshot kept"), HasSubstr("--snapshot requires --snapshot-at"));
  EXPECT_THAT(refusal("walk.toml --snapshot-at 1"), HasSubstr("--snapshot-at requires --snapshot"));
  EXPECT_THAT(refusal("walk.toml --snapshot kept --snapshot-at 5"), HasSubstr("after the run's end at 4 s"));
  EXPECT_THAT(refusal("walk.toml --resume one --snapshot kept --snapshot-at 0.5"),
              HasSubstr("taken at 1 s, after --snapshot-at 0.5"));
  EXPECT_THAT(refusal("walk.toml --resume one --duration 0.5"), HasSubstr("after this run's end at 0.5 s"));
  EXPECT_THAT(refusal("walk.toml --resume one --seed 3"), HasSubstr("resume it with seed 0"));
  EXPECT_THAT(refusal("walk.toml --resume one --events one"), HasSubstr("it is the snapshot to resume"));
  EXPECT_THAT(refusal("walk.toml --snapshot walk.toml --snapshot-at 1"), HasSubstr("it is the scene"));
  EXPECT_THAT(refusal("walk.toml --snapshot no/such --snapshot-at 1"), StartsWith("no/such: cannot write"));
  EXPECT_THAT(refusal("walk.toml --snapshot . --snapshot-at 1"), StartsWith(".: cannot write"));
}

TEST_F(Resuming, WrongFilesAreRefusedByName) {
  std::string bytes = folder.read("one");
  folder.write("short", bytes.substr(0, 200));
  bytes[bytes.size() / 2] ^= 1;
  folder.write("flipped", bytes);
  folder.write("wide.toml", std::string(kLevel).replace(kLevel.find("[8"), 2, "[9").append(kEventful));
  const std::string outputs = " --snapshot kept --snapshot-at 3";
  EXPECT_THAT(refusal("walk.toml --resume none" + outputs), StartsWith("none: cannot read"));
  EXPECT_THAT(refusal("walk.toml --resume ." + outputs), StartsWith(".: cannot read"));
  EXPECT_THAT(refusal("walk.toml --resume whole.csv" + outputs),
              StartsWith("whole.csv: this is not a snapshot"));
  EXPECT_THAT(refusal("walk.toml --resume short" + outputs),
              AllOf(StartsWith("short: "), HasSubstr("cut short")));
  EXPECT_THAT(refusal("walk.toml --resume flipped" + outputs),
              StartsWith("flipped: the snapshot is damaged"));
  EXPECT_THAT(refusal("wide.toml --resume one" + outputs),
              StartsWith("one: the snapshot is of another level"));
}

}  // namespace
}  // namespace maniple
