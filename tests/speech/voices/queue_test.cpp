#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <thread>

#include "speech/voices/stalled_synthesiser.hpp"

namespace maniple {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Utterance line_at(std::uint64_t tick, const std::string& text) { return {.tick = tick, .text = text}; }

std::vector<std::string> texts_of(const std::vector<Sound>& sounds) {
  std::vector<std::string> texts(sounds.size());
  std::ranges::transform(sounds, texts.begin(), [](const Sound& sound) { return sound.line.text; });
  return texts;
}

TEST(Queue, AStalledSynthesiserHoldsNobodyUpAndOnlyTheNewestLinesAreKept) {
  StalledSynthesiser stall;
  Voices voices = *Voices::open({.most_lines = 2, .synthesiser = stall.synthesiser()});
  voices.request(line_at(0, "first"));
  stall.await_a_line();
  for (int i = 0; i < 1000; ++i) voices.request(line_at(0, std::to_string(i)));
  EXPECT_TRUE(voices.collect(0).empty());
  EXPECT_EQ(voices.report().held, 2U);
  stall.free();
  voices.wait();
  EXPECT_THAT(texts_of(voices.collect(0)), ElementsAre("998", "999"));
  EXPECT_EQ(voices.report().dropped, 999U);
  EXPECT_EQ(stall.begun(), 3);
}

TEST(Queue, AStaleLineIsNeitherSynthesisedNorDelivered) {
  StalledSynthesiser stall;
  Voices voices = *Voices::open({.patience = 10, .synthesiser = stall.synthesiser()});
  voices.request(line_at(0, "in hand"));
  stall.await_a_line();
  voices.request(line_at(1, "waiting"));
  voices.request(line_at(2, "just in time"));
  voices.collect(12);
  stall.free();
  voices.wait();
  EXPECT_THAT(texts_of(voices.collect(12)), ElementsAre("just in time"));
  EXPECT_EQ(stall.begun(), 2);
}

TEST(Queue, ALineFromBeforeARollbackIsDropped) {
  StalledSynthesiser stall;
  stall.free();
  Voices voices = *Voices::open({.synthesiser = stall.synthesiser()});
  voices.request(line_at(100, "never happened"));
  voices.wait();
  EXPECT_TRUE(voices.collect(95).empty());
  EXPECT_TRUE(voices.collect(100).empty());
}

TEST(Queue, ALineThatIsInterruptedBeforeItIsHeardIsDropped) {
  StalledSynthesiser stall;
  Voices voices = *Voices::open({.synthesiser = stall.synthesiser()});
  voices.request({.who = {1, 1}, .text = "As I was"});
  voices.request({.who = {2, 1}, .text = "Hush", .interrupts = {1, 1}});
  stall.free();
  voices.wait();
  EXPECT_THAT(texts_of(voices.collect(0)), ElementsAre("Hush"));
}

TEST(Queue, ClosingFinishesOnlyTheLineInHand) {
  StalledSynthesiser stall;
  {
    Voices voices = *Voices::open({.synthesiser = stall.synthesiser()});
    for (const char* text : {"a", "b", "c"}) voices.request(line_at(0, text));
    stall.await_a_line();
  }
  EXPECT_EQ(stall.begun(), 1);
}

TEST(Queue, AFailureOrAnExceptionCostsOnlyItsOwnLine) {
  const auto moody = [](const std::string& text, const Voice&, const std::atomic<bool>&) -> Result<Samples> {
    if (text == "throw") throw std::runtime_error("out of breath");
    if (text == "fail") return Error{ErrorCode::refused, "no"};
    return Samples(10);
  };
  Voices voices = *Voices::open({.synthesiser = moody});
  for (const char* text : {"fail", "throw", "fine"}) voices.request(line_at(0, text));
  voices.wait();
  EXPECT_THAT(texts_of(voices.collect(0)), ElementsAre("fine"));
  EXPECT_EQ(voices.report().failed, 2U);
  EXPECT_THAT(voices.report().last_failure, HasSubstr("out of breath"));
}

TEST(Queue, TheCacheKeepsWhatWasUsedLastWithinItsBudget) {
  StalledSynthesiser stall;
  stall.free();
  // Room for two sounds of 2000 bytes.
  Voices voices = *Voices::open({.cache_bytes = 5000, .synthesiser = stall.synthesiser()});
  const auto is_made_anew = [&](const std::string& text, Voice voice = {}) {
    const int before = stall.begun();
    voices.request({.text = text, .voice = voice});
    voices.wait();
    EXPECT_EQ(voices.collect(0).size(), 1U);
    EXPECT_LE(voices.report().cache_bytes, 5000U);
    return stall.begun() > before;
  };
  const std::vector<bool> made = {is_made_anew("a"),
                                  is_made_anew("b"),
                                  is_made_anew("a"),
                                  is_made_anew("c"),
                                  is_made_anew("a"),
                                  is_made_anew("b"),
                                  is_made_anew("b", {.depth = 0.7F})};
  EXPECT_THAT(made, ElementsAre(true, true, false, true, false, true, true));
  EXPECT_EQ(voices.report().cache_hits, 2U);
}

TEST(Queue, EveryLineIsAccountedForWhenThreadsContend) {
  StalledSynthesiser stall;
  stall.free();
  Voices voices = *Voices::open({.patience = 50, .cache_bytes = 9000, .synthesiser = stall.synthesiser()});
  std::atomic<std::uint64_t> received = 0;
  const auto chatter = [&] {
    for (std::uint64_t tick = 0; tick < 2000; ++tick) {
      voices.request(line_at(tick, std::to_string(tick % 7)));
      if (tick % 20 == 0) voices.wait();
      received += voices.collect(tick).size();
      EXPECT_LE(voices.report().held, VoicesDef{}.most_lines);
    }
  };
  std::array threads = {std::thread(chatter), std::thread(chatter), std::thread(chatter)};
  for (std::thread& thread : threads) thread.join();
  const VoicesReport report = voices.report();
  EXPECT_EQ(report.collected, received);
  EXPECT_GT(report.collected, 0U);
  EXPECT_EQ(report.collected + report.dropped + report.held, 6000U);
}

TEST(Queue, SeveralShareFliteAndMayCloseWhileItSpeaks) {
  if (!speech_available()) GTEST_SKIP() << speech_available().error().message;
  const Samples alone = *synthesise("Places, everyone.", Voice{});
  const auto perform = [&alone] {
    for (int round = 0; round < 4; ++round) {
      Voices voices = *Voices::open();
      voices.request(line_at(0, "Places, everyone."));
      voices.wait();
      EXPECT_EQ(*voices.collect(0).at(0).samples, alone);
      for (const char* text : {"One.", "Two.", "Three."}) voices.request(line_at(0, text));
    }
  };
  std::array threads = {std::thread(perform), std::thread(perform), std::thread(perform)};
  for (std::thread& thread : threads) thread.join();
}

TEST(Queue, ItOpensOnlyWithRoomAndAWayToSpeak) {
  EXPECT_THAT(Voices::open({.most_lines = 0}).error().message, HasSubstr("most_lines"));
  const Result<Voices> plain = Voices::open();
  EXPECT_EQ(static_cast<bool>(plain), static_cast<bool>(speech_available()));
  if (plain) return;
  EXPECT_THAT(plain.error().message, HasSubstr("speech is unavailable"));
}

}  // namespace
}  // namespace maniple
