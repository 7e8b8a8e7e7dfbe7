#include <gmock/gmock.h>

#include <set>

#include "scene/play.hpp"
#include "speech/voices/stalled_synthesiser.hpp"

namespace maniple {
namespace {

class SpokenDemo : public testing::Test {
 protected:
  struct Take {
    std::vector<std::uint64_t> hashes;
    std::vector<std::string> lines;
  };

  Stage open(bool has_speech) {
    scene_.speech = has_speech;
    return must(Stage::open(scene_, level_));
  }

  static Take rest_of(Stage& stage, Voices* voices = nullptr) {
    Take take;
    while (!stage.finished()) {
      stage.step();
      take.hashes.push_back(stage.world().hash());
      for (const Utterance& line : stage.speech()) {
        take.lines.push_back(std::to_string(line.tick) + std::string(stage.name_of(line.who)) + line.text);
        if (voices != nullptr) voices->request(line);
      }
      if (voices != nullptr) voices->collect(stage.world().tick());
    }
    return take;
  }

 private:
  Scene scene_ = must(load_scene(MANIPLE_SOURCE_DIR "/scenes/encounter.toml"));
  Level level_ = must(load_scene_level(scene_));
};

TEST_F(SpokenDemo, EveryHashIsTheSameWithSpeechOffOnStalledAndFailing) {
  Stage silent = open(false);
  const Take off = rest_of(silent);
  EXPECT_THAT(off.lines, testing::IsEmpty());
  Stage unvoiced = open(true);
  const Take on = rest_of(unvoiced);
  EXPECT_GT(on.lines.size(), 5U);
  EXPECT_EQ(on.hashes, off.hashes);
  EXPECT_EQ(unvoiced.world().save(), silent.world().save());

  StalledSynthesiser stall;
  std::vector<Synthesiser> synthesisers = {stall.synthesiser(),
                                           [](const std::string&, const Voice&, const std::atomic<bool>&) {
                                             return Result<Samples>(Error{ErrorCode::refused, "hoarse"});
                                           }};
  if (speech_available()) synthesisers.emplace_back();
  for (const Synthesiser& synthesiser : synthesisers) {
    Voices voices = must(Voices::open({.synthesiser = synthesiser}));
    Stage stage = open(true);
    const Take take = rest_of(stage, &voices);
    EXPECT_EQ(take.hashes, off.hashes);
    EXPECT_EQ(take.lines, on.lines);
  }
}

TEST_F(SpokenDemo, ASnapshotInMidChantResumesToTheSameLinesAndWithoutSpeechToTheSameHash) {
  Stage stage = open(true);
  const auto chant_is_under_way = [&stage, last = std::string()]() mutable {
    return !stage.speech().empty() && std::exchange(last, stage.speech()[0].text) == stage.speech()[0].text;
  };
  for (auto is_time = chant_is_under_way; !stage.finished() && !is_time();) stage.step();
  ASSERT_FALSE(stage.finished()) << "nobody chanted";
  const std::string bytes = stage.snapshot();
  const Take whole = rest_of(stage);
  Stage fresh = open(true);
  Stage silent = open(false);
  for (Stage* resumed : {&stage, &fresh, &silent}) {
    must(resumed->resume(bytes));
    const Take take = rest_of(*resumed);
    EXPECT_EQ(take.hashes, whole.hashes);
    EXPECT_EQ(take.lines, resumed == &silent ? std::vector<std::string>() : whole.lines);
  }
}

constexpr std::string_view kTalkers = R"(speech = true
duration = 2
level.boxes = [{ min = [-20, -1, -20], max = [20, 0, 20] }]
profile.mute.speaks = false
unit = [
  { name = "plain", at = [-15, 0, -15] },
  { name = "mute", at = [-15, 0, 15], profile = "mute" },
  { name = "cured", at = [15, 0, 15], profile = "mute", speaks = true },
]
squad = [{ name = "monks", count = 2, at = [15, 0, -15], speaks = false }]
order = [
  { do = "move", who = "plain", to = [0, 0, -15] }, { do = "move", who = "mute", to = [0, 0, 15] },
  { do = "move", who = "cured", to = [15, 0, 0] }, { do = "move", who = "monks", to = [5, 0, -5] },
]
)";

std::set<std::string> talkers_in(std::string_view text) {
  Play play("", text);
  play.to_the_end();
  std::erase_if(play.log, [](const std::string& line) { return !line.starts_with("speech"); });
  return {play.log.begin(), play.log.end()};
}

TEST(SpeechKeys, AUnitASquadOrAProfileMayOptOutAndThatSurvivesBeingWritten) {
  EXPECT_THAT(talkers_in(kTalkers), testing::ElementsAre("speech cured", "speech plain"));
  EXPECT_EQ(talkers_in(format_scene(must(parse_scene(kTalkers, "s.toml")), "s.toml")), talkers_in(kTalkers));
}

TEST(SpeechKeys, OneSoldierAnswersForItsSquad) {
  std::string text(kTalkers);
  text.erase(text.find(", speaks = false }]"), std::string_view(", speaks = false").size());
  EXPECT_THAT(talkers_in(text), testing::Contains(testing::StartsWith("speech monks.")).Times(1));
}

TEST(SpeechKeys, ALineCanBeExpected) {
  Play play(
      R"(expect = [{ event = "speech", who = "plain", bank = "machine_protocol" }, { event = "speech", who = "mute" }])",
      kTalkers);
  play.to_the_end();
  EXPECT_THAT(play.states(), testing::ElementsAre(Verdict::State::held, Verdict::State::failed));
}

TEST(SpeechKeys, NothingCanReactToALineAndNoPlayerHasOne) {
  const auto mistake = [](const std::string& rest) {
    return parse_scene(std::string(kTalkers) + rest, "s.toml").error().message;
  };
  EXPECT_THAT(mistake(R"(on = [{ event = "speech", order = [{ do = "stop", who = "plain" }] }])"),
              testing::StartsWith("s.toml:15: nothing can react to speech"));
  EXPECT_THAT(mistake(R"(player = [{ name = "p", at = [0, 0, 0], speaks = true }])"),
              testing::HasSubstr("only machines speak"));
  EXPECT_THAT(mistake("[profile.shy]\nspeech = false"), testing::HasSubstr("speaks = false"));
}

TEST(SpeechKeys, ACatalogueIsNamedFromWhereTheSceneIsWritten) {
  const Scene scene = must(parse_scene("catalogue = 'own/lines.toml'\n" + std::string(kTalkers), "a/s.toml"));
  EXPECT_EQ(must(parse_scene(format_scene(scene, "s.toml"), "s.toml")).catalogue, "a/own/lines.toml");
}

}  // namespace
}  // namespace maniple
