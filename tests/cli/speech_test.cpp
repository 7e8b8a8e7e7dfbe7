#include <gmock/gmock.h>

#include <cstdint>
#include <nlohmann/json.hpp>

#include "cli/program.hpp"

namespace maniple {
namespace {

constexpr std::string_view kCrier = R"(duration = 1
tick_rate = 7
level.boxes = [{ min = [-9, -1, -9], max = [9, 0, 9] }]
player = [{ name = "hero", at = [0, 0, 0] }, { name = "other", at = [0, 0, 8] }]
unit = [{ name = "crier", at = [0, 0, 4], speed = 0.2 }]
order = [{ do = "move", who = "crier", to = [1, 0, 4] }]
)";
constexpr std::string_view kOwnLines =
    "[[topic]]\r\nbank = \"friendly\"\r\nevent = \"move_started\"\r\nlines = [\"Off I go, then, at "
    "last.\"]\r\n";
constexpr std::size_t kWavHeader = 44;

/// The sum of the squares of one channel of a stereo file.
double energy_of(const std::string& wav, std::size_t channel) {
  double sum = 0;
  for (std::size_t at = kWavHeader + 2 * channel; at + 1 < wav.size(); at += 4) {
    const double sample = static_cast<std::int8_t>(wav[at + 1]) * 256.0 + static_cast<std::uint8_t>(wav[at]);
    sum += sample * sample;
  }
  return sum;
}

class Audio : public testing::Test {
 protected:
  void SetUp() override {
    folder.write("lines.toml", kOwnLines);
    folder.write("s.toml", "speech = true\ncatalogue = 'lines.toml'\n" + std::string(kCrier));
    if (folder.maniple("say hello").err.find("speech is unavailable") == std::string::npos) return;
    EXPECT_THAT(folder.maniple("run s.toml --audio a.wav").err, testing::HasSubstr("speech is unavailable"));
    GTEST_SKIP() << "built without Flite";
  }

  Folder folder;
};

TEST_F(Audio, IsTheSameOnEveryRunAndHeardWhereTheFirstPlayerStands) {
  ASSERT_EQ(folder.maniple("run s.toml --audio a.wav --threads 1").status, 0);
  ASSERT_EQ(folder.maniple("run s.toml --audio b.wav --threads 2").status, 0);
  const std::string wav = folder.read("a.wav");
  EXPECT_TRUE(wav == folder.read("b.wav"));
  EXPECT_GT(energy_of(wav, 1), 5 * energy_of(wav, 0));
  EXPECT_GT(wav.size(), 2U * 16000 * 4) << "the last line was cut off";
}

TEST_F(Audio, OfASceneWithoutSpeechIsSilenceOfItsLengthAndAWarning) {
  folder.write("quiet.toml", kCrier);
  EXPECT_THAT(folder.maniple("run quiet.toml --audio a.wav").err, testing::HasSubstr("speech = true"));
  EXPECT_EQ(folder.read("a.wav").size(), kWavHeader + std::size_t{16000} * 4);
  EXPECT_EQ(energy_of(folder.read("a.wav"), 0), 0);
}

TEST_F(Audio, NeverReplacesAnInputAndReportsAFailedWrite) {
  EXPECT_THAT(folder.maniple("run s.toml --audio lines.toml").err, testing::HasSubstr("it is the catalogue"));
  EXPECT_EQ(folder.read("lines.toml"), kOwnLines);
  for (const char* command :
       {"run s.toml --audio /dev/full", "run s.toml --audio no/a.wav", "say hi -o no/a.wav"}) {
    const auto result = folder.maniple(command);
    EXPECT_EQ(result.status, 2) << command;
    EXPECT_THAT(result.err, testing::HasSubstr("cannot write"));
  }
}

TEST_F(Audio, SayGivesEachUnitItsOwnVoiceAndKeepsTheFileIfTheTextIsBad) {
  for (const char* rest : {"--as a -o a.wav", "--as b -o b.wav", "--plain -o plain.wav"})
    ASSERT_EQ(folder.maniple(std::string("say 'Please remain calm.' ") + rest).status, 0);
  const std::string first = folder.read("a.wav");
  EXPECT_FALSE(first == folder.read("b.wav"));
  EXPECT_GT(first.size(), folder.read("plain.wav").size());
  EXPECT_EQ(folder.maniple("say '...' -o a.wav").status, 2);
  EXPECT_TRUE(first == folder.read("a.wav"));
}

TEST(LinesCommand, ListsTheBuiltInCatalogueOrYourOwn) {
  const Folder folder;
  EXPECT_EQ(nlohmann::json::parse(folder.maniple("lines --json").out).size(), 250U);
  std::string wide = "\xff\xfe";
  for (const char sign : kOwnLines) wide += {sign, '\0'};
  folder.write("lines.toml", wide);
  EXPECT_EQ(folder.maniple("lines lines.toml").out,
            "friendly: move_started\n  Off I go, then, at last.\n1 line\n");
}

TEST(LinesCommand, AMistakeInACatalogueStopsItAndTheScene) {
  const Folder folder;
  folder.write("lines.toml", std::string(kOwnLines) + "purpose = \"lunch\"\n");
  folder.write("s.toml", "speech = true\ncatalogue = 'lines.toml'\n" + std::string(kCrier));
  for (const char* command : {"lines lines.toml", "run s.toml"}) {
    const auto result = folder.maniple(command);
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, testing::HasSubstr("lines.toml:5: purpose cannot be \"lunch\""));
  }
}

}  // namespace
}  // namespace maniple
