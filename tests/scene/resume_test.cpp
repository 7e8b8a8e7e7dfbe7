#include <gmock/gmock.h>

#include <string>

#include "scene/play.hpp"

namespace maniple {
namespace {

using enum Verdict::State;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string kCoarse = "level.cell = 0.4\n" + std::string(kOpening);  // Each play is a bake.
constexpr std::string_view kMarch = R"([[order]]
do = "move"
who = "scout"
to = [-2, 0, 0]
)";
constexpr std::string_view kArrival = R"([[expect]]
event = "move_ended"
who = "scout"
count = 1
)";

std::string operator+(std::string_view left, std::string_view right) {
  return std::string(left).append(right);
}

std::string snapshot_at(std::uint64_t tick, std::string_view rest) {
  Play play(rest, kCoarse);
  play.until(tick);
  return play.stage.snapshot();
}

std::string with(std::string_view text, std::string_view old_part, std::string_view new_part) {
  return std::string(text).replace(text.find(old_part), old_part.size(), new_part);
}

/// The message, having checked that the stage is as it was.
std::string refusal(const std::string& bytes, std::string_view rest, std::string_view opening = kCoarse) {
  Play play(rest, opening);
  play.until(3);
  const std::string before = play.stage.snapshot();
  const Status resumed = play.stage.resume(bytes);
  if (resumed) return "none";
  EXPECT_EQ(play.stage.snapshot(), before);
  return resumed.error().message;
}

TEST(Resume, LaterOrdersActorsAndTheDurationMayBeEdited) {
  const std::string edited = kMarch + kArrival + R"([[order]]
time = 2
do = "move"
who = "red"
to = [6, 0, -6]
)";
  const std::string opening = with(with(kCoarse, "duration = 6", "duration = 8"), "[0, 0, 6] }",
                                   R"([0, 0, 6] }, { name = "late", time = 3, at = [4, 0, 6] })");
  Play whole(edited, opening);
  whole.to_the_end();

  Play play(edited, opening);
  must(play.stage.resume(snapshot_at(60, kMarch + kArrival)));
  EXPECT_EQ(play.stage.world().tick(), 60U);
  play.to_the_end();
  EXPECT_EQ(play.stage.world().hash(), whole.stage.world().hash());
  EXPECT_THAT(play.log, ElementsAre("move_started red", "move_ended red arrived"));
  EXPECT_THAT(play.states(), ElementsAre(held));
}

TEST(Resume, AnotherPastIsRefusedWithWhatDiffers) {
  const std::string bytes = snapshot_at(30, kMarch);
  EXPECT_THAT(refusal(bytes, kMarch, with(kCoarse, "count = 2", "count = 3")),
              AllOf(HasSubstr("another scene than s.toml"), HasSubstr("count = 2"), HasSubstr("count = 3")));
  EXPECT_THAT(refusal(bytes, kMarch, with(kCoarse, "hero", "rogue")), HasSubstr("\"rogue\""));
  EXPECT_THAT(refusal(bytes, with(kMarch, "-2", "-3")), HasSubstr("[[order]] do = \"move\""));
  EXPECT_THAT(refusal(bytes, ""), HasSubstr("nothing more"));
  EXPECT_THAT(refusal(bytes, "seed = 4\n" + kMarch), HasSubstr("resume it with seed 0"));
  EXPECT_THAT(refusal(bytes, "tick_rate = 60\n" + kMarch), HasSubstr("resume it with tick_rate 30"));
  EXPECT_THAT(refusal(bytes, kMarch, with(kCoarse, "[12, 0, 12]", "[13, 0, 12]")),
              HasSubstr("another level"));
  EXPECT_THAT(refusal(bytes.substr(0, bytes.size() / 2), kMarch), HasSubstr("cut short"));
  EXPECT_EQ(refusal(bytes, kMarch), "none");
}

TEST(Resume, LaterSceneryMayNotTakeTheBitOfAnEarlierTag) {
  const std::string_view mud = "[[area]]\nname = \"mud\"\nat = [5, 0, 5]\ntags = [\"wet\"]\n";
  const std::string_view fire = "[[area]]\nname = \"fire\"\ntime = 4\nat = [8, 0, 8]\ntags = [\"hot\"]\n";
  const std::string bytes = snapshot_at(30, mud);
  EXPECT_EQ(refusal(bytes, mud + fire), "none");
  EXPECT_THAT(refusal(bytes, fire + mud), HasSubstr("other tags come before \"wet\""));
}

TEST(Resume, EvidenceFollowsItsExpectationAndANewOneMayOnlyLookAhead) {
  const std::string_view far = "[[expect]]\nwho = \"scout\"\nat = [9, 0, 9]\ntime = 0.5\n";
  const std::string_view here = "[[expect]]\nwho = \"scout\"\nat = [-2, 0, 0]\ntime = 3\n";
  const std::string_view ahead = "[[expect]]\nevent = \"move_started\"\nafter = 4\n";
  const std::string bytes = snapshot_at(90, kMarch + kArrival + far);

  Play play(kMarch + far + here + ahead + with(kArrival, "count = 1", "count = 2") + kArrival, kCoarse);
  must(play.stage.resume(bytes));
  play.to_the_end();
  EXPECT_THAT(play.states(), ElementsAre(failed, held, failed, failed, held));
  EXPECT_THAT(play.stage.verdicts()[0].message, HasSubstr("m away"));
  EXPECT_THAT(refusal(bytes, kMarch + with(far, "0.5", "1")),
              HasSubstr("s.toml:11: this expectation looks back"));
  EXPECT_THAT(refusal(bytes, kMarch + with(ahead, "4", "2")), HasSubstr("\"after\" later than 3 s"));
}

TEST(Resume, ALivePlayResumesInItsOwnStageOrInThePlayedScene) {
  Play play("", kCoarse);
  play.until(5);
  const std::string early = play.stage.snapshot();
  play.until(10);
  must(play.stage.add({.name = "guest", .def = {.at = {5, 0, 0}}}));
  must(play.stage.give({{.verb = "move", .who = "guest", .move = {.to = {5, 0, 8}}}}));
  play.until(20);
  const std::string late = play.stage.snapshot();
  play.until(60);
  const std::uint64_t hash = play.stage.world().hash();

  Stage again = must(Stage::open(play.stage.played(), play.level));
  must(again.resume(late));
  while (!again.finished()) again.step();
  EXPECT_EQ(again.world().hash(), hash);
  EXPECT_THAT(refusal(late, ""), HasSubstr("\"guest\""));

  must(play.stage.resume(early));
  EXPECT_FALSE(play.stage.id_of("guest"));
  play.until(60);
  EXPECT_EQ(play.stage.world().hash(), hash);
  EXPECT_EQ(play.stage.name_of(play.stage.bodies().back().id), "guest");
}

}  // namespace
}  // namespace maniple
