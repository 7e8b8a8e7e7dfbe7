#include <filesystem>

#include "capi/yard.hpp"

namespace maniple::test {
namespace {

/// Steps a cage until its machines speak. The line is good until the chorus next hears.
maniple_utterance first_line(maniple_chorus* chorus) {
  const Yard yard;
  yard.cage(yard.player({-8, 0, 0}));
  maniple_utterance_list lines = {};
  for (int tick = 0; tick < 600 && lines.count == 0; ++tick) {
    EXPECT_TRUE(ok(maniple_world_step(yard.world)));
    EXPECT_TRUE(ok(maniple_chorus_hear(chorus, yard.world, nullptr, {}, &lines)));
  }
  return lines.count > 0 ? lines.data[0] : maniple_utterance{.text = "nothing was said"};
}

TEST(CSpeech, AGamesOwnLineIsChosenVoicedMixedAndRecorded) {
  maniple_speech_line_list built_in = {};
  ASSERT_TRUE(ok(maniple_built_in_catalogue(&built_in)));
  EXPECT_GE(built_in.count, 250);
  const maniple_speech_line own = {
      .bank = MANIPLE_BANK_FORMATION, .text = "Stand still.", .event = MANIPLE_EVENT_CONTAINMENT_CONFIRMED};
  maniple_chorus_def def = maniple_default_chorus_def();
  def.catalogue = {&own, 1};
  maniple_chorus* chorus = nullptr;
  ASSERT_TRUE(ok(maniple_chorus_create(&def, &chorus)));
  const maniple_utterance line = first_line(chorus);
  ASSERT_STREQ(line.text, "Stand still.");

  maniple_voices_def recordings = maniple_default_voices_def();
  recordings.synthesiser.say = [](void*, const char*, maniple_voice,
                                  maniple_sample_list* samples) -> const char* {
    static constexpr std::array<int16_t, 3> kRecording = {9000, -9000, 9000};
    *samples = {kRecording.data(), kRecording.size()};
    return nullptr;
  };
  maniple_voices* voices = nullptr;
  maniple_sound_list sounds = {};
  ASSERT_TRUE(ok(maniple_voices_create(&recordings, &voices)));
  ASSERT_TRUE(ok(maniple_voices_request(voices, &line)));
  ASSERT_TRUE(ok(maniple_voices_wait(voices)));
  ASSERT_TRUE(ok(maniple_voices_collect(voices, line.tick, &sounds)));
  ASSERT_EQ(sounds.count, 1);

  maniple_mixer* mixer = nullptr;
  maniple_sample_list mixed = {};
  const maniple_ear ear = {{}, {1, 0, 0}};
  const maniple_placer on_the_right = {[](void*, maniple_id, maniple_vec3* at) {
    *at = {0, 0, 3};
    return true;
  }};
  ASSERT_TRUE(ok(maniple_mixer_create(&mixer)));
  ASSERT_TRUE(ok(maniple_mixer_play(mixer, sounds.data)));
  ASSERT_TRUE(ok(maniple_mixer_render(mixer, 4, &ear, &on_the_right, &mixed)));
  ASSERT_EQ(mixed.count, 8);
  EXPECT_GT(mixed.data[1], 2 * mixed.data[0]);
  EXPECT_EQ(mixed.data[7], 0);

  const std::filesystem::path path = std::filesystem::path(testing::TempDir()) / "line.wav";
  maniple_wav_file* file = nullptr;
  ASSERT_EQ(maniple_wav_file_create(path.string().c_str(), 2, &file), maniple_speech_available());
  if (file != nullptr) {
    EXPECT_TRUE(ok(maniple_wav_file_write(file, mixed)));
    EXPECT_TRUE(ok(maniple_wav_file_close(file)));
    EXPECT_EQ(std::filesystem::file_size(path), 44 + 16);
    std::filesystem::remove(path);
  }
  maniple_mixer_destroy(mixer);
  maniple_voices_destroy(voices);
  maniple_chorus_destroy(chorus);
}

TEST(CSpeech, ASynthesiserThatFailsCostsOnlyItsLine) {
  maniple_voices_def def = maniple_default_voices_def();
  def.synthesiser.say = [](void*, const char* text, maniple_voice, maniple_sample_list* samples) {
    *samples = {nullptr, 5};
    return text[0] == 'a' ? "no recording" : nullptr;
  };
  maniple_voices* voices = nullptr;
  ASSERT_TRUE(ok(maniple_voices_create(&def, &voices)));
  auto report = sized<maniple_voices_report>();
  for (const auto& [text, cause] :
       {std::pair("alarm", "no recording"), std::pair("halt", "samples.data is null")}) {
    const maniple_utterance line = {.text = text};
    ASSERT_TRUE(ok(maniple_voices_request(voices, &line)));
    ASSERT_TRUE(ok(maniple_voices_wait(voices)));
    ASSERT_TRUE(ok(maniple_voices_get_report(voices, &report)));
    EXPECT_THAT(report.last_failure, testing::HasSubstr(cause));
  }
  EXPECT_EQ(report.failed, 2);
  maniple_voices_destroy(voices);
}

TEST(CSpeech, AMistakeInACatalogueHasItsLine) {
  maniple_speech_line_list lines = {};
  EXPECT_TRUE(
      fails(maniple_parse_catalogue("\n= 3", "barks.toml", &lines), MANIPLE_BAD_FILE, "barks.toml:2"));
}

}  // namespace
}  // namespace maniple::test
