/* The machines' speech. A library that was built with both MANIPLE_SPEECH and MANIPLE_TOOLS off has none of
 * these functions. */
#ifndef MANIPLE_C_SPEECH_H
#define MANIPLE_C_SPEECH_H

#include "maniple/c/base.h"
#include "maniple/c/words.h"

enum { MANIPLE_MOST_VOICES = 3, MANIPLE_SPEECH_RATE = 16000 };

typedef int32_t maniple_bank;
enum {
  MANIPLE_BANK_FRIENDLY,
  MANIPLE_BANK_MACHINE_PROTOCOL,
  MANIPLE_BANK_FORMATION,
  MANIPLE_BANK_CUSTODIAN_ARRIVAL,
  MANIPLE_BANK_FAILURE
};
MANIPLE_API const char* maniple_bank_name(maniple_bank value);

typedef struct maniple_chorus maniple_chorus;
typedef struct maniple_voices maniple_voices;
typedef struct maniple_mixer maniple_mixer;
typedef struct maniple_wav_file maniple_wav_file;

typedef struct maniple_voice {
  float depth;
  float drawl;
  float ring;
} maniple_voice;

typedef struct maniple_line_condition {
  const char* key;
  maniple_text_list words;
} maniple_line_condition;
MANIPLE_LIST(line_condition, maniple_line_condition);

typedef struct maniple_speech_line {
  maniple_bank bank;
  const char* text;
  const char* spoken;
  maniple_event_kind event;
  maniple_line_condition_list when;
  bool chant;
} maniple_speech_line;
MANIPLE_LIST(speech_line, maniple_speech_line);

typedef struct maniple_speaker {
  maniple_id id;
  const char* identity;
  maniple_vec3 at;
  maniple_role role;
  maniple_disposition disposition;
  maniple_id band;
  maniple_id group;
  bool speaks; /* Set it: a speaker that is all zeros is silent. */
} maniple_speaker;
MANIPLE_LIST(speaker, maniple_speaker);

typedef struct maniple_utterance {
  uint64_t tick;
  float seconds;
  maniple_id who;
  maniple_vec3 at;
  maniple_bank bank;
  const char* text;
  const char* spoken;
  maniple_voice voice;
  maniple_id interrupts;
} maniple_utterance;
MANIPLE_LIST(utterance, maniple_utterance);
MANIPLE_LIST(sample, int16_t);

typedef struct maniple_sound {
  maniple_utterance line;
  maniple_sample_list samples;
} maniple_sound;
MANIPLE_LIST(sound, maniple_sound);

typedef struct maniple_chorus_def {
  size_t size;
  maniple_speech_line_list catalogue;
  int32_t tick_rate;
  uint64_t seed;
  float units_per_metre;
} maniple_chorus_def;
MANIPLE_DEFAULTS(chorus_def);

/* With `say` null, Flite is used. */
typedef struct maniple_synthesiser {
  /* Called on the thread of a `maniple_voices`, which waits for it when it is destroyed. It points `samples`
   * at memory that lasts until its next call and returns null, or else returns why it cannot. */
  const char* (*say)(void* context, const char* text, maniple_voice voice, maniple_sample_list* samples);
  void* context;
} maniple_synthesiser;

typedef struct maniple_voices_def {
  size_t size;
  size_t most_lines;
  uint64_t patience;
  size_t cache_bytes;
  maniple_synthesiser synthesiser;
} maniple_voices_def;
MANIPLE_DEFAULTS(voices_def);

typedef struct maniple_voices_report {
  size_t size;
  uint64_t collected;
  uint64_t dropped;
  uint64_t failed;
  size_t held;
  uint64_t cache_hits;
  size_t cache_bytes;
  const char* last_failure;
} maniple_voices_report;

typedef struct maniple_ear {
  maniple_vec3 at;
  maniple_vec3 facing;
} maniple_ear;

/* Says where a speaker is now, or returns false if it is nowhere. */
typedef struct maniple_placer {
  bool (*place_of)(void* context, maniple_id id, maniple_vec3* at);
  void* context;
} maniple_placer;

/* What these three give is good until this thread next calls the same one. */
MANIPLE_API maniple_status maniple_built_in_catalogue(maniple_speech_line_list* catalogue);
MANIPLE_API maniple_status maniple_parse_catalogue(const char* text, const char* path,
                                                   maniple_speech_line_list* catalogue);
/* `voice` may be null. */
MANIPLE_API maniple_status maniple_synthesise(const char* text, const maniple_voice* voice,
                                              maniple_sample_list* samples);
MANIPLE_API maniple_status maniple_speech_available(void);
MANIPLE_API maniple_status maniple_voice_of(const char* identity, maniple_voice* voice);

/* `def` may be null, here and for voices. */
MANIPLE_API maniple_status maniple_chorus_create(const maniple_chorus_def* def, maniple_chorus** chorus);
MANIPLE_API maniple_status maniple_chorus_destroy(maniple_chorus* chorus);
/* Hears the events of the world's last step, polled or not. With `speakers` null, all its units may speak. */
MANIPLE_API maniple_status maniple_chorus_hear(maniple_chorus* chorus, maniple_world* world,
                                               const maniple_speaker_list* speakers,
                                               maniple_vec3_list listeners, maniple_utterance_list* lines);
MANIPLE_API maniple_status maniple_chorus_needs_speakers(maniple_chorus* chorus, maniple_world* world,
                                                         bool* needs);
/* Gives one chorus the memory of another. Keep a spare one beside each snapshot. */
MANIPLE_API maniple_status maniple_chorus_recall(maniple_chorus* chorus, maniple_chorus* from);

MANIPLE_API maniple_status maniple_voices_create(const maniple_voices_def* def, maniple_voices** voices);
MANIPLE_API maniple_status maniple_voices_destroy(maniple_voices* voices);
MANIPLE_API maniple_status maniple_voices_request(maniple_voices* voices, const maniple_utterance* line);
MANIPLE_API maniple_status maniple_voices_collect(maniple_voices* voices, uint64_t tick,
                                                  maniple_sound_list* sounds);
MANIPLE_API maniple_status maniple_voices_wait(maniple_voices* voices);
MANIPLE_API maniple_status maniple_voices_get_report(maniple_voices* voices, maniple_voices_report* report);

MANIPLE_API maniple_status maniple_mixer_create(maniple_mixer** mixer);
MANIPLE_API maniple_status maniple_mixer_destroy(maniple_mixer* mixer);
MANIPLE_API maniple_status maniple_mixer_play(maniple_mixer* mixer, const maniple_sound* sound);
MANIPLE_API maniple_status maniple_mixer_is_silent(maniple_mixer* mixer, bool* is_silent);
/* `ear` may be null. So may `placer`, and each is then heard from where it began to speak. */
MANIPLE_API maniple_status maniple_mixer_render(maniple_mixer* mixer, size_t frames, const maniple_ear* ear,
                                                const maniple_placer* placer, maniple_sample_list* samples);

MANIPLE_API maniple_status maniple_wav_file_create(const char* path, int32_t channels,
                                                   maniple_wav_file** file);
MANIPLE_API maniple_status maniple_wav_file_write(maniple_wav_file* file, maniple_sample_list samples);
/* The handle is gone afterwards, even if the file could not be finished. */
MANIPLE_API maniple_status maniple_wav_file_close(maniple_wav_file* file);

#endif
