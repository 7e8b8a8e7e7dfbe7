// Schedules turns to speak: one speaker at a time in a group, a limit on voices, and a cooldown for each
// line.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "maniple/speech.hpp"
#include "speech/lines/speaker_picker.hpp"

namespace maniple::speech {

/// A view of a chorus's memory, for one tick.
class TurnScheduler {
 public:
  TurnScheduler(const ChorusDef& def, const SpeakerPicker& picker, ChorusMemory& memory)
      : def_(&def), picker_(&picker), memory_(&memory) {}

  /// Among the lines that match and are off cooldown, the one that was said longest ago. Among lines never
  /// said, the one with most conditions, and then a chant. Null if there is none.
  const SpeechLine* line_for(const Event& event, const Speaker& speaker) const;
  /// Schedules the line, now or shortly, unless the group is busy or too many speak.
  void schedule(const Event& event, const SpeechLine& line, std::span<const Speaker* const> speakers);
  std::vector<Utterance> begin_due_turns();

 private:
  using Turn = ChorusMemory::Turn;

  std::uint64_t ticks(float seconds) const;
  bool still_waits(const Turn& turn) const { return turn.line.tick > memory_->tick; }
  bool takes_turns_with(const Turn& turn, const Event& event, const Speaker& speaker) const;
  /// The machine to interrupt: the group's only speaker, if its line's rank is far enough below `rank`.
  Id interruptible(const Event& event, int rank, const Speaker& speaker) const;
  void add_turn(const Event& event, const SpeechLine& line, const Speaker& speaker, std::uint64_t start);

  const ChorusDef* def_;
  const SpeakerPicker* picker_;
  ChorusMemory* memory_;
};

/// A line's priority. A line of higher rank is heard first, replaces a waiting line of lower rank, and
/// interrupts a line of far lower rank.
int rank_of(const Event& event, const SpeechLine& line);
/// Whether it has been quiet for long enough to make small talk.
bool is_quiet(const ChorusMemory& memory, std::uint64_t tick, int tick_rate);

}  // namespace maniple::speech
