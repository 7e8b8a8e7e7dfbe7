#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <set>

#include "maniple/speech.hpp"

namespace maniple {
namespace {

constexpr std::string_view kTopic = "[[topic]]\nbank = \"formation\"\nevent = \"formation_failed\"\n";

std::string mistakes_in(const std::string& text) { return parse_catalogue(text, "c.toml").error().message; }

/// Whether `broad` may be said whenever `narrow` may.
bool is_as_broad(const SpeechLine& broad, const SpeechLine& narrow) {
  return broad.event == narrow.event && std::ranges::all_of(broad.when, [&](const LineCondition& condition) {
           const auto same = std::ranges::find(narrow.when, condition.key, &LineCondition::key);
           return same != narrow.when.end() && same->words == condition.words;
         });
}

TEST(BuiltInCatalogue, Has250DifferentLinesInFiveBanks) {
  std::set<std::string> texts;
  std::map<Bank, int> banks;
  for (const SpeechLine& line : built_in_catalogue()) {
    texts.insert(line.text);
    ++banks[line.bank];
  }
  EXPECT_EQ(built_in_catalogue().size(), 250U);
  EXPECT_EQ(texts.size(), 250U);
  EXPECT_EQ(banks.size(), 5U);
}

TEST(BuiltInCatalogue, EverySpeakableEventHasThreeLinesAtLeast) {
  for (const SpeechLine& line : built_in_catalogue()) {
    const auto can_stand_in = [&](const SpeechLine& rival) { return is_as_broad(rival, line); };
    EXPECT_GE(std::ranges::count_if(built_in_catalogue(), can_stand_in), 3) << line.text;
  }
}

TEST(BuiltInCatalogue, OnlyFormationsAndTheCustodianAreChanted) {
  std::set<Bank> chanted;
  for (const SpeechLine& line : built_in_catalogue()) {
    if (line.chant) chanted.insert(line.bank);
  }
  EXPECT_THAT(chanted, testing::ElementsAre(Bank::formation, Bank::custodian_arrival));
}

TEST(OwnCatalogue, TakesWordsInAnyCaseAndOneValueForAList) {
  const Catalogue lines = *parse_catalogue(
      std::string(kTopic) +
          "reason = \"No_Room\"\nchant = true\nlines = [\"A.\", { text = \"B.\", spoken = \"Bee\" }]",
      "c.toml");
  ASSERT_EQ(lines.size(), 2U);
  EXPECT_EQ(lines[1].text, "B.");
  EXPECT_EQ(lines[1].spoken, "Bee");
  EXPECT_EQ(lines[1].event, EventKind::formation_failed);
  EXPECT_TRUE(lines[1].chant);
  EXPECT_THAT(lines[1].when.at(0).words, testing::ElementsAre("no_room"));
}

TEST(OwnCatalogue, EachMistakeHasItsPlaceItsCauseAndTheFix) {
  const std::string topic(kTopic);
  const std::string line = "lines = [\"A.\"]\n";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "c.toml: there are no lines in it; write a [[topic]]"},
      {"lines = [A]", "c.toml:1: this is not TOML"},
      {"[[topics]]", "c.toml:1: unknown key \"topics\"; a catalogue has only [[topic]]"},
      {"topic = 3", "c.toml:1: a topic must be a table"},
      {topic, "c.toml:1: [[topic]] has no lines; give it lines ="},
      {"[[topic]]\nevent = \"docked\"\n" + line, "c.toml:1: [[topic]] needs the key \"bank\": friendly, "},
      {"[[topic]]\nbank = \"failure\"\nevent = \"woke\"\n" + line,
       "c.toml:3: event cannot be \"woke\"; use "},
      {topic + "reason = \"expired\"\n" + line,
       "c.toml:4: reason cannot be \"expired\" in formation_failed; use too_few"},
      {topic + "result = \"blocked\"\n" + line,
       "c.toml:4: unknown key \"result\"; a line on formation_failed can ask for pattern"},
      {topic + "pattern = []\n" + line, "c.toml:4: pattern must not be empty"},
      {topic + "pattern = 1\n" + line, "c.toml:4: pattern must be text"},
      {topic + "chant = \"yes\"\n" + line, "c.toml:4: chant must be true or false"},
      {topic + "lines = [\n\"A.\",\n\"Caf\xc3\xa9\"]", "c.toml:6: this line cannot be said: character 4"},
      {topic + "lines = [{ text = \"A.\" }]", "c.toml:4: a line must be text in quotes, or {"},
  };
  for (const auto& [text, message] : cases) {
    EXPECT_THAT(mistakes_in(text), testing::StartsWith(message));
    EXPECT_THAT(mistakes_in(text), testing::Not(testing::HasSubstr("\n")));
  }
}

TEST(OwnCatalogue, OneThatWasMadeInCodeIsCheckedToo) {
  const auto fault = [](const SpeechLine& line) {
    return Chorus::open({.catalogue = {line}}).error().message;
  };
  EXPECT_THAT(fault({.text = "A.", .event = EventKind::woke}),
              testing::HasSubstr("[0]: no machine speaks of woke"));
  EXPECT_THAT(fault({.text = "A.", .when = {{"mood", {"glum"}}}}),
              testing::HasSubstr("unknown key \"mood\""));
  EXPECT_THAT(fault({}), testing::HasSubstr("must not be empty"));
}

}  // namespace
}  // namespace maniple
