#include <gmock/gmock.h>

#include "scene/keys.hpp"

namespace maniple {
namespace {

TEST(LetterCase, FixedWordsInAnyCaseGiveTheSameHash) {
  constexpr std::string_view kPlain = R"(
custodian = [{ name = "c", at = [6, 0, 0], profile = "soldier", disposition = "friendly" }]
cue = [{ event = "captured", locks = ["look"] }]
order = [{ do = "move", who = "red", to = [2, 0, -3], formation = "wedge" }]
on = [{ event = "move_ended", who = "red", result = "arrived", order = [
  { do = "move", who = "scout", to = "$destination", snap = 3 }, { do = "teleport", who = "$who", to = [8, 0, 8] }] }]
expect = [{ event = "move_started", who = "scout", purpose = "order" }])";
  constexpr std::string_view kLoud = R"(
custodian = [{ name = "c", at = [6.0, 0, 0], profile = "SOLDIER", disposition = "Friendly" }]
cue = [{ event = "Captured", locks = "LOOK" }]
order = [{ do = "MOVE", who = "red", to = [2, 0, -3], formation = "Wedge" }]
on = [{ event = "Move_Ended", who = "red", result = "ARRIVED", order = [
  { do = "Move", who = "scout", to = "$Destination", snap = 3.0 }, { do = "TelePort", who = "$WHO", to = [8, 0, 8] }] }]
expect = [{ event = "MOVE_STARTED", who = "scout", purpose = "Order", count = 1.0 }])";
  Play plain(kPlain);
  Play loud(kLoud);
  plain.to_the_end();
  loud.to_the_end();
  EXPECT_EQ(loud.stage.world().hash(), plain.stage.world().hash());
  EXPECT_THAT(loud.states(), testing::ElementsAre(Verdict::State::held));
}

TEST(LetterCase, ASlipOfCaseNeverMakesASecondThing) {
  const std::string floor = "level.boxes = [{ min = [-9, -1, -9], max = [9, 0, 9] }]\n";
  const Result<Scene> teams = parse_scene(floor + R"(squad = [
    { name = "a", count = 1, at = [0, 0, 0], team = "Red" },
    { name = "b", count = 1, at = [3, 0, 0], team = "red" }])",
                                          "s.toml");
  ASSERT_FALSE(teams);
  EXPECT_THAT(teams.error().message,
              testing::StartsWith(R"(s.toml:4: the team "red" differs only in case from "Red" on line 3)"));
  for (const Blunder& slip : std::initializer_list<Blunder>{
           {"area = [{ name = 'a', at = [0, 0, 0], tags = ['wet', 'Wet'] }]", 6, R"(the tag "Wet" differs)"},
           {"order = [{ do = 'form', name = 'pen', around = 'hero' },\n"
            "{ do = 'form', name = 'Pen', around = 'hero' }]",
            7, R"(the formation "Pen" differs)"},
           {"order = [{ do = 'lock', who = 'hero', token = 't' },\n{ do = 'lock', who = 'hero', token = 'T' "
            "}]",
            7, R"(the token "T" differs)"},
           {"profile.soldier = {}\ncustodian = [{ name = 'c', at = [0, 0, 0], profile = 'Soldier' }]", 7,
            R"(did you mean "soldier"?)"},
           {"order = [{ do = 'stop', who = 'Scout' }]", 6, R"(did you mean "scout"?)"},
           {"speech = True", 6, "in lower case"}})
    expect_one_message("", slip);
}

}  // namespace
}  // namespace maniple
