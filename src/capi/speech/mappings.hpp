// Lines and their speakers, mapped to C.
#pragma once

#include "capi/bridge/convert.hpp"
#include "capi/mappings.g.hpp"
#include "maniple/c/speech.h"
#include "maniple/speech.hpp"

namespace maniple {

MANIPLE_C_ENUM(Bank, maniple_bank, failure, MANIPLE_BANK_FAILURE)
MANIPLE_C_STRUCT(Voice, maniple_voice, depth, drawl, ring)
MANIPLE_C_STRUCT(LineCondition, maniple_line_condition, key, words)
MANIPLE_C_STRUCT(SpeechLine, maniple_speech_line, bank, text, spoken, event, when, chant)
MANIPLE_C_STRUCT(Speaker, maniple_speaker, id, identity, at, role, disposition, band, group, speaks)
MANIPLE_C_STRUCT(Utterance, maniple_utterance, tick, seconds, who, at, bank, text, spoken, voice, interrupts)
MANIPLE_C_STRUCT(ChorusDef, maniple_chorus_def, catalogue, tick_rate, seed, units_per_metre)

}  // namespace maniple
