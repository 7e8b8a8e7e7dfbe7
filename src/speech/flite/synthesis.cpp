// Flite says the line in a near monotone; it is then played slowly, passed through a comb filter, overdriven
// and cut to eight bits.
#include <flite/flite.h>
#include <soxr.h>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "maniple/speech.hpp"
#include "speech/sound/text.hpp"

// Flite has no header for its voices.
extern "C" cst_voice* register_cmu_us_kal16(const char* folder);

namespace maniple {
namespace {

constexpr float kFliteStretch = 1.1F;  // The voice's own.
constexpr float kPitchDeviation = 3;   // Hz by which the pitch wanders; the voice's own is 11.
constexpr float kEcho = 0.4F;
constexpr float kDrive = 1.5F;
constexpr float kPeak = 120;  // Of the 127 that eight bits have.
constexpr int kCoarseness = 256;

// Flite and soxr both keep tables in globals that they do not guard.
std::mutex library_mutex;

Result<Samples> run_flite(const std::string& text, const std::optional<Voice>& voice) {
  const std::scoped_lock lock(library_mutex);
  // Flite makes the voice once, and returns the same one afterwards. Settings go on the utterance, as a host
  // may use the voice too.
  cst_voice* kal = register_cmu_us_kal16(nullptr);
  cst_utterance* blank = new_utterance();
  utt_set_input_text(blank, text.c_str());
  utt_init(blank, kal);
  if (voice) {
    flite_feat_set_float(blank->features, "duration_stretch", kFliteStretch * voice->drawl);
    flite_feat_set_float(blank->features, "int_f0_target_stddev", kPitchDeviation);
  }
  const std::unique_ptr<cst_utterance, void (*)(cst_utterance*)> utterance(blank, delete_utterance);
  const cst_wave* wave = utt_synth(blank) != nullptr ? utt_wave(blank) : nullptr;
  if (wave == nullptr || wave->num_samples <= 0 || wave->sample_rate != kSpeechRate)
    return Error{ErrorCode::invalid_argument, "Flite made no sound of it; spell it another way"};
  return Samples(wave->samples, wave->samples + wave->num_samples);
}

Result<std::vector<float>> slowed(const Samples& samples, float depth) {
  std::vector<float> slow(static_cast<std::size_t>(static_cast<float>(samples.size()) / depth) + 1);
  const soxr_io_spec_t types = soxr_io_spec(SOXR_INT16_I, SOXR_FLOAT32_I);
  std::size_t made = 0;
  const std::scoped_lock lock(library_mutex);
  const soxr_error_t failure = soxr_oneshot(depth, 1, 1, samples.data(), samples.size(), nullptr, slow.data(),
                                            slow.size(), &made, &types, nullptr, nullptr);
  if (failure != nullptr) return Error{ErrorCode::refused, std::string("soxr cannot slow it: ") + failure};
  slow.resize(made);
  return slow;
}

Samples roughened(std::vector<float> wave, float ring) {
  const auto delay = static_cast<std::size_t>(ring * kSpeechRate);
  for (std::size_t i = delay; i < wave.size(); ++i) wave[i] += kEcho * wave[i - delay];
  float loudest = 1e-3F;
  for (const float value : wave) loudest = std::max(loudest, std::abs(value));
  Samples rough(wave.size());
  std::ranges::transform(wave, rough.begin(), [loudest](float value) {
    const float share = value / loudest;
    const float driven = share * (1 + kDrive) / (1 + kDrive * std::abs(share));
    return static_cast<std::int16_t>(std::lrint(driven * kPeak) * kCoarseness);
  });
  return rough;
}

Status check_voice(const Voice& voice) {
  const auto wrong = [](const char* message) { return Error{ErrorCode::invalid_argument, message}; };
  const auto is_within = [](float value, float low, float high) { return value >= low && value <= high; };
  if (!is_within(voice.depth, 0.5F, 1)) return wrong("depth must be from 0.5 to 1");
  if (!is_within(voice.drawl, 0.5F, 2)) return wrong("drawl must be from 0.5 to 2");
  if (!is_within(voice.ring, 0.001F, 0.01F)) return wrong("ring must be from 0.001 to 0.01 s");
  return Done{};
}

}  // namespace

Status speech_available() { return Done{}; }

Result<Samples> synthesise(std::string_view text, const std::optional<Voice>& voice) {
  const Result<std::string> plain = speech::speakable(text);
  if (!plain) return plain.error();
  if (!voice) return run_flite(*plain, voice);
  if (const Status valid = check_voice(*voice); !valid) return valid.error();
  const Result<Samples> own = run_flite(*plain, voice);
  if (!own) return own.error();
  Result<std::vector<float>> slow = slowed(*own, voice->depth);
  if (!slow) return slow.error();
  return roughened(*std::move(slow), voice->ring);
}

}  // namespace maniple
