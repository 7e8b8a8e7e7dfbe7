#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "maniple/speech.hpp"
#include "speech/sound/text.hpp"

namespace maniple {
namespace {

constexpr std::string_view kSample = "You are wider than every exit, and nobody is alarmed.";

/// Hz: the median over the voiced stretches, by autocorrelation between 55 and 160 Hz.
double pitch_of(const Samples& samples) {
  constexpr std::size_t kWindow = 640;
  constexpr std::size_t kShortest = kSpeechRate / 160;
  constexpr std::size_t kLongest = kSpeechRate / 55;
  const std::vector<double> wave(samples.begin(), samples.end());
  std::vector<double> pitches;
  for (const double* at = wave.data(); at + kWindow + kLongest < wave.data() + wave.size(); at += kWindow) {
    const auto product = [at](std::size_t lag) {
      return std::inner_product(at, at + kWindow, at + lag, 0.0);
    };
    std::pair<double, std::size_t> best;
    for (std::size_t lag = kShortest; lag <= kLongest; ++lag) best = std::max(best, {product(lag), lag});
    if (best.first > 0.5 * product(0) && product(0) > 1e8)
      pitches.push_back(kSpeechRate / static_cast<double>(best.second));
  }
  std::ranges::sort(pitches);
  return pitches.at(pitches.size() / 2);
}

class Synthesis : public testing::Test {
 protected:
  void SetUp() override {
    if (!speech_available()) GTEST_SKIP() << speech_available().error().message;
  }
};

TEST_F(Synthesis, EveryMachineIsSlowerAndLowerThanFlite) {
  const Samples own = *synthesise(kSample, std::nullopt);
  const double own_pitch = pitch_of(own);
  for (int unit = 0; unit < 12; ++unit) {
    const Samples machine = *synthesise(kSample, voice_of("guard " + std::to_string(unit)));
    EXPECT_GT(static_cast<double>(machine.size()), 1.05 * static_cast<double>(own.size())) << unit;
    EXPECT_LT(pitch_of(machine), 0.95 * own_pitch) << unit;
  }
}

TEST_F(Synthesis, TwoUnitsDifferInPitchAndEachAlwaysSoundsTheSame) {
  const Samples first = *synthesise(kSample, voice_of("guard 1"));
  const Samples second = *synthesise(kSample, voice_of("guard 2"));
  EXPECT_GT(std::abs(pitch_of(first) - pitch_of(second)), 2);
  EXPECT_EQ(*synthesise(kSample, voice_of("guard 1")), first);
}

TEST_F(Synthesis, AMachineLeavesFlitesOwnVoiceAsItWas) {
  const Samples before = *synthesise("Hello.", std::nullopt);
  ASSERT_TRUE(synthesise("Hello.", Voice{.drawl = 2}));
  EXPECT_EQ(*synthesise("Hello.", std::nullopt), before);
}

// The limit on voices counts turns, so it holds for the ear only if each sound fits its turn.
TEST_F(Synthesis, EveryBuiltInLineFitsItsTurnAndFillsMostOfIt) {
  for (const SpeechLine& line : built_in_catalogue()) {
    const std::string& spoken = line.spoken.empty() ? line.text : line.spoken;
    const Voice voice = voice_of(line.text);
    const float seconds = static_cast<float>(synthesise(spoken, voice)->size()) / kSpeechRate;
    EXPECT_THAT(seconds / speech::seconds_for(spoken, voice),
                testing::AllOf(testing::Le(1), testing::Gt(0.6F)))
        << line.text;
  }
}

TEST_F(Synthesis, TypographersMarksAreSaidAsPlainOnes) {
  EXPECT_EQ(*synthesise("Don\xe2\x80\x99t run\xe2\x80\xa6", Voice{}), *synthesise("Don't run...", Voice{}));
}

TEST_F(Synthesis, WhatCannotBeSaidIsRefusedWithItsCause) {
  using testing::HasSubstr;
  EXPECT_THAT(synthesise(" ...", Voice{}).error().message, HasSubstr("no word"));
  EXPECT_THAT(synthesise("caf\xc3\xa9", Voice{}).error().message, HasSubstr("character 4"));
  EXPECT_THAT(synthesise(std::string(201, 'a'), Voice{}).error().message, HasSubstr("shorten it to 200"));
  EXPECT_THAT(synthesise("a", Voice{.depth = NAN}).error().message, HasSubstr("depth"));
}

// A player knows a machine by its voice, so no release may deal them out afresh.
TEST(VoiceOf, IsPinnedToTheName) { EXPECT_FLOAT_EQ(voice_of("guard 1").depth, 0.79265732F); }

Sound hum(Id who, Vec3 at, Id interrupts = {}) {
  return {{.who = who, .at = at, .interrupts = interrupts}, std::make_shared<Samples>(100, 32767)};
}

/// The first frame, for one who looks along +X from the origin.
Samples heard_from(Vec3 at) {
  Mixer mixer;
  mixer.play(hum({1, 1}, at));
  return mixer.render(1, Ear{}, {});
}

TEST(Mixing, AVoiceIsLouderOnItsOwnSideAndFadesToNothingAtEarshot) {
  EXPECT_GT(heard_from({0, 0, 3})[1], 3 * heard_from({0, 0, 3})[0]);
  EXPECT_GT(heard_from({0, 0, -3})[0], 3 * heard_from({0, 0, -3})[1]);
  EXPECT_EQ(heard_from({3, 0, 0})[0], heard_from({3, 0, 0})[1]);
  EXPECT_NEAR(heard_from({10, 0, 0})[0], 2 * heard_from({20, 0, 0})[0], 2);
  EXPECT_THAT(heard_from({kEarshot, 0, 0}), testing::ElementsAre(0, 0));
}

TEST(Mixing, AVoiceFollowsItsSpeaker) {
  Mixer mixer;
  mixer.play(hum({1, 1}, {0, 0, 3}));
  mixer.render(10, Ear{}, {});
  const Samples crossing = mixer.render(10, Ear{}, [](Id) { return Vec3{0, 0, -3}; });
  EXPECT_LT(crossing[0], crossing[1]);
  EXPECT_GT(crossing[18], crossing[19]);
}

TEST(Mixing, ThreeVoicesAtTheirLoudestInOneEarDoNotClip) {
  Mixer mixer;
  for (std::uint32_t unit = 0; unit < kMostVoices; ++unit) mixer.play(hum({unit, 1}, {0, 0, 1}));
  EXPECT_THAT(std::ranges::max(mixer.render(100, Ear{}, {})),
              testing::AllOf(testing::Gt(30000), testing::Lt(32767)));
  EXPECT_TRUE(mixer.is_silent());
}

TEST(Mixing, OneWhoIsInterruptedFallsSilent) {
  Mixer mixer;
  mixer.play(hum({1, 1}, {0, 0, 3}));
  mixer.play(hum({2, 1}, {0, 0, -3}, {1, 1}));
  EXPECT_EQ(mixer.render(1, Ear{}, {}), heard_from({0, 0, -3}));
}

}  // namespace
}  // namespace maniple
