// Lines and those who say them, and their twins.
#pragma once

#include "capi/bridge/convert.hpp"
#include "capi/words.hpp"
#include "maniple/c/speech.h"
#include "maniple/speech.hpp"

namespace maniple {

MANIPLE_WORDS(Bank, maniple_bank, failure, MANIPLE_BANK_FAILURE)
MANIPLE_TWINS(Voice, maniple_voice, depth, drawl, ring)
MANIPLE_TWINS(LineCondition, maniple_line_condition, key, words)
MANIPLE_TWINS(SpeechLine, maniple_speech_line, bank, text, spoken, event, when, chant)
MANIPLE_TWINS(Speaker, maniple_speaker, id, identity, at, role, disposition, band, group, speaks)
MANIPLE_TWINS(Utterance, maniple_utterance, tick, seconds, who, at, bank, text, spoken, voice, interrupts)
MANIPLE_TWINS(ChorusDef, maniple_chorus_def, catalogue, tick_rate, seed, units_per_metre)

}  // namespace maniple
