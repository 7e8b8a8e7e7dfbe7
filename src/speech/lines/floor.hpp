// Who has the floor: group claims, the limit on voices, and the rest that a line is given.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "maniple/speech.hpp"
#include "speech/lines/company.hpp"

namespace maniple::speech {

/// A view of a chorus's memory, for one tick.
class Floor {
 public:
  Floor(const ChorusDef& def, const Company& company, ChorusMemory& memory)
      : def_(&def), company_(&company), memory_(&memory) {}

  /// Of those that suit and have rested, the one that was said longest ago; of those never said, the most
  /// particular, and then a chant. Null if there is none.
  const SpeechLine* line_for(const Event& event, const Speaker& speaker) const;
  /// Books the line, now or shortly, unless the group is busy or too many speak.
  void claim(const Event& event, const SpeechLine& line, std::span<const Speaker* const> speakers);
  std::vector<Utterance> begin_those_due();

 private:
  using Turn = ChorusMemory::Turn;

  std::uint64_t ticks(float seconds) const;
  bool still_waits(const Turn& turn) const { return turn.line.tick > memory_->tick; }
  bool shares_floor(const Turn& turn, const Event& event, const Speaker& speaker) const;
  /// The one machine that holds the floor, if its line is so much the lesser that it should break off.
  Id interruptible(const Event& event, int rank, const Speaker& speaker) const;
  void book(const Event& event, const SpeechLine& line, const Speaker& speaker, std::uint64_t start);

  const ChorusDef* def_;
  const Company* company_;
  ChorusMemory* memory_;
};

/// A higher one is heard first, takes the place of a lower one that still waits, and interrupts a far lower
/// one.
int rank_of(const Event& event, const SpeechLine& line);
/// Whether it has been quiet for long enough to make small talk.
bool is_lull(const ChorusMemory& memory, std::uint64_t tick, int tick_rate);

}  // namespace maniple::speech
