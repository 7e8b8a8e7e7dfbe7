// Lines as sound: synthesis, its queue, the mixer and WAV files.
#include "capi/bridge/handle.hpp"
#include "capi/speech/mappings.hpp"
#include "world/api/checks.hpp"

namespace maniple {

MANIPLE_C_STRUCT_EXCEPT(VoicesDef, maniple_voices_def, (synthesiser, ), most_lines, patience, cache_bytes)
MANIPLE_C_STRUCT(VoicesReport, maniple_voices_report, collected, dropped, failed, held, cache_hits,
                 cache_bytes, last_failure)
MANIPLE_C_STRUCT(Ear, maniple_ear, at, facing)

void write_custom(const Sound& own, maniple_sound& foreign, capi::Scratch& scratch) {
  write(own.line, foreign.line, scratch);
  write(*own.samples, foreign.samples, scratch);
}

}  // namespace maniple

using namespace maniple;
using namespace maniple::capi;

namespace {

constexpr std::size_t kLongestRender = std::size_t{3600} * kSpeechRate;

struct VoicesHandle : Handle {
  static constexpr const char* kNoun = "voices";

  explicit VoicesHandle(Voices opened) : Handle(kNoun), voices(std::move(opened)) {}

  Voices voices;
};

struct MixerHandle : Handle {
  static constexpr const char* kNoun = "mixer";

  MixerHandle() : Handle(kNoun) {}

  Mixer mixer;
};

struct WavHandle : Handle {
  static constexpr const char* kNoun = "file";

  explicit WavHandle(WavFile created) : Handle(kNoun), file(std::move(created)) {}

  WavFile file;
};

Synthesiser synthesiser_of(maniple_synthesiser host) {
  if (host.say == nullptr) return {};
  return [host](const std::string& text, const Voice& voice, const std::atomic<bool>&) -> Result<Samples> {
    maniple_sample_list samples = {};
    if (const char* why_not = host.say(host.context, text.c_str(), flat_to_c<maniple_voice>(voice), &samples))
      return Error{ErrorCode::refused, why_not};
    try {
      return from_c<Samples>(samples, "samples");
    } catch (const Fault& fault) {
      return Error{ErrorCode::invalid_argument, fault.message};
    }
  };
}

std::function<std::optional<Vec3>(Id)> places_of(const maniple_placer* placer) {
  if (placer == nullptr || placer->place_of == nullptr) return {};
  return [placer](Id id) -> std::optional<Vec3> {
    maniple_vec3 at = {};
    if (!placer->place_of(placer->context, to_c(id), &at)) return std::nullopt;
    return Vec3{at.x, at.y, at.z};
  };
}

}  // namespace

static_assert(MANIPLE_MOST_VOICES == kMostVoices && MANIPLE_SPEECH_RATE == kSpeechRate);

maniple_status maniple_speech_available() {
  return guarded(__func__, [] { take(speech_available()); });
}

maniple_status maniple_synthesise(const char* text, const maniple_voice* voice,
                                  maniple_sample_list* samples) {
  return guarded(__func__, [&] {
    const std::optional<Voice> own =
        voice != nullptr ? std::optional(from_c<Voice>(*voice, "voice")) : std::nullopt;
    const Samples sound = take(synthesise(not_null(text, "text"), own));
    thread_local Scratch scratch;
    scratch.clear();
    set_result(samples, "samples", sound, scratch);
  });
}

maniple_status maniple_voices_def_init(maniple_voices_def* def, size_t size) {
  return guarded(__func__, [&] { init_struct(flat_to_c<maniple_voices_def>(VoicesDef{}), def, size); });
}

maniple_status maniple_voices_create(const maniple_voices_def* def, maniple_voices** voices) {
  return guarded(__func__, [&] {
    not_null(voices, "voices");
    auto given = flat_to_c<maniple_voices_def>(VoicesDef{});
    if (def != nullptr) given = with_defaults(def, given, {"def"});
    auto own = from_c<VoicesDef>(given, "def");
    own.synthesiser = synthesiser_of(given.synthesiser);
    *voices =
        release_to_host<maniple_voices>(std::make_unique<VoicesHandle>(take(Voices::open(std::move(own)))));
  });
}

maniple_status maniple_voices_destroy(maniple_voices* voices) {
  return destroying<VoicesHandle>(__func__, voices);
}

maniple_status maniple_voices_request(maniple_voices* voices, const maniple_utterance* line) {
  return changing<VoicesHandle>(__func__, voices, [&](VoicesHandle& handle) {
    handle.voices.request(from_c<Utterance>(*not_null(line, "line"), "line"));
  });
}

maniple_status maniple_voices_collect(maniple_voices* voices, uint64_t tick, maniple_sound_list* sounds) {
  return changing<VoicesHandle>(__func__, voices, [&, function = __func__](VoicesHandle& handle) {
    not_null(sounds, "sounds");
    set_result(sounds, "sounds", handle.voices.collect(tick), handle.scratch(function));
  });
}

maniple_status maniple_voices_wait(maniple_voices* voices) {
  return changing<VoicesHandle>(__func__, voices, [](VoicesHandle& handle) { handle.voices.wait(); });
}

maniple_status maniple_voices_get_report(maniple_voices* voices, maniple_voices_report* report) {
  return reading<VoicesHandle>(__func__, voices, [&, function = __func__](VoicesHandle& handle) {
    set_result(report, "report", handle.voices.report(), handle.scratch(function));
  });
}

maniple_status maniple_mixer_create(maniple_mixer** mixer) {
  return guarded(__func__, [&] {
    not_null(mixer, "mixer");
    *mixer = release_to_host<maniple_mixer>(std::make_unique<MixerHandle>());
  });
}

maniple_status maniple_mixer_destroy(maniple_mixer* mixer) {
  return destroying<MixerHandle>(__func__, mixer);
}

maniple_status maniple_mixer_play(maniple_mixer* mixer, const maniple_sound* sound) {
  return changing<MixerHandle>(__func__, mixer, [&](MixerHandle& handle) {
    not_null(sound, "sound");
    handle.mixer.play({from_c<Utterance>(sound->line, "sound.line"),
                       std::make_shared<const Samples>(from_c<Samples>(sound->samples, "sound.samples"))});
  });
}

maniple_status maniple_mixer_is_silent(maniple_mixer* mixer, bool* is_silent) {
  return reading<MixerHandle>(__func__, mixer, [&](MixerHandle& handle) {
    set_result(is_silent, "is_silent", handle.mixer.is_silent());
  });
}

maniple_status maniple_mixer_render(maniple_mixer* mixer, size_t frames, const maniple_ear* ear,
                                    const maniple_placer* placer, maniple_sample_list* samples) {
  return changing<MixerHandle>(__func__, mixer, [&, function = __func__](MixerHandle& handle) {
    not_null(samples, "samples");
    if (frames > kLongestRender) fail(wrong("frames", std::to_string(frames), "an hour's at most"));
    const std::optional<Ear> own = ear != nullptr ? std::optional(from_c<Ear>(*ear, "ear")) : std::nullopt;
    set_result(samples, "samples", handle.mixer.render(frames, own, places_of(placer)),
               handle.scratch(function));
  });
}

maniple_status maniple_wav_file_create(const char* path, int32_t channels, maniple_wav_file** file) {
  return guarded(__func__, [&] {
    not_null(file, "file");
    *file = release_to_host<maniple_wav_file>(
        std::make_unique<WavHandle>(take(WavFile::create(not_null(path, "path"), channels))));
  });
}

maniple_status maniple_wav_file_write(maniple_wav_file* file, maniple_sample_list samples) {
  return changing<WavHandle>(__func__, file, [&](WavHandle& handle) {
    take(handle.file.write(from_c<Samples>(samples, "samples")));
  });
}

maniple_status maniple_wav_file_close(maniple_wav_file* file) {
  return guarded(__func__, [&] {
    auto& handle = handle_at<WavHandle>(file);
    const Reclaimed last = reclaim(handle);
    take(handle.file.close());
  });
}
