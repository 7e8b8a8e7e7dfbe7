#include <algorithm>
#include <cmath>
#include <utility>

#include "base/random.hpp"
#include "speech/lines/speakable_events.hpp"
#include "speech/lines/turn_scheduler.hpp"

namespace maniple::speech {
namespace {

/// An event that may get a line, and who would speak.
struct Candidate {
  int rank = 0;
  float tie_break = 0;
  const Event* event = nullptr;
  std::vector<const Speaker*> speakers;
};

std::string line_error(const SpeechLine& line) {
  const SpeakableEvent* speakable_event = find_speakable(line.event);
  if (speakable_event == nullptr)
    return "no machine speaks of " + std::string(name(line.event)) + "; choose another event";
  for (const LineCondition& condition : line.when) {
    if (std::string fault = condition_error(condition, *speakable_event); !fault.empty()) return fault;
  }
  return text_error(line);
}

/// The events that can get a line, less those that a later event of the same tick supersedes.
std::vector<const Event*> current_events(std::span<const Event> events, bool has_small_talk) {
  std::vector<const Event*> by_subject;
  for (const Event& event : events) {
    if (find_speakable(event.kind) != nullptr) by_subject.push_back(&event);
  }
  std::ranges::stable_sort(by_subject, {}, [](const Event* event) { return event->who.index; });
  std::vector<const Event*> current;
  for (auto each = by_subject.begin(); each != by_subject.end(); ++each) {
    const Event& event = **each;
    const auto end = std::find_if(each, by_subject.end(),
                                  [&](const Event* next) { return next->who.index != event.who.index; });
    const auto outdates = [&](const Event* later) { return supersedes(*later, event.kind, event.who); };
    if ((has_small_talk || !is_small_talk(event)) && std::none_of(each + 1, end, outdates))
      current.push_back(&event);
  }
  return current;
}

void forget_from(std::uint64_t tick, ChorusMemory& memory) {
  memory.turns.clear();
  memory.last_end = 0;
  memory.next_chant = 0;
  std::erase_if(memory.said, [tick](const ChorusMemory::Said& said) { return said.tick >= tick; });
}

}  // namespace
}  // namespace maniple::speech

namespace maniple {

Chorus::Chorus(ChorusDef def) : def_(std::move(def)) {}

Result<Chorus> Chorus::open(ChorusDef def) {
  const auto wrong = [](std::string message) {
    return Error{ErrorCode::invalid_argument, std::move(message)};
  };
  if (def.tick_rate < 1 || def.tick_rate > 1000)
    return wrong("tick_rate must be from 1 to 1000, not " + std::to_string(def.tick_rate));
  if (!std::isfinite(def.units_per_metre) || def.units_per_metre <= 0)
    return wrong("units_per_metre must be more than 0");
  if (def.catalogue.empty()) def.catalogue = built_in_catalogue();
  for (std::size_t index = 0; index < def.catalogue.size(); ++index) {
    if (const std::string fault = speech::line_error(def.catalogue[index]); !fault.empty())
      return wrong("catalogue[" + std::to_string(index) + "]: " + fault);
  }
  return Chorus(std::move(def));
}

void Chorus::recall(ChorusMemory memory) {
  memory_ = std::move(memory);
  std::ranges::sort(memory_.said, {}, &ChorusMemory::Said::line);
}

bool Chorus::needs_speakers(std::uint64_t tick, std::span<const Event> events) const {
  const auto is_due = [tick](const ChorusMemory::Turn& turn) {
    return !turn.has_begun && turn.line.tick <= tick;
  };
  const bool has_small_talk = tick <= memory_.tick || speech::is_quiet(memory_, tick, def_.tick_rate);
  return std::ranges::any_of(memory_.turns, is_due) || std::ranges::any_of(events, [&](const Event& event) {
           return speech::find_speakable(event.kind) != nullptr &&
                  (has_small_talk || !speech::is_small_talk(event));
         });
}

std::vector<Utterance> Chorus::hear(std::uint64_t tick, std::span<const Event> events,
                                    std::span<const Speaker> speakers, std::span<const Vec3> listeners) {
  if (tick <= std::exchange(memory_.tick, tick)) speech::forget_from(tick, memory_);
  const bool has_small_talk = speech::is_quiet(memory_, tick, def_.tick_rate);
  std::erase_if(memory_.turns, [&](const ChorusMemory::Turn& turn) {
    const auto outdates = [&](const Event& event) {
      return speech::supersedes(event, turn.event, turn.subject);
    };
    return turn.end <= tick || (!turn.has_begun && std::ranges::any_of(events, outdates));
  });

  const speech::SpeakerPicker picker(def_, events, speakers, listeners);
  speech::TurnScheduler scheduler(def_, picker, memory_);
  std::vector<speech::Candidate> candidates;
  for (const Event* event : speech::current_events(events, has_small_talk)) {
    std::vector<const Speaker*> chosen = picker.speakers_for(*event);
    const SpeechLine* line = chosen.empty() ? nullptr : scheduler.line_for(*event, *chosen.front());
    if (line == nullptr) continue;
    const float tie_break =
        random01(def_.seed + static_cast<std::uint64_t>(event->kind), event->who.index, tick);
    candidates.push_back({speech::rank_of(*event, *line), tie_break, event, std::move(chosen)});
  }
  std::ranges::stable_sort(candidates, std::greater(), [](const speech::Candidate& candidate) {
    return std::pair(candidate.rank, candidate.tie_break);
  });
  for (const speech::Candidate& candidate : candidates) {
    // Chosen again, since an earlier candidate may have taken the line.
    const SpeechLine* line = scheduler.line_for(*candidate.event, *candidate.speakers.front());
    if (line != nullptr) scheduler.schedule(*candidate.event, *line, candidate.speakers);
  }
  return scheduler.begin_due_turns();
}

}  // namespace maniple
