// What the program says and writes of a battle.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <string>

#include "cli/program.hpp"

namespace maniple {
namespace {

using testing::HasSubstr;

class Battle : public testing::Test {
 protected:
  // Red's brain sets off at once. Then blue loses one soldier, and at last both.
  Battle() {
    folder.write("s.toml", R"(duration = 2
speech = true
level = { cell = 0.4, boxes = [{ min = [-20, -1, -9], max = [20, 0, 9] }] }
squad = [{ name = "red", team = "west", brain = true, speed = 1, count = 3, at = [-15, 0, 0] },
  { name = "blue", team = "east", count = 2, at = [15, 0, 0] }]
order = [{ time = 0.5, do = "damage", who = "blue.0", amount = 100 },
  { time = 1.5, do = "damage", who = "blue", amount = 100 }]
)");
  }

  nlohmann::json summary(const std::string& flags) const {
    return nlohmann::json::parse(folder.maniple("run s.toml --json " + flags).out);
  }

  Folder folder;
};

TEST_F(Battle, TheSummaryGivesTheResultAndNoSingleHit) {
  EXPECT_THAT(folder.maniple("run s.toml").out,
              testing::AllOf(HasSubstr("moves         none\n"), HasSubstr("1 advance\n"),
                             HasSubstr("2 hits and 2 deaths, from 0.53 s to 1.53 s\n"),
                             HasSubstr("west: 3 of 3 standing, in 1 squad\n"),
                             HasSubstr("east: 0 of 2 standing, in 1 squad, 1 wiped out\n")));
  const nlohmann::json battle = summary("").at("battle");
  EXPECT_EQ(battle.at("deaths"), 2);
  EXPECT_EQ(battle.at("teams").at("east").at("fallen"), 2);
}

TEST_F(Battle, TheTraceHasABodyUntilTheTickOfItsDeath) {
  ASSERT_EQ(folder.maniple("run s.toml --trace t.csv --events e.jsonl").status, 0);
  EXPECT_THAT(folder.read("e.jsonl"),
              HasSubstr(R"({"tick":16,"event":"unit_died","who":"blue.0","squad":"blue",)"));
  EXPECT_THAT(folder.read("t.csv"), testing::AllOf(HasSubstr("\n15,blue.0,"), HasSubstr("\n16,blue.1,"),
                                                   testing::Not(HasSubstr("\n16,blue.0,"))));
}

TEST_F(Battle, AResumedRunKnowsTheDeadAndTakesNoAdvanceForAnOrder) {
  const nlohmann::json whole = summary("--snapshot s.snapshot --snapshot-at 1");
  const nlohmann::json rest = summary("--resume s.snapshot");
  EXPECT_EQ(rest.at("hash"), whole.at("hash"));
  EXPECT_EQ(rest.at("battle").at("teams"), whole.at("battle").at("teams"));
  EXPECT_THAT(folder.maniple("run s.toml --resume s.snapshot").out, HasSubstr("moves         none\n"));
}

}  // namespace
}  // namespace maniple
